ui_sources += files(
  'module.c',
  'sheets.c',
  'table-window.c',
)
