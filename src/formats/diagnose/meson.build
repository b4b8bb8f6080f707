diagnose_sources = files(
  'choose_type.cpp',
  'damage.cpp',
  'delimited.cpp',
  'explain.cpp',
  'field_error.cpp',
  'locate.cpp',
  'wire_stats.cpp',
  'wording.cpp',
)
