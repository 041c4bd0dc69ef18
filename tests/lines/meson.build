test(
  'languages',
  executable('test-languages', 'test-languages.c', dependencies: support_dep),
  suite: 'lines',
  protocol: 'tap',
  timeout: 300,
)
