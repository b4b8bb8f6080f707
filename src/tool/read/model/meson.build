read_sources += files(
  'events.cpp',
  'fit.cpp',
  'layers.cpp',
  'model.cpp',
  'positions.cpp',
  'subgraphs.cpp',
)
