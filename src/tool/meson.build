# A library for each layer, so that a unity build keeps their file-local names apart. Each stands
# before those that it calls, as a linker wants them.
tool_sources = {}
tool_parts = []
foreach layer : ['commands', 'write', 'read', 'profile', 'io', 'common']
  subdir(layer)
  tool_parts += static_library('profwire-' + layer, tool_sources[layer],
    include_directories: src_include,
    dependencies: profwire_formats_dep,
    build_by_default: false,
  )
endforeach
# All of the tool but main(), so that tests and fuzzers can call into it. The parts are not joined
# with link_whole: Meson 1.0 miscounts a unity build's objects when the last unit is full.
tool_dep = declare_dependency(
  include_directories: src_include,
  link_with: tool_parts,
  dependencies: [profwire_formats_dep, dependency('threads')],
)
