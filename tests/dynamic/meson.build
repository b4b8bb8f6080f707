test('dynamic',
  executable('dynamic_test', 'loaded_schema_test.cpp', 'refusals_test.cpp',
    dependencies: [test_support_dep, profwire_formats_dep, table_engine_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)
