test('micro',
  executable('micro_test', 'forms_test.cpp', 'grammar_test.cpp', 'runs_test.cpp',
    dependencies: [test_support_dep, tool_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)
