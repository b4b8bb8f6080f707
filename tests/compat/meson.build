twins = [
  executable('twin_with_protoc', 'twin/main.cpp',
    cpp_args: '-DWITH_PROTOC',
    dependencies: with_peer ? peer_dep : disabler(),
    kwargs: test_program,
  ),
  executable('twin_with_stand_ins', 'twin/main.cpp', dependencies: profwire_compat_dep, kwargs: test_program),
]
test('twins', find_program('twin/compare.sh'),
  args: [twins, meson.current_source_dir() / '../data'],
  kwargs: test_run,
)
if not with_peer
  left_out += 'twins'
endif
