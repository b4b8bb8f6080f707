test('model',
  executable('model_test', 'fit_test.cpp', 'layers_test.cpp', 'model_test.cpp', 'stages_test.cpp',
    dependencies: [test_support_dep, tool_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)
