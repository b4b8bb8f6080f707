read_sources += files(
  'events.cpp',
  'fit.cpp',
  'layers.cpp',
  'model.cpp',
  'row_numbers.cpp',
  'subgraphs.cpp',
)
