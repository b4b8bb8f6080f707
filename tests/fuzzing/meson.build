fuzzing_sources = files(
  'any_test.cpp',
  'fix_up_test.cpp',
  'loaded_types_test.cpp',
  'harness_test.cpp',
  'mutate_test.cpp',
  'reach_test.cpp',
  'references_test.cpp',
  'shrink_test.cpp',
)
fuzzing_deps = [test_support_dep, table_engine_dep]
if not is_disabler(peer_dep)
  fuzzing_sources += files('peer_test.cpp')
  fuzzing_deps += peer_dep
else
  left_out += 'fuzzing against libprotobuf'
endif

test('fuzzing',
  executable('fuzzing_test', fuzzing_sources,
    dependencies: fuzzing_deps,
    # The files share their instantiations of the codec.
    override_options: ['unity=on'],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

if not is_disabler(peer_dep)
  test('fuzzing protoc classes',
    executable('protoc_classes_test', 'protoc_classes_test.cpp',
      dependencies: [test_support_dep, peer_dep],
      kwargs: test_program,
    ),
    kwargs: test_run,
  )
else
  left_out += 'fuzzing protoc classes'
endif

test('fuzzing stand-ins',
  executable('fuzz_stand_ins_test', 'stand_ins_test.cpp',
    dependencies: [test_support_dep, table_engine_dep, profwire_compat_dep.partial_dependency(includes: true)],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

test('with libFuzzer', find_program('with_libfuzzer.sh'), suite: 'compile', timeout: 600)

# With sanitizers, this is the harness as it is fuzzed: optimized, and with libFuzzer's main.
# Otherwise it is unoptimized, so that it checks preconditions.
if protoc.found()
  as_fuzzed = get_option('b_sanitize') == 'address,undefined' and cpp.get_id() == 'clang'
  test('failing harness', find_program('failures.sh'),
    args: [
      protoc.full_path(),
      executable('failing_harness', 'failing_harness.cpp',
        cpp_args: as_fuzzed ? '-DWITH_LIBFUZZER' : [],
        link_args: as_fuzzed ? '-fsanitize=fuzzer' : [],
        include_directories: '..',
        dependencies: profwire_dep,
        override_options: [as_fuzzed ? 'optimization=1' : 'optimization=0'],
        kwargs: test_program,
      ),
      as_fuzzed ? ['overflow', 'overrun'] : [],
    ],
    kwargs: test_run,
  )
else
  left_out += 'failing harness'
endif

test('afl_mutator',
  executable('afl_mutator_test', 'afl_mutator_test.cpp',
    cpp_args: '-DPROFWIRE_AFL_MUTATOR',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)
