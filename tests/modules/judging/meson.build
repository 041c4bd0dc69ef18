if build_editor and python.found()
  test(
    'judging-window',
    window_runner,
    args: [python.full_path(), '-B', files('test-window.py'), troupe_editor],
    env: {'PYTHONPATH': tests_dir / 'editor'},
    suite: 'judging',
    timeout: 600,
  )
endif
