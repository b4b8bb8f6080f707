# .ci/windows runs these under Wine.

# Unoptimized frames at the default depth need more than MinGW's usual 2 MiB.
large_stack = '-Wl,--stack,@0@'.format(16 * 1024 * 1024)
quick_to_build = ['unity=on', 'unity_size=100', 'optimization=0']

# Portable, which is what Microsoft's compiler gets.
test('codec',
  executable('codec_test', core_tests, stream_tests,
    dependencies: [test_support_dep, fast_engine_dep],
    # Without -fwhole-program each function is a section: too many for an object file, and minutes to link.
    cpp_args: ['-DPROFWIRE_PORTABLE', '-fwhole-program'],
    link_args: large_stack,
    override_options: quick_to_build,
    kwargs: test_program,
  ),
  suite: 'windows',
  kwargs: test_run,
)

foreach engine : engines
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
    override_options: quick_to_build,
    kwargs: test_program,
  ),
  depends: profwire_exe,
  suite: 'windows',
  kwargs: test_run,
)
