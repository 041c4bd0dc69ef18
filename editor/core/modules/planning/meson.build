core_sources += files(
  'ahead-words.c',
  'explain.c',
  'guesses.c',
  'module.c',
  'reads.c',
  'tally.c',
  'views.c',
  'warnings.c',
  'why-not.c',
)
