# .ci/windows runs these under Wine.

# Unoptimized frames at the default depth need more than MinGW's usual 2 MiB.
large_stack = '-Wl,--stack,@0@'.format(16 * 1024 * 1024)
as_one_unit = ['unity=on', 'unity_size=100']

foreach engine : engines
  test('codec' + engine['suffix'],
    executable('codec' + engine['suffix'] + '_test', core_tests, stream_tests,
      dependencies: [test_support_dep, engine['dep']],
      # Otherwise each function is a section: too many for an object file, and minutes to link.
      cpp_args: '-fwhole-program',
      link_args: large_stack,
      override_options: as_one_unit,
      kwargs: test_program,
    ),
    suite: 'windows',
    kwargs: test_run,
  )

  test('stack' + engine['suffix'],
    executable('stack' + engine['suffix'] + '_test', 'stack_test.cpp',
      dependencies: [test_support_dep, engine['dep']],
      override_options: [engine['release']],
      kwargs: test_program,
    ),
    suite: 'windows',
    kwargs: test_run,
  )
endforeach

test('system',
  executable('system_test', 'files_test.cpp', 'process_test.cpp', 'system.cpp',
    cpp_args: '-DPROFWIRE_EXECUTABLE="@0@"'.format(profwire_exe.full_path()),
    dependencies: [test_support_dep, profwire_formats_dep],
    override_options: as_one_unit,
    kwargs: test_program,
  ),
  depends: profwire_exe,
  suite: 'windows',
  kwargs: test_run,
)
