foreach engine : engines
  test('differential' + engine['suffix'],
    executable('differential' + engine['suffix'] + '_test',
      'differences_test.cpp',
      'differential_test.cpp',
      'random_input.cpp',
      'streams_test.cpp',
      'values.cpp',
      dependencies: subjects_deps[engine['suffix']],
      override_options: 'unity=on',  # libprotobuf's headers are most of each
      kwargs: test_program,
    ),
    kwargs: test_run,
  )
endforeach
