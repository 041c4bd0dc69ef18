benchmark(
  'runtime',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('bench-runtime.py'), troupe_cli, executable('time-story', 'time-story.c', dependencies: runtime_dep)],
  timeout: 1800,
  verbose: true,
)
