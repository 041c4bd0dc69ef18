core_sources += files(
  'module.c',
)
