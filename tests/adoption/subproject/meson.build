project('client', 'cpp', default_options: ['cpp_std=c++17', 'buildtype=plain'])

headers = dependency('profwire', fallback: 'profwire')

if host_machine.system() == 'none'
  executable('decode.elf', 'decode.cpp', dependencies: headers, link_args: ['-e', 'entry'])
else
  executable('count_ops', 'count_ops.cpp', dependencies: headers)
  executable('print_text', 'print_text.cpp',
    dependencies: dependency('profwire-formats'),
    build_by_default: false,
  )
  executable('as_with_protoc', 'as_with_protoc.cpp',
    dependencies: dependency('profwire-compat'),
    build_by_default: false,
  )
endif
