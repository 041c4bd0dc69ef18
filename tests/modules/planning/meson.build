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

if build_editor and python.found()
  test(
    'planning-window',
    window_runner,
    args: [python.full_path(), '-B', files('test-window.py'), troupe_editor],
    env: {'PYTHONPATH': tests_dir / 'editor'},
    suite: 'planning',
    timeout: 600,
  )
endif

test(
  'planning-ahead',
  executable(
    'test-planning-ahead',
    'test-ahead.c',
    include_directories: runtime_private_include,
    dependencies: rig_dep,
  ),
  suite: 'planning',
  protocol: 'tap',
)
