tool_sources += {'io': files(
  'diagnostics.cpp',
  'live_stream.cpp',
  'stack.cpp',
  'system_host.cpp',
  'system_text.cpp',
  'terminal.cpp',
)}
