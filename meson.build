project('profwire', 'cpp',
  version: '1.0.0',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++17', 'buildtype=release', 'optimization=2', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wconversion', '-Wshadow', '-Wdouble-promotion'),
  language: 'cpp',
)

profwire_dep = declare_dependency(include_directories: 'include')

subdir('src')
subdir('schemas')
subdir('examples')
subdir('tests/peer')
subdir('tests')
subdir('fuzz')
subdir('bench')
