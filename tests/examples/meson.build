test('streams example', find_program('total_time_test.sh'),
  args: [total_time_example, meson.current_source_dir() / '../data'],
  suite: 'unsanitized',
)

if protoc.found()
  test('no heap example', find_program('slowest_op_test.sh'),
    args: [protoc.full_path(), meson.project_source_root()],
    suite: 'compile',
  )
  test('own messages example', find_program('weather_test.sh'),
    args: [weather_example, protoc.full_path(), meson.project_source_root() / 'examples/own_messages'],
    suite: 'unsanitized',
  )
else
  left_out += ['no heap example', 'own messages example']
endif
