# Users' programs, as the manual has them written, and the logs that users saved.
# A change that breaks a program is a break for users. The logs are never edited.
client_run = test_run + {'suite': 'slow'}

test('clients', find_program('run.sh'),
  args: [
    profwire_exe,
    executable('desktop_client', 'desktop.cpp', dependencies: profwire_formats_dep, kwargs: test_program),
    # ../freestanding/no_library runs it on the fast engine.
    executable('firmware_client', 'firmware.cpp', dependencies: [profwire_dep, table_engine_dep], kwargs: test_program),
  ],
  kwargs: client_run,
)

# The project enables no C compiler, so the C++ one is told to compile this as C.
recorder_object = custom_target('recorder_client_object',
  input: 'recorder.c',
  output: 'recorder.o',
  depfile: 'recorder.d',
  command: [
    cpp.cmd_array(), '-x', 'c', '-std=c99', '-Wall', '-Wextra', '-Wpedantic', '-Werror', '-fPIC',
    '-I' + meson.project_source_root() / 'include', '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
  ],
)
test('C client', find_program('check_logs.py'),
  args: [
    profwire_exe,
    executable('recorder_client', recorder_object,
      dependencies: profwire_c_dep,
      link_language: 'cpp',
      kwargs: test_program,
    ),
  ],
  kwargs: client_run,
)

test('stages client', find_program('check_stages.py'),
  args: [
    profwire_exe,
    executable('stages_client', 'stages.cpp', dependencies: profwire_c_dep, kwargs: test_program),
  ],
  kwargs: client_run,
)
test('own schema client',
  executable('own_schema_client', 'own_schema.cpp',
    dependencies: [profwire_compat_dep, table_engine_dep],
    kwargs: test_program,
  ),
  args: files('../data/release-1.2/upload.desc'),
  kwargs: client_run,
)

test('fuzz client',
  executable('fuzz_client', 'fuzz_harness.cpp', dependencies: profwire_dep, kwargs: test_program),
  kwargs: client_run,
)
test('property test client',
  executable('property_test_client', 'property_test.cpp', dependencies: profwire_dep, kwargs: test_program),
  kwargs: client_run,
)

test('stand-ins client',
  executable('stand_ins_client', 'stand_ins.cpp', dependencies: profwire_compat_dep, kwargs: test_program),
  kwargs: client_run,
)
test('stand-ins client with protoc',
  executable('protoc_client', 'stand_ins.cpp', cpp_args: '-DWITH_PROTOC', dependencies: peer_dep, kwargs: test_program),
  kwargs: client_run,
)
if is_disabler(peer_dep)
  left_out += 'stand-ins client with protoc'
endif
