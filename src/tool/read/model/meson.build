read_sources += files(
  'model.cpp',
  'subgraphs.cpp',
)
