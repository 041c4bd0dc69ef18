runtime_sources += files(
  'guess.c',
  'memory.c',
  'names.c',
  'table.c',
  'text.c',
)
