test('firmware',
  executable('firmware_test',
    'c_recorder_test.cpp',
    'recorder_test.cpp',
    'stages_test.cpp',
    'statistics_test.cpp',
    dependencies: [test_support_dep, profwire_c_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

foreach engine : engines
  test('envelope' + engine['suffix'],
    executable('envelope' + engine['suffix'] + '_test', 'envelope_test.cpp',
      dependencies: [test_support_dep, engine['dep']],
      kwargs: test_program,
    ),
    kwargs: test_run,
  )
endforeach
