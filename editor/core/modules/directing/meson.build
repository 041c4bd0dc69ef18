core_sources += files(
  'arc-tally.c',
  'edits.c',
  'explain.c',
  'losses.c',
  'module.c',
  'ruling-edits.c',
  'ruling-warnings.c',
  'ruling-words.c',
  'showings-tally.c',
  'views.c',
  'warnings.c',
  'words.c',
)
