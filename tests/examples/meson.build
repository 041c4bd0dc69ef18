examples_seat = static_library('seat', 'seat.c', dependencies: support_dep)

foreach name : ['all-examples', 'boscombe-valley', 'creature', 'market-day', 'murder-game', 'night-watch']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      link_with: examples_seat,
      dependencies: support_dep,
    ),
    suite: 'examples',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
