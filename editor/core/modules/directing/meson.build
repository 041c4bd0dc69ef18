core_sources += files(
  'arc-tally.c',
  'losses.c',
  'module.c',
  'ruling-edits.c',
  'ruling-warnings.c',
  'ruling-words.c',
  'showings-tally.c',
)
