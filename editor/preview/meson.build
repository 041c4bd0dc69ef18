preview_resources = gnome.compile_resources(
  'preview-resources',
  'preview.gresource.xml',
  c_name: 'ed_preview',
  extra_args: '--manual-register',
)

tabs_resources = gnome.compile_resources(
  'tabs-resources',
  'tabs.gresource.xml',
  c_name: 'ed_tabs',
)

tab_sources = files(
  'characters.c',
  'fire.c',
  'knowledge.c',
  'map-scenery.c',
  'map-senses.c',
  'map.c',
  'menus.c',
  'mind-beliefs.c',
  'mind-desires.c',
  'mind-opinions.c',
  'mind-tab.c',
  'mind-widgets.c',
  'sketch.c',
  'stage-tab.c',
  'stage-view.c',
  'tab.c',
  'value-field.c',
  'why-not.c',
)

preview_sources = files(
  'breakpoints.c',
  'choices.c',
  'entry.c',
  'face.c',
  'follow.c',
  'history.c',
  'log.c',
  'needs.c',
  'preview.c',
  'run-files.c',
  'run-meddle.c',
  'run-work.c',
  'run.c',
  'spotlight.c',
  'stages.c',
  'start-form.c',
  'stop-list.c',
  'tail.c',
  'trace.c',
  'training.c',
  'transcript.c',
  'why.c',
  'widgets.c',
)

preview_dep = declare_dependency(
  link_with: static_library(
    'preview',
    preview_sources,
    preview_resources,
    tab_sources,
    tabs_resources,
    dependencies: [studio_dep, explain_dep, replay_dep],
  ),
  dependencies: [studio_dep, explain_dep, replay_dep],
)
