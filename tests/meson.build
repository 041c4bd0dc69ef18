subdir('support')
subdir('runtime')
subdir('document')
subdir('cli')
subdir('project')
if build_editor
  subdir('editor')
endif
