text_sources = files(
  'common/field_path.cpp',
  'common/text_encoding.cpp',
  'pending.cpp',
)
