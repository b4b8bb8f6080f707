src_include = include_directories('.')

subdir('formats/common')
subdir('formats/text')
subdir('formats/diagnose')
formats_lib = static_library('profwire-formats',
  formats_common_sources, text_sources, diagnose_sources,
  cpp_args: exact_floats,
  include_directories: src_include,
  dependencies: profwire_dep,
  build_by_default: standalone,
  install: standalone,
)
profwire_formats_dep = declare_dependency(link_with: formats_lib, dependencies: profwire_dep)
meson.override_dependency('profwire-formats', profwire_formats_dep)
# Only DebugString() calls into the library, so a program without it links none of that.
profwire_compat_dep = declare_dependency(
  include_directories: '../include/profwire/compat',
  dependencies: profwire_formats_dep,
)
meson.override_dependency('profwire-compat', profwire_compat_dep)

# A library for each layer, so that a unity build keeps their file-local names apart. Each stands
# before those that it calls, as a linker wants them.
tool_sources = {}
tool_parts = []
foreach layer : ['commands', 'write', 'read', 'profile', 'io', 'common']
  subdir('tool' / layer)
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
