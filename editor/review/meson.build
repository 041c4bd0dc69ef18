review_resources = gnome.compile_resources(
  'review-resources',
  'review.gresource.xml',
  c_name: 'ed_review',
  extra_args: '--manual-register',
)

review_sources = files(
  'charts.c',
  'legend.c',
  'moment.c',
  'pane.c',
  'review.c',
  'sheet.c',
  'wording.c',
)

review_deps = [canvas_dep, preview_dep, rehearsal_dep]
review_dep = declare_dependency(
  link_with: static_library('review', review_sources, review_resources, dependencies: review_deps),
  dependencies: review_deps,
)
