studio_sources = files(
  'palette.c',
  'studio.c',
  'words.c',
  'words-effect.c',
  'words-expression.c',
  'words-fields.c',
  'words-link.c',
)

studio_deps = [document_dep, gtk_dep, adwaita_dep]
studio_dep = declare_dependency(
  link_with: static_library(
    'studio',
    studio_sources,
    dependencies: studio_deps,
    include_directories: editor_include,
  ),
  dependencies: studio_deps,
  include_directories: editor_include,
)
