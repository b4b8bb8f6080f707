formats_judges = {'PYTHON': '', 'LOCALEDEF': ''}
formats_python = find_program('/usr/bin/python3', 'python3', required: false)
if formats_python.found()
  if run_command(formats_python, '-c', 'import google.protobuf', check: false).returncode() == 0
    formats_judges += {'PYTHON': formats_python.full_path()}
  endif
endif
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  formats_judges += {'LOCALEDEF': localedef.full_path()}
endif

formats_args = []
foreach name, path : formats_judges
  formats_args += '-DPROFWIRE_@0@="@1@"'.format(name, path)
  if path == ''
    message('The text and JSON tests that need', name.to_lower(), 'are skipped')
  endif
endforeach

# The tool has compiled the codec for every schema already.
any_message_dep = declare_dependency(
  dependencies: [test_support_dep, tool_dep],
  link_with: static_library('any_message', 'any_message.cpp',
    dependencies: [test_support_dep, tool_dep],
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)

test('formats',
  executable('formats_test',
    'api_test.cpp',
    'encodings_test.cpp',
    'errors_test.cpp',
    'json_test.cpp',
    'json_types_test.cpp',
    'limits_test.cpp',
    'locale_test.cpp',
    'protoc_test.cpp',
    'python_test.cpp',
    'samples.cpp',
    cpp_args: formats_args,
    dependencies: any_message_dep,
    override_options: ['unity=on', 'unity_size=100', 'optimization=0'],
    kwargs: test_program,
  ),
  kwargs: test_run,
)

# Linking with the flag makes the processor flush subnormals to zero, in the library too.
fast_math = ['-ffast-math']
test('fast_math',
  executable('fast_math_test', 'fast_math_test.cpp',
    cpp_args: fast_math,
    link_args: fast_math,
    dependencies: [test_support_dep, profwire_formats_dep],
    override_options: ['optimization=1'],
    kwargs: test_program,
  ),
  suite: 'unsanitized',
  kwargs: test_run,
)

if is_disabler(peer_dep)
  left_out += 'formats against libprotobuf'
endif
test('formats against libprotobuf',
  executable('formats_libprotobuf_test', 'libprotobuf_test.cpp',
    dependencies: [any_message_dep, peer_dep],
    override_options: ['optimization=0'],
    kwargs: test_program,
  ),
  kwargs: test_run,
)
