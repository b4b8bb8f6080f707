tool_sources += {'profile': files(
  'align.cpp',
  'compare.cpp',
  'growth_gates.cpp',
  'mean.cpp',
  'names.cpp',
  'profile.cpp',
  'same_model.cpp',
  'selection.cpp',
  'stages.cpp',
  'top_gates.cpp',
  'units.cpp',
  'wording.cpp',
)}
