tool_sources += {'commands': files(
  'arguments.cpp',
  'check.cpp',
  'commands.cpp',
  'convert.cpp',
  'convert_facts.cpp',
  'convert_in_place.cpp',
  'convert_log.cpp',
  'diff.cpp',
  'export.cpp',
  'flags.cpp',
  'follow.cpp',
  'forms.cpp',
  'help.cpp',
  'profiles.cpp',
  'run.cpp',
  'top.cpp',
)}
main_source = files('main.cpp')
