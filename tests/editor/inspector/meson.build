inspector_bench = static_library('inspector-bench', 'bench.c', dependencies: inspector_dep)

foreach name : ['words', 'editing', 'coverage']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    link_with: inspector_bench,
    dependencies: inspector_dep,
  )
  test(
    'inspector-' + name,
    name == 'words' ? program : window_runner,
    args: name == 'words' ? [] : [program],
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    suite: 'editor',
    timeout: 300,
  )
endforeach
