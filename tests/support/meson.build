tests_dir = meson.project_source_root() / 'tests'
support_args = [
  '-DTESTS_DIR="@0@"'.format(tests_dir),
  '-DMODULES="@0@"'.format(','.join(get_option('modules'))),
  module_args,
  '-DSANITIZED=@0@'.format(get_option('b_sanitize') == 'none' ? 0 : 1),
]

support_lib = static_library(
  'support',
  'command.c',
  'support.c',
  c_args: support_args,
  include_directories: runtime_private_include,
  dependencies: core_dep,
)
support_dep = declare_dependency(
  link_with: support_lib,
  compile_args: support_args,
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

# For tests in Python: the names of the stories that need a module which is not built.
unplayable = unplayable_examples + (module_args.length() > 0 ? ['minds-1.troupe'] : [])
unplayable += 'planning' in get_option('modules') ? [] : ['plans-2.troupe']
unplayable += 'directing' in get_option('modules') ? [] : ['contests-2.troupe', 'director-2.troupe', 'rulings-2.troupe']
unplayable += module_args.length() > 0 ? ['examples-2.troupe'] : []
story_env = {'UNPLAYABLE': ' '.join(unplayable), 'MODULES': ' '.join(get_option('modules'))}
