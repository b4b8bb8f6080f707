read_sources += files(
  'binary.cpp',
  'concatenated.cpp',
  'envelope.cpp',
  'field_counts.cpp',
  'other_outputs.cpp',
  'outline.cpp',
  'textual.cpp',
)
