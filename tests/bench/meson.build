subdir('runtime')

if build_editor
  benchmark(
    'big-stories',
    window_runner,
    args: executable(
      'big-stories',
      'big-stories.c',
      c_args: '-D_POSIX_C_SOURCE=200809L',
      dependencies: app_dep,
    ),
    timeout: 900,
    verbose: true,
  )
endif
