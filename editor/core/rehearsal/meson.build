core_sources += files(
  'causes.c',
  'figures.c',
  'findings.c',
  'json-read.c',
  'json-write.c',
  'lost-endings.c',
  'moment.c',
  'observer.c',
  'rehearse.c',
  'report.c',
  'routines.c',
)
