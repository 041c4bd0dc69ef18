runtime_sources += files(
  'atlas.c',
  'awareness.c',
  'functions.c',
  'inspect.c',
  'load.c',
  'saved.c',
  'sense.c',
  'sight.c',
  'stage.c',
)
