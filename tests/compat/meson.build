with_stand_ins = static_library('twin_with_stand_ins', 'twin/run.cpp',
  cpp_args: '-Dtwin=with_stand_ins',
  include_directories: '..',
  dependencies: [profwire_compat_dep, no_counters_dep],
  kwargs: test_program,
)
twins = executable('twins', 'twin/main.cpp', 'twin/run.cpp',
  cpp_args: ['-DWITH_PROTOC', '-Dtwin=with_protoc'],
  include_directories: '..',
  link_with: with_stand_ins,
  dependencies: with_peer ? [peer_dep, no_counters_dep] : disabler(),
  kwargs: test_program,
)
test('twins', find_program('twin/compare.sh'),
  args: [twins, meson.current_source_dir() / '../data'],
  suite: 'sanitized',
  kwargs: test_run,
)
if not with_peer
  left_out += 'twins'
endif

test('stand-ins',
  executable('stand_ins_test', 'stand_ins_test.cpp',
    dependencies: [test_support_dep, profwire_compat_dep.partial_dependency(includes: true)],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

compat_compiler = [compiler, '-I' + meson.project_source_root() / 'include/profwire/compat']
foreach name : ['against_field_lists', 'beside_libprotobuf', 'free_names']
  if name == 'beside_libprotobuf' and not with_peer
    left_out += name
    continue
  endif
  test(name, find_program('../misuse/check.sh'),
    args: [files(name + '.cpp'), compat_compiler],
    suite: 'compile',
    timeout: 600,
  )
endforeach
