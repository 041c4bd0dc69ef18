runtime_sources += files(
  'load.c',
  'phrases.c',
  'plurals.c',
  'reading.c',
  'saved.c',
  'shown.c',
  'wording.c',
)
