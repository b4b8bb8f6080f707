# harness.cpp says how to link it with a fuzzer. Here it is only compiled, which any compiler can do.
static_library('fuzzing_example', 'harness.cpp',
  dependencies: profwire_dep,
  build_by_default: false,
)
