# All that needs no GTK.
xml_dep = dependency('libxml-2.0', version: '>= 2.9', include_type: 'system')
archive_dep = dependency('libarchive', version: '>= 3.3', include_type: 'system')
xlsx_dep = dependency('xlsxwriter', include_type: 'system')
core_needs = [gio_dep, json_dep, runtime_dep, live_off_dep, dependency('intl'), cc.find_library('m', required: false)]
core_sources = files('base/base.c', 'base/csv.c', 'base/fold.c', 'base/zip.c')
foreach folder : ['document', 'compare', 'git', 'merge', 'wording', 'words', 'session', 'live', 'modules', 'rehearsal', 'export', 'import', 'screenplay', 'script', 'voice', 'review', 'release', 'tables', 'convert']
  subdir(folder)
endforeach
core_dep = declare_dependency(
  link_with: static_library(
    'core',
    core_sources,
    c_args: module_args,
    c_pch: get_option('precompile') ? 'base/precompiled.h' : [],
    link_whole: static_library('system', system_sources, include_directories: editor_include, dependencies: core_needs),
    include_directories: editor_include,
    dependencies: [core_needs, archive_dep, xlsx_dep, xml_dep],
  ),
  include_directories: editor_include,
  dependencies: core_needs,
  sources: get_option('b_sanitize').contains('address') ? files('../../tests/support/leak-check.c') : [],
)
subdir('folders')
subdir('export/page')
