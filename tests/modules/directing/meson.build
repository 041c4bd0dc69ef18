test(
  'directing-runtime',
  executable(
    'test-directing-runtime',
    'runtime/arc.c',
    'runtime/casting.c',
    'runtime/checks.c',
    'runtime/contests.c',
    'runtime/endings.c',
    'runtime/main.c',
    'runtime/mixing.c',
    'runtime/onlookers.c',
    'runtime/peaks.c',
    'runtime/plots.c',
    'runtime/properties.c',
    'runtime/random.c',
    'runtime/reports.c',
    'runtime/safeguards.c',
    'runtime/stage.c',
    'runtime/starting.c',
    include_directories: runtime_private_include,
    dependencies: rig_dep,
  ),
  suite: 'directing',
  protocol: 'tap',
  timeout: 600,
)

test(
  'directing-rulings',
  executable('test-directing-rulings', 'test-rulings.c', dependencies: rig_dep),
  suite: 'directing',
  protocol: 'tap',
  timeout: 600,
)

test(
  'directing-editing',
  executable('test-directing-editing', 'test-editing.c', dependencies: support_dep),
  suite: 'directing',
  protocol: 'tap',
)

test(
  'directing-names',
  executable('test-directing-names', 'test-names.c', dependencies: seat_dep),
  suite: 'directing',
  protocol: 'tap',
)

if build_editor and python.found()
  test(
    'directing-window',
    window_runner,
    args: [python.full_path(), '-B', files('test-window.py'), troupe_editor],
    env: {'PYTHONPATH': tests_dir / 'editor'},
    suite: 'directing',
    timeout: 600,
  )
endif
