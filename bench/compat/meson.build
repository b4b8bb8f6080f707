halves = []
foreach half : [
  ['protoc', ['-DWITH_PROTOC', '-isystem' + codec_build_dir], generated_deps['libprotobuf']],
  ['stand_ins', [], profwire_compat_dep],
]
  halves += static_library('jobs_with_' + half[0], 'jobs.cpp',
    cpp_args: half[1],
    dependencies: [bench_dep, half[2].partial_dependency(compile_args: true, includes: true, sources: true)],
    pic: false,
    build_by_default: false,
  )
endforeach
executable('compat_bench', 'main.cpp',
  link_with: halves,
  dependencies: [bench_dep, generated_deps['libprotobuf']],
  build_by_default: false,
)
