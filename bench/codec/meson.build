add_languages('c', native: false)

upb_dep = dependency('upb', required: false, include_type: 'system')
nanopb_dep = cpp.find_library('protobuf-nanopb', has_headers: 'pb.h', required: false)
with_upb = upb_dep.found() and find_program('protoc-gen-upb_minitable', required: false).found()
with_nanopb = nanopb_dep.found() and find_program('protoc-gen-nanopb', required: false).found()

all_schemas = []
foreach file : schema_files
  all_schemas += import('fs').stem(file)
endforeach

# Each peer's code is generated and compiled file by file, as its users would do it.
peers = {
  'libprotobuf': {
    'found': true,
    'schemas': all_schemas,
    'suffixes': ['.pb.cc', '.pb.h'],
    'options': ['--cpp_out=@OUTDIR@'],
    'dependencies': [libprotobuf_dep],
  },
  'upb': {
    'found': with_upb,
    'schemas': all_schemas,
    'suffixes': ['.upb_minitable.c', '.upb_minitable.h'],
    'options': ['--upb_minitable_out=@OUTDIR@'],
    'dependencies': [upb_dep, dependency('utf8_range', required: false)],
  },
  'nanopb': {
    'found': with_nanopb,
    'schemas': ['prof_dag', 'tflite_profiling'],
    'suffixes': ['.nanopb.c', '.nanopb.h'],
    # Lists and strings of any length have to come from malloc.
    'options': [
      '--nanopb_out=@OUTDIR@', '--nanopb_opt=--extension=.nanopb',
      '--nanopb_opt=-sfallback_type:FT_POINTER',
    ],
    'dependencies': [nanopb_dep, declare_dependency(compile_args: '-DPB_ENABLE_MALLOC')],
  },
}

codec_sources = files('chart.cpp', 'main.cpp', 'profwire_contenders.cpp', 'results.cpp', 'tables.cpp')
codec_deps = [bench_dep]
codec_build_dir = meson.current_build_dir()
generated_deps = {}
foreach name, peer : peers
  if not peer['found']
    continue
  endif
  protos = []
  outputs = []
  foreach schema : peer['schemas']
    protos += schema + '.proto'
    outputs += [schema + peer['suffixes'][0], schema + peer['suffixes'][1]]
  endforeach
  code = custom_target(name + '_code',
    input: schema_files,
    output: outputs,
    command: [find_program('generate.sh'), schema_dir, '@OUTDIR@', name, protoc, peer['options'], protos],
  )
  codec_sources += files(name + '_contenders.cpp')
  generated_dep = declare_dependency(
    sources: code[1],
    dependencies: peer['dependencies'],
    link_whole: static_library(name + '_code', code,
      c_args: '-w',
      cpp_args: '-w',
      dependencies: peer['dependencies'],
      override_options: ['unity=off'],
      pic: false,  # as ours is: -fPIC keeps GCC from inlining
    ),
  )
  generated_deps += {name: generated_dep}
  codec_deps += generated_dep
endforeach
if with_protozero
  codec_sources += files('protozero_contenders.cpp')
endif

executable('codec_bench', codec_sources,
  cpp_args: [
    '-isystem' + codec_build_dir,
    '-DWITH_UPB=@0@'.format(with_upb),
    '-DWITH_NANOPB=@0@'.format(with_nanopb),
    '-DWITH_PROTOZERO=@0@'.format(with_protozero),
  ],
  implicit_include_directories: false,
  dependencies: codec_deps,
  override_options: ['unity=off'],
)
