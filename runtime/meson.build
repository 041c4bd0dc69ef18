subdir('src')

runtime_include = include_directories('include')
runtime_private_include = include_directories('src')
math_dep = cc.find_library('m', required: false)

# Fused multiply-adds would make a run differ between processors.
runtime_args = cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-Wconversion')
runtime_args += '-DTROUPE_VERSION="@0@"'.format(meson.project_version())

runtime_libraries = both_libraries(
  'troupe',
  runtime_sources,
  c_args: runtime_args,
  include_directories: [runtime_include, runtime_private_include],
  dependencies: [json_dep, math_dep],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_headers('include/troupe.h')

# The tools link statically, since troupe-tools.h is not exported.
runtime_dep = declare_dependency(
  include_directories: runtime_include,
  link_with: runtime_libraries.get_static_lib(),
  dependencies: [json_dep, math_dep],
)
troupe_dep = declare_dependency(
  include_directories: runtime_include,
  link_with: runtime_libraries.get_shared_lib(),
)
meson.override_dependency('troupe', troupe_dep)

import('pkgconfig').generate(
  runtime_libraries,
  description: 'Plays stories of characters who improvise',
)
