read_sources = files(
  'choose_dumps.cpp',
  'console/arena_size.cpp',
  'console/lines.cpp',
  'frames/dump.cpp',
  'frames/frame_dumps.cpp',
  'frames/frame_reader.cpp',
  'live_input.cpp',
  'load.cpp',
  'log.cpp',
  'producers/benchmark_result.cpp',
  'producers/caffe2.cpp',
  'producers/runtime_details.cpp',
  'producers/tflite.cpp',
  'producers/tfprof_logs.cpp',
  'producers/tfprof_views.cpp',
  'profiles.cpp',
)
subdir('benchmark')
subdir('dump')
subdir('messages')
subdir('micro')
subdir('model')
tool_sources += {'read': read_sources}
