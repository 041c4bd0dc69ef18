test(
  'translatable-files',
  find_program('test-translatable-files.sh'),
  workdir: meson.project_source_root(),
  suite: 'project',
)

# Sanitizers add nothing to this, and it builds the runtime anew.
if get_option('b_sanitize') == 'none'
  test(
    'install',
    find_program('test-install.sh'),
    args: [meson.project_source_root(), troupe_cli],
    suite: 'project',
    timeout: 900,
  )
endif

python = find_program('python3', required: false)
if python.found()
  test(
    'generated',
    python,
    args: [files('../../tools/generate.py'), '--check'],
    suite: 'project',
    timeout: 300,
  )
  test('layers', python, args: files('test-layers.py'), suite: 'project', timeout: 300)
  test('links', python, args: files('test-links.py'), suite: 'project', timeout: 300)
  test('generators', python, args: files('test-generators.py'), suite: 'project', timeout: 300)
  test('format-table', python, args: files('test-format-table.py'), suite: 'project', timeout: 300)
  test(
    'translations',
    python,
    args: [files('test-translations.py'), meson.project_source_root(), xgettext_args],
    suite: 'project',
    timeout: 300,
  )
endif

localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/fi_FI')
  in_finnish = {
    'depends': [
      custom_target(
        output: 'fi_FI.UTF-8',
        command: [localedef, '-i', 'fi_FI', '-f', 'UTF-8', '@OUTPUT@'],
      ),
      translations[0],
    ],
    'env': {
      'LANGUAGE': 'fi',
      'LC_ALL': 'fi_FI.UTF-8',
      'LOCPATH': meson.current_build_dir(),
      'TROUPE_CATALOGUES': meson.project_build_root() / 'po',
    },
    'suite': 'project',
    'timeout': 300,
  }
  test(
    'finnish',
    executable('test-finnish', 'test-finnish.c', dependencies: support_dep),
    protocol: 'tap',
    kwargs: in_finnish,
  )
  test(
    'finnish-command',
    find_program('test-finnish-command.sh'),
    args: [
      troupe_cli,
      get_option('prefix') / get_option('bindir'),
      get_option('prefix') / get_option('localedir'),
    ],
    kwargs: in_finnish,
  )
endif
