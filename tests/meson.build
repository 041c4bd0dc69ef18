subdir('support')
subdir('runtime')
subdir('document')
subdir('cli')
if build_editor
  subdir('editor')
endif
