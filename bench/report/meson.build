executable('report_bench', 'report_bench.cpp', dependencies: bench_dep, build_by_default: false)
