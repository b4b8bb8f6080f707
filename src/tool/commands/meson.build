tool_sources += {'commands': files(
  'arguments.cpp',
  'check.cpp',
  'commands.cpp',
  'convert.cpp',
  'diff.cpp',
  'export.cpp',
  'flags.cpp',
  'follow.cpp',
  'forms.cpp',
  'help.cpp',
  'one_profile.cpp',
  'run.cpp',
  'top.cpp',
)}
main_source = files('main.cpp')
