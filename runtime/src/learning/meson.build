runtime_sources += files(
  'beliefs.c',
  'functions.c',
  'inspect.c',
  'intention.c',
  'lessons.c',
  'load.c',
  'mind.c',
  'opinion.c',
  'saved.c',
)
