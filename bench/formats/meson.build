executable('formats_bench', 'formats_bench.cpp', '../../tests/support/files.cpp',
  cpp_args: ['-DPROFWIRE_SOURCE_DIR="@0@"'.format(meson.project_source_root())],
  include_directories: '../../tests',
  dependencies: [bench_dep, tool_dep, peer_dep],
  build_by_default: false,
)
