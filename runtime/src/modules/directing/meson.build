runtime_sources += files(
  'arc.c',
  'foresight.c',
  'functions.c',
  'inspect.c',
  'load.c',
  'module.c',
  'plots.c',
  'saved.c',
  'shapes.c',
  'showing.c',
  'weighing.c',
)
