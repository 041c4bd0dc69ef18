ui_sources += files(
  'module.c',
  'ruling-sheets.c',
)
