# peer_dep: libprotobuf with its generated classes, included as <prof_dag.pb.h> and so on. The
# schema of 2016 is in the package tensorflow.tfprof_legacy. Without libprotobuf it is a disabler.
protoc = find_program('protoc', required: get_option('libprotobuf'))
libprotobuf_dep = dependency('protobuf', required: get_option('libprotobuf'), include_type: 'system')
if not (protoc.found() and libprotobuf_dep.found())
  message('The tests against libprotobuf are skipped: they need it and protoc')
  peer_dep = disabler()
  subdir_done()
endif

peer_outputs = ['peer.cc']
foreach name : schema_names + ['every_feature2', 'every_feature3']
  peer_outputs += name + '.pb.h'
endforeach
peer_code = custom_target('peer_code',
  input: [schema_files, '../support/every_feature2.proto', '../support/every_feature3.proto'],
  output: peer_outputs,
  command: [
    find_program('generate.sh'), protoc, schema_dir, meson.current_source_dir() / '../support',
    '@OUTDIR@',
  ],
)

peer_headers = []
foreach output : peer_code.to_list()
  if output.full_path().endswith('.h')
    peer_headers += output
  endif
endforeach

peer_dep = declare_dependency(
  sources: peer_headers,
  # As system headers, so that the project's warnings leave generated code alone.
  compile_args: ['-isystem' + meson.current_build_dir()],
  dependencies: libprotobuf_dep,
  # Whole, since a test may know a class only by its name.
  link_whole: static_library('peer', peer_code,
    # Under sanitizers the generated code takes minutes to compile, and it is not what is tested.
    cpp_args: ['-w', get_option('b_sanitize') == 'none' ? [] : '-fno-sanitize=all'],
    dependencies: libprotobuf_dep,
    build_by_default: false,
  ),
)
