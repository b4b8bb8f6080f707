formats_common_sources = files(
  'base64.cpp',
  'field_path.cpp',
  'phrases.cpp',
  'text_encoding.cpp',
)
