src_include = include_directories('.')

subdir('formats/text')
subdir('formats/diagnose')
formats_lib = static_library('profwire-formats', text_sources, diagnose_sources,
  include_directories: src_include,
  dependencies: profwire_dep,
  build_by_default: standalone,
  install: standalone,
)
profwire_formats_dep = declare_dependency(link_with: formats_lib, dependencies: profwire_dep)
meson.override_dependency('profwire-formats', profwire_formats_dep)

subdir('tool/cli')
subdir('tool/report')
subdir('tool/logs')
# All of the tool but main(), so that tests and fuzzers can call into it.
tool_lib = static_library('profwire-tool', cli_sources, report_sources, log_sources,
  include_directories: src_include,
  dependencies: [profwire_formats_dep, dependency('threads')],
  build_by_default: false,
)
tool_dep = declare_dependency(
  include_directories: src_include,
  link_with: tool_lib,
  dependencies: profwire_formats_dep,
)
profwire_exe = executable('profwire', main_source,
  dependencies: tool_dep,
  build_by_default: standalone,
  install: standalone,
)
meson.override_find_program('profwire', profwire_exe)
