runtime_sources = files(
  'src/base/guess.c',
  'src/base/memory.c',
  'src/base/names.c',
  'src/base/table.c',
  'src/base/text.c',
  'src/debug/inquiry.c',
  'src/debug/meddle.c',
  'src/debug/reasons.c',
  'src/debug/situation.c',
  'src/debug/why-not.c',
  'src/expr/built-ins.c',
  'src/expr/calls.c',
  'src/expr/compile.c',
  'src/expr/evaluate.c',
  'src/expr/game-call.c',
  'src/expr/syntax.c',
  'src/story/cast.c',
  'src/story/declare.c',
  'src/story/effects.c',
  'src/story/elements.c',
  'src/story/fields.c',
  'src/story/flow.c',
  'src/story/functions.c',
  'src/story/kinds.c',
  'src/story/loops.c',
  'src/story/nodes.c',
  'src/story/outline.c',
  'src/story/problems.c',
  'src/story/read-json.c',
  'src/story/shortcut.c',
  'src/story/story.c',
  'src/world/accessors.c',
  'src/world/candidates.c',
  'src/world/conversation.c',
  'src/world/effects.c',
  'src/world/facts.c',
  'src/world/inbox.c',
  'src/world/infos.c',
  'src/world/inspect.c',
  'src/world/nearby.c',
  'src/world/options.c',
  'src/world/perform.c',
  'src/world/player.c',
  'src/world/report.c',
  'src/world/run.c',
  'src/world/shortcut.c',
  'src/world/store.c',
  'src/world/texts.c',
  'src/world/walk.c',
  'src/world/world.c',
)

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
