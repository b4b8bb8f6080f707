read_sources += files(
  'binary.cpp',
  'envelope.cpp',
  'other_outputs.cpp',
  'outline.cpp',
  'textual.cpp',
)
