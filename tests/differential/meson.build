test('differential',
  executable('differential_test',
    'differences_test.cpp',
    'differential_test.cpp',
    'random_input.cpp',
    'streams_test.cpp',
    'values.cpp',
    dependencies: subjects_dep,
    override_options: 'unity=on',  # libprotobuf's headers are most of each
    kwargs: test_program,
  ),
  kwargs: test_run,
)
