inspector_sources = files(
  'completion.c',
  'controls.c',
  'entry-menu.c',
  'entry.c',
  'expression.c',
  'field.c',
  'form.c',
  'inspector.c',
  'list.c',
  'options-expression.c',
  'options.c',
  'picker.c',
  'picture.c',
  'row.c',
  'rules.c',
  'scope.c',
  'sheet.c',
  'slot.c',
  'text-box.c',
  'widgets.c',
)
inspector_sources += gnome.compile_resources(
  'inspector-resources',
  'inspector.gresource.xml',
  c_name: 'ed_inspector',
)

inspector_dep = declare_dependency(
  link_with: static_library('inspector', inspector_sources, dependencies: studio_dep),
  dependencies: studio_dep,
)
