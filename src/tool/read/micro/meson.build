read_sources += files(
  'event_tables.cpp',
  'fields.cpp',
  'micro.cpp',
  'model_runs.cpp',
  'own_events.cpp',
  'plain_runs.cpp',
  'rows.cpp',
  'tag_tables.cpp',
  'tags.cpp',
  'took_lines.cpp',
  'totals.cpp',
)
