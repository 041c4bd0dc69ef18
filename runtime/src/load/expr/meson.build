runtime_sources += files(
  'assembler.c',
  'batches.c',
  'calls.c',
  'compile.c',
  'degrees.c',
  'emit.c',
  'guards.c',
  'lines.c',
)
