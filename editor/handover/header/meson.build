header_dep = declare_dependency(
  link_with: static_library(
    'header',
    'c-text.c',
    'functions.c',
    'header.c',
    'ids.c',
    dependencies: document_dep,
  ),
  dependencies: document_dep,
)
handover_deps += header_dep
