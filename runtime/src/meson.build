runtime_sources = []
subdir('base')
subdir('debug')
subdir('expr')
subdir('story')
subdir('world')
subdir('language')
subdir('save')
