if host_machine.system() != 'linux'
  message('The tests of limits are skipped: they need Linux')
  left_out += ['limits', 'cost', 'release_stack']
  subdir_done()
endif

machine_dep = declare_dependency(
  dependencies: [test_support_dep, dependency('threads')],
  link_whole: static_library('limits_machine', 'machine.cpp',
    dependencies: test_support_dep,
    build_by_default: false,
  ),
)

foreach engine : engines
  test('limits' + engine['suffix'],
    executable('limits' + engine['suffix'] + '_test',
      'any_build_stack_test.cpp', 'every_size_test.cpp', 'overrun_test.cpp', 'refusal_test.cpp',
      dependencies: [machine_dep, profwire_formats_dep, engine['dep']],
      # The files share their instantiations of the codec.
      # The stack promise under sanitizers holds from -O1 up.
      override_options: ['unity=on'] + (get_option('b_sanitize') == 'none' ? [] : ['optimization=1']),
      kwargs: test_program,
    ),
    suite: engine['is_table'] ? 'sanitized' : [],
    kwargs: test_run,
  )

  test('cost' + engine['suffix'],
    executable('cost' + engine['suffix'] + '_test', 'cost_test.cpp',
      cpp_args: '-fsanitize-coverage=trace-pc',
      dependencies: [machine_dep, engine['dep']],
      kwargs: test_program,
    ),
    suite: engine['is_table'] ? 'slow' : 'unsanitized',
    kwargs: test_run,
  )

  test('release_stack' + engine['suffix'],
    executable('release_stack' + engine['suffix'] + '_test', 'release_stack_test.cpp',
      cpp_args: '-fno-sanitize=all',
      override_options: [engine['release'], 'debug=false'],
      dependencies: [machine_dep, engine['dep']],
      kwargs: test_program,
    ),
    suite: 'slow',
    kwargs: test_run,
  )
endforeach
