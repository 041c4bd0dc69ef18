runtime_sources += files(
  'load.c',
  'module.c',
  'nearest.c',
  'precedents.c',
  'ranges.c',
  'saved.c',
  'shapes.c',
)
