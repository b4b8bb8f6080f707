test('streams',
  executable('streams_test',
    'delimited_test.cpp',
    'hosted_streams_test.cpp',
    'scan_faults_test.cpp',
    'scan_test.cpp',
    dependencies: test_support_dep,
    override_options: 'unity=on',  # they share most of their templates
    kwargs: test_program,
  ),
  kwargs: test_run,
)

test('streams example', find_program('total_time_test.sh'),
  args: [total_time_example, meson.current_source_dir() / '../data'],
)

test('streams misuse', find_program('../misuse/check.sh'),
  args: [files('misuse.cpp'), compiler],
  suite: 'compile',
  kwargs: test_run,
)
