subdir('support')
subdir('runtime')
subdir('document')
subdir('sentences')
subdir('replay')
subdir('cli')
subdir('rehearsal')
subdir('examples')
subdir('project')
if build_editor
  subdir('editor')
endif
subdir('bench')
