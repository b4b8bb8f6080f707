executable('scan_bench', 'scan_bench.cpp', dependencies: bench_dep, build_by_default: false)
