test(
  'directing-rulings',
  executable('test-directing-rulings', 'test-rulings.c', dependencies: rig_dep),
  suite: 'directing',
  protocol: 'tap',
  timeout: 600,
)
