read_sources += files(
  'benchmark.cpp',
  'costs.cpp',
  'invocations.cpp',
  'litert2.cpp',
  'logged_message.cpp',
  'rows.cpp',
  'sections.cpp',
  'tables.cpp',
)
