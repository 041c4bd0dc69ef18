runtime_sources += files(
  'built-ins.c',
  'calls.c',
  'compile.c',
  'evaluate.c',
  'game-call.c',
  'syntax.c',
)
