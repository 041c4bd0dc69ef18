canvas_fixture = static_library('canvas-fixture', 'fixture.c', dependencies: canvas_dep)

test(
  'canvas-scene',
  executable('test-canvas-scene', 'test-scene.c', link_with: canvas_fixture, dependencies: canvas_dep),
  suite: 'editor',
  timeout: 180,
)

test(
  'canvas-gestures',
  window_runner,
  args: executable(
    'test-canvas-gestures',
    'test-gestures.c',
    'hand.c',
    link_with: canvas_fixture,
    dependencies: canvas_dep,
  ),
  # The cairo renderer needs no OpenGL, whose drivers leak when they are unloaded.
  env: {'GDK_DEBUG': 'gl-disable'},
  suite: 'editor',
  timeout: 180,
)
