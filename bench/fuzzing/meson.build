# ./run links these with libFuzzer. Here they are only compiled, which any compiler can do.
static_library('fuzzing_bench', 'bytes_harness.cpp',
  dependencies: profwire_dep,
  build_by_default: false,
)
