log_sources = files(
  'device_log.cpp',
  'frame_dumps.cpp',
  'frame_lines.cpp',
  'lines.cpp',
  'micro_lines.cpp',
  'micro_profile.cpp',
  'micro_runs.cpp',
  'micro_tables.cpp',
)
