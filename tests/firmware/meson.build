test('firmware',
  executable('firmware_test',
    'recorder_test.cpp',
    'statistics_test.cpp',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)
