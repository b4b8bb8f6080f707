# Other versions differ on some edge cases, and in their reflection API.
subjects_dep = disabler()
if not is_disabler(peer_dep) and libprotobuf_dep.version().startswith('3.21.')
  subjects_dep = declare_dependency(
    dependencies: [test_support_dep, peer_dep],
    link_with: static_library('subjects', 'subjects.cpp',
      dependencies: test_support_dep,
      build_by_default: false,
    ),
  )
else
  message('The schema and differential tests are skipped: they need libprotobuf 3.21')
  left_out += ['schemas', 'differential']
endif

test('schemas',
  executable('schemas_test', 'schemas_test.cpp', dependencies: subjects_dep, kwargs: test_program),
  kwargs: test_run,
)
