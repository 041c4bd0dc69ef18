core_sources += files(
  'explain.c',
  'module.c',
  'shape.c',
  'table.c',
  'warnings.c',
)
