ui_sources += files(
  'module.c',
  'plan-tab.c',
  'report-part.c',
  'sheets.c',
)
