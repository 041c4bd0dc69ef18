preview_resources = gnome.compile_resources(
  'preview-resources',
  'preview.gresource.xml',
  c_name: 'ed_preview',
  extra_args: '--manual-register',
)

preview_sources = files(
  'choices.c',
  'entry.c',
  'face.c',
  'follow.c',
  'history.c',
  'log.c',
  'preview.c',
  'run.c',
  'spotlight.c',
  'stages.c',
  'trace.c',
  'transcript.c',
  'why.c',
  'widgets.c',
)

preview_dep = declare_dependency(
  link_with: static_library(
    'preview',
    preview_sources,
    preview_resources,
    dependencies: studio_dep,
  ),
  dependencies: studio_dep,
)
