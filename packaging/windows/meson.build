# What Windows reads in a program: its icon, its version and its manifest.
windows_resources = import('windows').compile_resources(
  configure_file(
    input: 'troupe.rc.in',
    output: 'troupe.rc',
    configuration: {
      'version': meson.project_version(),
      'numbers': meson.project_version().replace('.', ','),
    },
  ),
  depend_files: 'troupe.manifest',
  depends: custom_target(
    input: meson.project_source_root() / 'data/icons/org.troupe.Editor.svg',
    output: 'troupe.ico',
    command: [find_program('make-icon'), '@INPUT@', '@OUTPUT@'],
  ),
  include_directories: include_directories('.'),
)
# The stack is as deep as on Linux, for which the limits on nesting are set.
windows_dep = declare_dependency(sources: windows_resources, link_args: '-Wl,--stack,8388608')

# For tests/windows/run.
executable(
  'game',
  '../../tests/windows/game-windows.c',
  dependencies: [runtime_dep, live_on_dep],
  build_by_default: false,
)
