harness_names = ['binary', 'engines', 'scan', 'delimited', 'text', 'json', 'schema', 'logs', 'model', 'tool']
harness_includes = include_directories('.', '../tests')
harness_deps = [tool_dep]
harness_headers = [profwire_dep, tool_dep.partial_dependency(includes: true)]
harness_args = ['-DPROFWIRE_SOURCE_DIR="@0@"'.format(meson.project_source_root())]

# Each list is one translation unit. The first holds all that instantiates the codec for every type,
# and is compiled once for each engine.
codec_sources = files('harnesses/scan_paths.cpp', 'support/engine_types.cpp')
other_sources = files(
  '../tests/support/files.cpp',
  'harnesses/binary.cpp',
  'harnesses/delimited.cpp',
  'harnesses/engines.cpp',
  'harnesses/logs.cpp',
  'harnesses/model.cpp',
  'harnesses/scan.cpp',
  'harnesses/schema.cpp',
  'harnesses/text_and_json.cpp',
  'harnesses/tool.cpp',
  'support/harness.cpp',
  'support/message_types.cpp',
)

if libprotobuf_dep.found() and libprotobuf_dep.version().startswith('3.21.') and protoc.found()
  harness_names += 'differential'
  harness_deps += peer_dep
  harness_headers += peer_dep.partial_dependency(compile_args: true, includes: true, sources: true)
  harness_args += '-DHAS_LIBPROTOBUF'
  other_sources += files('../tests/differential/values.cpp', 'harnesses/differential.cpp')
else
  message('The differential fuzz harness is skipped: it needs libprotobuf 3.21')
endif

one_unit = {
  'include_directories': harness_includes,
  'override_options': ['unity=on', 'unity_size=100'],
  'build_by_default': false,
}
harness_libraries = [
  static_library('fuzz_harnesses', other_sources,
    cpp_args: harness_args,
    dependencies: harness_headers,
    kwargs: one_unit,
  ),
]
foreach engine : engines
  harness_libraries += static_library('fuzz_codec' + engine['suffix'], codec_sources,
    dependencies: [profwire_dep, engine['dep']],
    kwargs: one_unit,
  )
endforeach
harness_program = {
  'include_directories': harness_includes,
  'link_whole': harness_libraries,
  'dependencies': harness_deps,
  'build_by_default': false,
}

fuzz_replay = executable('fuzz_replay', 'replay_main.cpp', kwargs: harness_program)
foreach name : harness_names
  test('replay_' + name, fuzz_replay,
    args: [name, meson.current_source_dir() / 'corpus' / name],
    suite: 'sanitized',
    timeout: 600,
  )
endforeach

if has_fuzzer_counters
  executable('fuzzer', 'libfuzzer_main.cpp', link_args: '-fsanitize=fuzzer', kwargs: harness_program)
endif
