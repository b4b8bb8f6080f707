fuzzing_sources = files('harness_test.cpp', 'mutate_test.cpp', 'reach_test.cpp')
fuzzing_deps = [test_support_dep]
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

test('afl_mutator',
  executable('afl_mutator_test', 'afl_mutator_test.cpp',
    cpp_args: '-DPROFWIRE_AFL_MUTATOR',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)
