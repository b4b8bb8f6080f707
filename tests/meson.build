# A test's suite says where it runs. Any test can be run by its name.
#
#                   scripts/test   CI, with g++   CI, under sanitizers
#   (none)          yes            yes            yes
#   unsanitized     yes            yes            no
#   slow, compile   no             yes            no
#   sanitized       no             no             yes

# The tests of the codec run on each engine. `release` is how its users build it.
engines = []
foreach engine : [['', '0', 'optimization=2'], ['_table', '1', 'optimization=s']]
  flag = '-DPROFWIRE_OPTIMIZE_SIZE=' + engine[1]
  engines += {
    'suffix': engine[0],
    'flag': flag,
    'is_table': engine[1] == '1',
    'dep': declare_dependency(compile_args: flag),
    'release': engine[2],
  }
endforeach
fast_engine_dep = engines[0]['dep']
# Also for the tests to which the engine makes no difference, since it is quicker to compile.
table_engine_dep = engines[1]['dep']

# scripts/fuzz and CI's sanitizers set up such a build. Only what is fuzzed needs the counters.
has_fuzzer_counters = '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
no_counters_dep = declare_dependency(
  compile_args: has_fuzzer_counters ? '-fno-sanitize=fuzzer-no-link' : [],
)

# By its header, since Debian's package can otherwise be found only through CMake.
if not cpp.has_header('doctest/doctest.h', required: get_option('tests'))
  subdir_done()
endif

test_env = environment({'PROFWIRE_SHARED_DIR': get_option('shared_dir')})

on_windows = host_machine.system() == 'windows'

test_support_dep = declare_dependency(
  include_directories: '.',
  compile_args: ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS'],
  dependencies: [profwire_dep, no_counters_dep],
  link_with: static_library('test_support',
    'support/doctest_main.cpp',
    'support/files.cpp',
    'support/temporary_folder.cpp',
    on_windows ? [] : 'support/programs.cpp',
    cpp_args: [
      '-DPROFWIRE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
      '-DPROFWIRE_PROTOC="@0@"'.format(protoc.found() ? protoc.full_path() : ''),
    ],
    dependencies: no_counters_dep,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)

# What every doctest program is built and run with.
test_program = {'build_by_default': false}
test_run = {'env': test_env, 'timeout': 600}

core_tests = files(
  'codec/buffer_front_test.cpp',
  'codec/corpus_test.cpp',
  'codec/decode_test.cpp',
  'codec/encode_test.cpp',
  'codec/layout_test.cpp',
  'codec/map_keys_test.cpp',
  'codec/merge_test.cpp',
  'codec/user_namespace_test.cpp',
  'fields/enum_names_test.cpp',
  'fields/print_test.cpp',
  'hosted/deep_copy_test.cpp',
  'hosted/document_test.cpp',
  'hosted/growing_arena_test.cpp',
  'hosted/large_document_test.cpp',
  'values/arena_test.cpp',
  'values/containers_test.cpp',
  'values/ordering_test.cpp',
  'values/status_test.cpp',
  'wire/wire_test.cpp',
)
stream_tests = files(
  'codec/delimited_test.cpp',
  'codec/scan_faults_test.cpp',
  'codec/scan_test.cpp',
  'codec/stream_writer_test.cpp',
  'hosted/streams_test.cpp',
)

# The rest need POSIX.
if on_windows
  subdir('windows')
  subdir_done()
endif

foreach engine : engines
  test('core' + engine['suffix'],
    executable('core' + engine['suffix'] + '_test',
      core_tests, stream_tests, 'hosted/file_test.cpp',
      dependencies: [test_support_dep, engine['dep']],
      kwargs: test_program,
    ),
    # Under sanitizers, the table engine has the tests of limits and the fuzzers.
    suite: engine['is_table'] ? 'unsanitized' : [],
    kwargs: test_run,
  )
endforeach

# The fast engine as users build it. In CI, the optimized tool reads the real files, and .ci/machines
# runs all of these tests with -Os.
test('core_optimized',
  executable('core_optimized_test',
    'codec/buffer_front_test.cpp', 'codec/decode_test.cpp', 'codec/encode_test.cpp',
    dependencies: [test_support_dep, fast_engine_dep],
    override_options: ['optimization=2'],
    kwargs: test_program,
  ),
  suite: 'slow',
  kwargs: test_run,
)

# Alone in its program, so that nothing else includes <ostream>.
test('declared_stream',
  executable('declared_stream_test', 'fields/declared_stream_test.cpp',
    dependencies: test_support_dep,
    kwargs: test_program,
  ),
  kwargs: test_run,
)

# These run the compiler themselves, so a sanitizer or an emulator adds nothing to them.
compiler = [cpp.cmd_array(), '-std=c++17', '-Wall', '-Werror', '-I' + meson.project_source_root() / 'include']
foreach name : ['misuse/values', 'misuse/declarations', 'misuse/streams']
  test(name, find_program('misuse/check.sh'),
    args: [files(name + '.cpp'), compiler],
    suite: 'compile',
    timeout: 600,
  )
endforeach
foreach name : ['misuse/lifetimes', 'misuse/preconditions']
  test(name, find_program(name + '.sh'),
    args: [files(name + '.cpp'), compiler],
    suite: 'compile',
    timeout: 600,
  )
endforeach
foreach engine : engines
  test('freestanding' + engine['suffix'], find_program('freestanding/check.sh'),
    args: [files('freestanding/program.cpp'), compiler, engine['flag']],
    suite: 'compile',
    timeout: 600,
  )
endforeach
test('single_header', find_program('single_header/macros.sh'),
  args: [single_header, files('../schemas/model_runtime_info.proto'), compiler],
  suite: 'compile',
  timeout: 600,
)

# The tests that this machine cannot build, which are then reported as skipped.
left_out = []

subdir('engines')
subdir('schemas')
subdir('differential')
subdir('dynamic')
subdir('compat')
subdir('conformance')
subdir('firmware')
subdir('fuzzing')
subdir('formats/text')
subdir('formats/diagnose')
subdir('formats/declaration')
subdir('tool/read')
subdir('tool/read/model')
subdir('tool/report')
subdir('tool/commands')
subdir('limits')
subdir('examples')
subdir('clients')

foreach name : left_out
  test(name, find_program('sh'), args: ['-c', 'exit 77'])
endforeach
