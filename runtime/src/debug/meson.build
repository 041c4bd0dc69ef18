runtime_sources += files(
  'inquiry.c',
  'meddle.c',
  'reasons.c',
  'situation.c',
  'why-not.c',
)
