project('profwire',
  version: '1.2.0',
  meson_version: '>=0.61',
  # A subproject follows its parent's optimization, which newer versions of Meson would let it override.
  default_options: ['cpp_std=c++17', 'warning_level=3'] + (
    meson.is_subproject() ? [] : ['debug=false', 'optimization=2']),
)

# A subproject builds only what its parent asks for, and installs nothing.
standalone = not meson.is_subproject()
hosted = host_machine.system() not in ['none', 'bare-metal']

# Firmware in C may have no C++ compiler in its cross file.
has_cpp = add_languages('cpp', native: false, required: hosted)
if has_cpp
  cpp = meson.get_compiler('cpp')
  add_project_arguments(
    cpp.get_supported_arguments('-Wconversion', '-Wshadow', '-Wdouble-promotion'),
    language: 'cpp',
  )
endif

# GCC 8 keeps <filesystem>, which saving uses, in a library of its own.
is_gcc_8 = hosted and cpp.get_id() == 'gcc' and cpp.version().version_compare('<9')
profwire_dep = declare_dependency(include_directories: 'include', link_args: is_gcc_8 ? '-lstdc++fs' : [])
meson.override_dependency('profwire', profwire_dep)
subdir('src/c')

if hosted
  subdir('src')
endif
if hosted and get_option('tool')
  subdir('src/tool')
  # Declared here, so that it is build/profwire.
  profwire_exe = executable('profwire', main_source,
    dependencies: tool_dep,
    build_by_default: standalone,
    install: standalone,
  )
  meson.override_find_program('profwire', profwire_exe)
endif
if not standalone
  subdir_done()
endif

subdir('schemas')
subdir('packaging')
if not hosted
  subdir_done()
endif

subdir('examples')
with_tests = not get_option('tests').disabled()
if with_tests or get_option('benchmarks')
  assert(get_option('tool'), 'The tests and the benchmarks need the tool: leave out -Dtool=false')
  subdir('tests/peer')
endif
if with_tests
  subdir('tests')
  subdir('fuzz')
endif
if get_option('benchmarks')
  subdir('bench')
endif
