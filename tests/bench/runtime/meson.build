time_story = executable('time-story', 'time-story.c', dependencies: runtime_dep)
time_removal = executable('time-removal', 'time-removal.c', dependencies: runtime_dep)

benchmark(
  'runtime',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('bench-runtime.py'), troupe_cli, time_story],
  env: story_env,
  timeout: 1800,
  verbose: true,
)

benchmark(
  'growth',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('bench-growth.py'), troupe_cli, time_story, time_removal],
  env: story_env,
  timeout: 1800,
  verbose: true,
)

benchmark(
  'recording',
  find_program('/usr/bin/python3', 'python3'),
  args: [
    '-B',
    files('bench-recording.py'),
    troupe_cli,
    executable('time-recording', 'time-recording.c', dependencies: runtime_dep),
  ],
  env: story_env,
  timeout: 1800,
  verbose: true,
)

# It reads the peak from Linux and the heap from glibc.
if cc.has_function('mallinfo2')
  benchmark(
    'load',
    find_program('/usr/bin/python3', 'python3'),
    args: [files('bench-load.py'), troupe_cli, executable('time-load', 'time-load.c', dependencies: runtime_dep)],
    timeout: 1800,
    verbose: true,
  )
endif

if 'planning' in get_option('modules')
  benchmark(
    'plans',
    find_program('/usr/bin/python3', 'python3'),
    args: [
      '-B',
      files('bench-plans.py'),
      troupe_cli,
      executable('time-plans', 'time-plans.c', dependencies: runtime_dep),
      executable('plans-by-hand', 'plans-by-hand.c', c_args: cc.get_supported_arguments('-mpopcnt')),
    ],
    env: story_env,
    timeout: 1800,
    verbose: true,
  )
endif
