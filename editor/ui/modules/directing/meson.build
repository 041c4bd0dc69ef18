ui_sources += files(
  'arc-chart.c',
  'arc-sheet.c',
  'beats-sheet.c',
  'director-tab.c',
  'module.c',
  'plot-sheet.c',
  'report-part.c',
  'ruling-sheets.c',
)
