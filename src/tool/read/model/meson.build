read_sources += files(
  'fit.cpp',
  'model.cpp',
  'subgraphs.cpp',
)
