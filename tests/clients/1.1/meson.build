# Users' programs and a user's log, as of release 1.1. They are never edited.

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
  kwargs: test_run,
)

test('stand-ins client',
  executable('stand_ins_client', 'stand_ins.cpp', dependencies: profwire_compat_dep, kwargs: test_program),
  kwargs: test_run,
)
test('stand-ins client with protoc',
  executable('protoc_client', 'stand_ins.cpp', cpp_args: '-DWITH_PROTOC', dependencies: peer_dep, kwargs: test_program),
  kwargs: test_run,
)
if is_disabler(peer_dep)
  left_out += 'stand-ins client with protoc'
endif

test('property test client',
  executable('property_test_client', 'property_test.cpp', dependencies: profwire_dep, kwargs: test_program),
  kwargs: test_run,
)
