canvas_fixture = static_library('canvas-fixture', 'fixture.c', dependencies: canvas_dep)

test(
  'canvas-scene',
  executable('test-canvas-scene', 'test-scene.c', link_with: canvas_fixture, dependencies: canvas_dep),
  suite: 'editor',
  timeout: 180,
)

canvas_hand = static_library('canvas-hand', 'hand.c', dependencies: canvas_dep)

foreach name : ['gestures', 'knowledge']
  test(
    'canvas-' + name,
    window_runner,
    args: executable(
      'test-canvas-' + name,
      'test-@0@.c'.format(name),
      link_with: [canvas_hand, canvas_fixture],
      dependencies: canvas_dep,
    ),
    suite: 'editor',
    timeout: 180,
  )
endforeach
