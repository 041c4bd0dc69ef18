ui_sources += files(
  'ahead-sheet.c',
  'module.c',
  'plan-tab.c',
  'report-part.c',
  'sheets.c',
)
