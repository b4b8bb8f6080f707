cli_sources = files(
  'diagnostics.cpp',
  'known_types.cpp',
  'memory_host.cpp',
  'safe_text.cpp',
)
main_source = []
