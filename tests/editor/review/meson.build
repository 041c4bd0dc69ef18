test(
  'review',
  executable('test-review', 'test-review.c', dependencies: [support_dep, review_dep]),
  suite: 'editor',
  protocol: 'tap',
  timeout: 300,
)

if python.found()
  test(
    'editor-rehearse',
    window_runner,
    args: [python.full_path(), '-B', files('test-rehearse.py'), troupe_editor],
    suite: 'editor',
    timeout: 600,
  )
endif
