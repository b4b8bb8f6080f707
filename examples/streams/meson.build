total_time_example = executable('total_time', 'total_time.cpp',
  dependencies: profwire_dep,
  build_by_default: false,
)
