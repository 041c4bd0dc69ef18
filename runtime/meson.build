runtime_include = include_directories('include')
runtime_dep = declare_dependency(include_directories: runtime_include, dependencies: json_dep)
