runtime_sources += files(
  'module.c',
  'shapes.c',
)
