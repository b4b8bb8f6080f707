report_test_args = ['-DPROFWIRE_PROTOC="@0@"'.format(protoc.found() ? protoc.full_path() : '')]

test('report',
  executable('report_test',
    'align_test.cpp',
    'diff_test.cpp',
    'export_test.cpp',
    'hostile_test.cpp',
    'pprof_test.cpp',
    'producers_test.cpp',
    'reports.cpp',
    'top_test.cpp',
    cpp_args: report_test_args,
    dependencies: [test_support_dep, tool_dep],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

test('go_pprof', find_program('go_pprof_test.sh'),
  args: [profwire_exe, meson.project_source_root() / 'tests/data'],
  kwargs: test_run,
)
