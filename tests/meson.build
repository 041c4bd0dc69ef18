subdir('support')
subdir('runtime')
subdir('document')
subdir('cli')
subdir('examples')
subdir('project')
if build_editor
  subdir('editor')
endif
subdir('bench')
