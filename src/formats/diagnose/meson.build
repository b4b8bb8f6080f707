diagnose_sources = files(
  'bytes_as_text.cpp',
  'damage.cpp',
  'delimited.cpp',
  'explain.cpp',
  'field_error.cpp',
  'guess.cpp',
  'locate.cpp',
  'wire_stats.cpp',
  'wording.cpp',
)
