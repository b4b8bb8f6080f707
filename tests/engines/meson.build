# It takes minutes without the optimizer or under a sanitizer.
test('exhaustive',
  executable('exhaustive_test', 'exhaustive_test.cpp',
    cpp_args: '-fno-sanitize=all',
    override_options: ['optimization=2'],
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  suite: 'slow',
  kwargs: test_run,
)

# Unoptimized, so that no call is inlined and the linker has every symbol to choose from.
mixed_units = []
foreach engine : engines
  mixed_units += static_library('mixed_unit' + engine['suffix'], 'mixed_unit.cpp',
    dependencies: [test_support_dep, engine['dep']],
    override_options: ['optimization=0'],
    build_by_default: false,
  )
endforeach
test('mixed',
  executable('mixed_test', 'mixed_test.cpp',
    link_with: mixed_units,
    dependencies: [test_support_dep, profwire_formats_dep],
    kwargs: test_program,
  ),
  suite: 'slow',
  kwargs: test_run,
)
test('shared symbols', find_program('shared_symbols.sh'),
  args: [files('mixed_unit.cpp'), compiler, '-I' + meson.current_source_dir() / '..'],
  suite: 'compile',
  timeout: 600,
)
