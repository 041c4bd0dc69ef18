replay_dep = declare_dependency(
  link_with: static_library(
    'replay',
    'checkpoints.c',
    'meddling.c',
    'replay.c',
    'run-file.c',
    'screenplay.c',
    'script.c',
    dependencies: document_dep,
  ),
  dependencies: document_dep,
)
