test(
  'planning-properties',
  executable(
    'test-planning-properties',
    'test-properties.c',
    include_directories: runtime_private_include,
    dependencies: rig_dep,
  ),
  suite: 'planning',
  protocol: 'tap',
  timeout: 600,
)
