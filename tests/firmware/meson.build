test('firmware',
  executable('firmware_test',
    'stream_writer_test.cpp',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)
