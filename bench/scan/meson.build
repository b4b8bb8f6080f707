executable('long_stream_bench', 'long_stream_bench.cpp',
  dependencies: bench_dep,
  build_by_default: false,
)
if with_protozero
  executable('scan_bench', 'scan_bench.cpp', dependencies: bench_dep, build_by_default: false)
else
  message('scan_bench is skipped: it needs protozero')
endif
