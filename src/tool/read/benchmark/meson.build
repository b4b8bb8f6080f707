read_sources += files(
  'benchmark.cpp',
  'costs.cpp',
  'logged_message.cpp',
  'reports.cpp',
  'rows.cpp',
  'table_profile.cpp',
  'tables.cpp',
)
