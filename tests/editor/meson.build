# Use as test(name, window_runner, args: [program]).
window_runner = find_program('window-runner.sh')

foreach folder : ['canvas', 'inspector']
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
