core_sources += files(
  'explain.c',
  'guesses.c',
  'module.c',
  'tally.c',
  'views.c',
  'warnings.c',
  'why-not.c',
)
