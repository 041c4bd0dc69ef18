# What is exported beside the JSON. Each format adds its sources in its own folder.
handover_deps = []
subdir('header')
subdir('lines')
subdir('page')
handover_dep = declare_dependency(
  link_with: static_library('handover', 'formats.c', dependencies: handover_deps),
  dependencies: handover_deps,
)
