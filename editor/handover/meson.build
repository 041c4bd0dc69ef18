# What is exported beside the JSON. Each format adds its sources in its own folder.
handover_deps = []
subdir('header')
subdir('lines')
subdir('page')
handover_dep = declare_dependency(dependencies: handover_deps)
