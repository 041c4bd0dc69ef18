core_sources += files('module.c', 'modules.c')
foreach module : get_option('modules')
  subdir(module)
endforeach

# Those of data/examples that need a module which is not built.
unplayable_examples = []
foreach module, example : {'senses': 'night-watch.troupe', 'learning': 'creature.troupe'}
  if module not in get_option('modules')
    unplayable_examples += example
  endif
endforeach
if 'directing' not in get_option('modules') or 'judging' not in get_option('modules')
  unplayable_examples += 'dinner-party.troupe'
endif
foreach module : ['senses', 'planning', 'judging']
  if module not in get_option('modules') and 'the-heist.troupe' not in unplayable_examples
    unplayable_examples += 'the-heist.troupe'
  endif
endforeach
