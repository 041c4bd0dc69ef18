# A module's folder may have test-runtime.c, test-example.c, test-tabs.c and stories/, and a
# meson.build if it has more.
foreach module : get_option('modules')
  foreach name, needs : {'runtime': rig_dep, 'example': seat_dep}
    if not import('fs').exists(module / 'test-@0@.c'.format(name))
      continue
    endif
    test(
      '@0@-@1@'.format(module, name),
      executable(
        'test-@0@-@1@'.format(module, name),
        module / 'test-@0@.c'.format(name),
        include_directories: runtime_private_include,
        dependencies: needs,
      ),
      suite: module,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach

  if build_editor and import('fs').exists(module / 'test-tabs.c')
    program = executable(
      'test-@0@-tabs'.format(module),
      module / 'test-tabs.c',
      link_with: tabs_bench,
      include_directories: '../editor/tabs',
      dependencies: [support_dep, ui_dep],
    )
    test(module + '-tabs', window_runner, args: program, suite: module, timeout: 300)
  endif

  if import('fs').exists(module / 'meson.build')
    subdir(module)
  endif
endforeach
