test('frames',
  executable('frames_test', 'frames_test.cpp',
    dependencies: [test_support_dep, tool_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

subdir('benchmark')
subdir('micro')
