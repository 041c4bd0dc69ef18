test(
  'translatable-files',
  find_program('test-translatable-files.sh'),
  workdir: meson.project_source_root(),
  suite: 'project',
)

# Sanitizers add nothing to this, and it builds the runtime and the command line anew.
if get_option('b_sanitize') == 'none'
  test(
    'install',
    find_program('test-install.sh'),
    args: meson.project_source_root(),
    suite: 'project',
    timeout: 900,
  )
endif
