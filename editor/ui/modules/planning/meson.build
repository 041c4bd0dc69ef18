ui_sources += files(
  'module.c',
  'plan-tab.c',
  'sheets.c',
)
