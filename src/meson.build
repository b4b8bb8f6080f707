src_include = include_directories('.')

subdir('formats/common')
subdir('formats/text')
subdir('formats/diagnose')
formats_lib = static_library('profwire-formats',
  formats_common_sources, text_sources, diagnose_sources,
  include_directories: src_include,
  dependencies: profwire_dep,
  build_by_default: standalone,
  install: standalone,
)
profwire_formats_dep = declare_dependency(link_with: formats_lib, dependencies: profwire_dep)
meson.override_dependency('profwire-formats', profwire_formats_dep)

subdir('tool/common')
subdir('tool/logs')
subdir('tool/report')
subdir('tool/cli')
tool_parts = []
foreach name, sources : {
  'common': tool_common_sources,
  'logs': log_sources,
  'report': report_sources,
  'cli': cli_sources,
}
  tool_parts += static_library('profwire-' + name, sources,
    include_directories: src_include,
    dependencies: profwire_formats_dep,
    build_by_default: false,
  )
endforeach
# All of the tool but main(), so that tests and fuzzers can call into it.
tool_dep = declare_dependency(
  include_directories: src_include,
  link_with: static_library('profwire-tool', link_whole: tool_parts, build_by_default: false),
  dependencies: [profwire_formats_dep, dependency('threads')],
)
