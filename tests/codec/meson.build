test('codec',
  executable('codec_test',
    'corpus_test.cpp',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)
