if is_disabler(peer_dep)
  error('The benchmarks need libprotobuf and protoc')
endif
with_protozero = cpp.has_header('protozero/pbf_reader.hpp')
bench_dep = declare_dependency(include_directories: '.', dependencies: profwire_dep)

subdir('codec')
subdir('load')
subdir('compat')
subdir('scan')
subdir('formats')
subdir('report')
