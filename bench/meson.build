if not get_option('benchmarks')
  subdir_done()
endif

bench_dep = declare_dependency(include_directories: '.', dependencies: profwire_dep)

subdir('codec')
subdir('scan')
subdir('formats')
subdir('report')
subdir('fuzzing')
