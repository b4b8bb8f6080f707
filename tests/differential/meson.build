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
    # Under sanitizers, the fuzzer makes this comparison.
    suite: engine['is_table'] ? 'slow' : 'unsanitized',
    kwargs: test_run,
  )
endforeach
