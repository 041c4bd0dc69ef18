canvas_needs = [
  studio_dep,
  dependency('libgvc', version: '>= 2.42', include_type: 'system'),
  cc.find_library('m', required: false),
]

canvas_lib = static_library(
  'canvas',
  # The scene, which knows no widget.
  'arrange.c',
  'card.c',
  'card-words.c',
  'copies.c',
  'edits.c',
  'flow.c',
  'flow-cards.c',
  'hit.c',
  'knowledge.c',
  'knowledge-cards.c',
  'route.c',
  'scene.c',
  'wire.c',
  # Drawing.
  'paint.c',
  'paint-card.c',
  'picture.c',
  'theme.c',
  # Widgets and gestures.
  'arrows.c',
  'canvas.c',
  'commands.c',
  'drag.c',
  'exporting.c',
  'finder.c',
  'input.c',
  'meanings.c',
  'menus.c',
  'minimap.c',
  'owners.c',
  'pasting.c',
  'popup.c',
  'proxies.c',
  'surface.c',
  'writer.c',
  dependencies: canvas_needs,
)

canvas_dep = declare_dependency(link_with: canvas_lib, dependencies: canvas_needs)
