test(
  'game',
  find_program('/usr/bin/python3', 'python3'),
  args: [files('test-game.py'), inn, troupe_cli, files('../../game/inn.troupe')],
  suite: 'game',
  timeout: 600,
)
