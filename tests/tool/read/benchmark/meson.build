test('benchmark',
  executable('benchmark_test', 'tables_test.cpp', 'litert2_test.cpp', 'console_test.cpp',
    dependencies: [test_support_dep, tool_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)
