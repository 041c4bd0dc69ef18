core_sources += files(
  'module.c',
  'ruling-edits.c',
  'ruling-warnings.c',
  'ruling-words.c',
)
