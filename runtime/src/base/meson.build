runtime_sources += files(
  'guess.c',
  'memory.c',
  'names.c',
  'records.c',
  'table.c',
  'text.c',
)
