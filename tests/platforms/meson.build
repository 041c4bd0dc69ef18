# .ci/platforms plays this against its twins on other platforms, and tests the page in a browser.
executable('player', 'player.c', dependencies: troupe_dep, build_by_default: false)

test(
  'page',
  executable(
    'test-page',
    'test-page.c',
    c_args: '-DHAS_WASM=@0@'.format(has_wasm.to_int()),
    dependencies: [handover_dep, support_dep],
  ),
  suite: 'platforms',
  protocol: 'tap',
)
