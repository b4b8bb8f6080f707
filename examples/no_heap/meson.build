executable('slowest_op', 'slowest_op.cpp',
  dependencies: profwire_dep,
  build_by_default: false,
)
