# The recorder for C. Meson links a program with the C++ driver, and so with the C++ library, if it
# sees C++ in any static library of that program. Each of the two ways below keeps it from seeing any.

# With exceptions on, the recorder would need the C++ run time.
recorder_args = ['-fno-exceptions', '-fno-rtti', '-ffunction-sections', '-fdata-sections']

names_cpu = {'c': false, 'cpp': false}
has_c = not hosted and add_languages('c', native: false, required: false)
foreach language, is_there : {'c': has_c, 'cpp': has_cpp}
  if is_there
    command = ' '.join(meson.get_compiler(language).cmd_array() + get_option(language + '_args'))
    names_cpu += {language: command.contains(' -m') or command.contains(' --target')}
  endif
endforeach
if not (standalone or hosted or names_cpu['c'] or names_cpu['cpp'])
  recorder_args += '-include' + (meson.project_source_root() / 'packaging/require_cpu.h')
endif

# A cross file for firmware may have no C++ compiler, or no flags for it. So there the C compiler does
# the work, unless the CPU is named only for C++.
through_c = (has_c and meson.get_compiler('c').get_argument_syntax() == 'gcc'
  and (names_cpu['c'] or not names_cpu['cpp']))

if through_c
  recorder_lib = static_library('profwire-c',
    configure_file(input: 'recorder.cpp', output: 'recorder.c', copy: true),
    # GCC objects to flags that are only for C before it has read -w, unless -Wp hands that over first.
    c_args: ['-xc++', '-std=c++17', '-w', '-Wno-error', '-Wp,-w', recorder_args],
    dependencies: profwire_dep,
    pic: false,
    build_by_default: standalone,
    install: standalone,
  )
  recorder_archive = recorder_lib
elif has_cpp
  recorder_lib = static_library('profwire-c', 'recorder.cpp',
    cpp_args: cpp.get_argument_syntax() == 'gcc' ? recorder_args : [],
    override_options: ['cpp_std=c++17'],
    dependencies: profwire_dep,
    pic: hosted and get_option('b_staticpic'),
    build_by_default: standalone,
    install: standalone,
  )
  # Meson knows no language for a copy.
  recorder_archive = custom_target('profwire-c-copy',
    input: recorder_lib,
    output: 'libprofwire-c-copy.a',
    command: [
      find_program('python3'), '-c', 'import shutil, sys; shutil.copy(*sys.argv[1:])',
      '@INPUT@', '@OUTPUT@',
    ],
  )
else
  error('profwire needs a C++ compiler, or GCC or Clang for C')
endif

profwire_c_dep = declare_dependency(link_with: recorder_archive, dependencies: profwire_dep)
meson.override_dependency('profwire-c', profwire_c_dep)
