core_sources += files(
  'explain.c',
  'guesses.c',
  'module.c',
  'views.c',
  'warnings.c',
  'why-not.c',
)
