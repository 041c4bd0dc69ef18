ui_sources += files(
  'module.c',
)
