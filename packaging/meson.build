include_dir = meson.project_source_root() / 'include'
install_subdir('../include/profwire', install_dir: get_option('includedir'))
install_subdir('../schemas',
  exclude_files: 'meson.build',
  install_dir: get_option('datadir') / 'profwire',
)

heap_free_headers = ['profwire/profwire.hpp', 'profwire/firmware.hpp']
foreach name : schema_names
  heap_free_headers += 'profwire/schemas/' + name + '.hpp'
endforeach
single_header = custom_target('single_header',
  output: 'profwire_single.hpp',
  depfile: 'profwire_single.d',
  command: [
    find_program('amalgamate.py'), include_dir, '@OUTPUT@', '@DEPFILE@',
    heap_free_headers,
  ],
  install: true,
  install_dir: get_option('includedir'),
)

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'profwire',
  description: 'Caffe2, tfprof and TFLite profiles without libprotobuf: the headers',
)
if installs_recorder
  pkgconfig.generate(recorder_lib,
    description: 'The op recorder of profwire, for C',
    requires: 'profwire',
  )
endif
if hosted
  pkgconfig.generate(formats_lib,
    description: 'Text, JSON and explained errors for profwire',
    requires: 'profwire',
  )
  pkgconfig.generate(
    name: 'profwire-compat',
    description: 'Stand-ins for the headers that protoc makes of the profiling schemas',
    subdirs: 'profwire/compat',
    requires: 'profwire-formats',
  )
endif

# Written out here, since Meson's cmake module needs CMake itself to be installed.
fs = import('fs')
cmake_dir = get_option('libdir') / 'cmake/profwire'
to_prefix = ''
if fs.is_absolute(cmake_dir)
  error('libdir must lie within the prefix, or CMake could not find the headers from it')
endif
foreach folder : cmake_dir.split('/')
  to_prefix += '../'
endforeach
foreach name : ['profwireConfig.cmake', 'profwireConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'TO_PREFIX': to_prefix,
      'INCLUDE_DIR': get_option('includedir'),
      'FORMATS_LIBRARY': get_option('libdir') / 'libprofwire-formats.a',
      'C_LIBRARY': get_option('libdir') / 'libprofwire-c.a',
    },
    install_dir: cmake_dir,
  )
endforeach
install_data('profwireLiteRT.cmake', install_dir: cmake_dir)
