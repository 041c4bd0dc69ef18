troupe_cli = executable(
  'troupe',
  'convert.c',
  'main.c',
  'menu.c',
  'play.c',
  'source.c',
  'trace.c',
  dependencies: document_dep,
  install: true,
)
