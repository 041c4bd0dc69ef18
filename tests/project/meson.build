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

python = find_program('python3', required: false)
if python.found()
  test(
    'translations',
    python,
    args: [files('test-translations.py'), meson.project_source_root(), xgettext_args],
    suite: 'project',
    timeout: 300,
  )
endif
