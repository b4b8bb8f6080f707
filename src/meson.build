src_include = include_directories('.')

subdir('formats/common')
subdir('formats/text')
subdir('formats/diagnose')
subdir('formats/declaration')
formats_lib = static_library('profwire-formats',
  formats_common_sources, text_sources, diagnose_sources, declaration_sources,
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
