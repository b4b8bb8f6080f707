tool_sources += {'commands': files(
  'arguments.cpp',
  'check.cpp',
  'commands.cpp',
  'convert.cpp',
  'diff.cpp',
  'export.cpp',
  'flags.cpp',
  'profiles.cpp',
  'run.cpp',
  'top.cpp',
)}
main_source = files('main.cpp')
