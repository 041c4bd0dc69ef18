runtime_sources += files(
  'load.c',
  'pen.c',
  'read-cast.c',
  'read-fields.c',
  'read-minds.c',
  'read-world.c',
  'write.c',
)
