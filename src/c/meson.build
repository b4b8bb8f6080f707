# Builds profwire-c, the recorder for C programs. If Meson sees C++ in any static library of a program,
# it links with the C++ driver, and so with the C++ library. Both branches at the end hide the C++ from
# Meson: one compiles the source under the name recorder.c, and the other links a copy of the archive.

# With exceptions on, the recorder would need the C++ run time.
recorder_args = ['-fno-exceptions', '-fno-rtti', '-ffunction-sections', '-fdata-sections']

# A cross file may call bare metal anything, so this lists the systems that are not firmware.
for_firmware = not hosted or (meson.is_cross_build() and host_machine.system() not in [
  'android', 'cygwin', 'darwin', 'emscripten', 'freebsd', 'linux', 'netbsd', 'openbsd', 'windows',
])
has_c = for_firmware and add_languages('c', native: false, required: false)

# Find out for which languages the flags name a CPU, and whether that is an Arm from before Cortex.
names_cpu = {'c': false, 'cpp': false}
targets_old_arm = false
foreach language, is_available : {'c': has_c, 'cpp': has_cpp}
  if is_available
    foreach flag : meson.get_compiler(language).cmd_array() + get_option(language + '_args')
      if flag.startswith('-mcpu') or flag.startswith('-march') or flag.startswith('--target')
        names_cpu += {language: true}
        targets_old_arm = targets_old_arm or flag.contains('=armv4') or flag.contains('=arm7') or flag.contains('=arm9')
      endif
    endforeach
  endif
endforeach

# With no -mcpu, an Arm compiler builds for ARMv4T, whose code faults on a Cortex-M. require_cpu.h makes
# that an error, and a standalone build leaves the library out instead.
installs_recorder = standalone
if for_firmware and not targets_old_arm
  recorder_args += '-include' + (meson.project_source_root() / 'packaging/require_cpu.h')
  if standalone and has_cpp and not (names_cpu['c'] or names_cpu['cpp'])
    installs_recorder = cpp.get_define('__ARM_ARCH_4T__') == ''
  endif
  if standalone and not installs_recorder
    message('profwire-c is left out: the cross file gives no -mcpu')
  endif
endif

# A cross file for firmware may have no C++ compiler, or no flags for it. So there the C compiler does
# the work, unless the CPU is named only for C++.
through_c = (has_c and meson.get_compiler('c').get_argument_syntax() == 'gcc'
  and (names_cpu['c'] or not names_cpu['cpp']))

if through_c
  recorder_lib = static_library('profwire-c',
    configure_file(input: 'recorder.cpp', output: 'recorder.c', copy: true),
    # GCC warns of C-only flags in a C++ compile before it has read -w. -Wp,-w passes that on earlier.
    c_args: ['-xc++', '-std=c++17', '-w', '-Wno-error', '-Wp,-w', recorder_args],
    dependencies: profwire_dep,
    pic: false,
    build_by_default: installs_recorder,
    install: installs_recorder,
  )
  recorder_archive = recorder_lib
elif has_cpp
  recorder_lib = static_library('profwire-c', 'recorder.cpp',
    cpp_args: cpp.get_argument_syntax() == 'gcc' ? recorder_args : [],
    override_options: ['cpp_std=c++17'],
    dependencies: profwire_dep,
    pic: not for_firmware and get_option('b_staticpic'),
    build_by_default: installs_recorder,
    install: installs_recorder,
  )
  # Meson does not know which language the output of a custom target was compiled from.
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
