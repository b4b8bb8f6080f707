tool_common_sources = files(
  'diagnostics.cpp',
  'known_types.cpp',
  'safe_text.cpp',
)
