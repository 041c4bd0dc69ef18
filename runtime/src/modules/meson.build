runtime_sources += files('modules.c')
module_args = []
foreach module : ['senses', 'learning', 'planning', 'directing', 'judging']
  if module in get_option('modules')
    subdir(module)
  else
    module_args += '-DTROUPE_WITHOUT_' + module.to_upper()
  endif
endforeach
