read_sources += files(
  'event_tables.cpp',
  'fields.cpp',
  'grammar.cpp',
  'micro.cpp',
  'model_runs.cpp',
  'outer_events.cpp',
  'own_events.cpp',
  'plain_runs.cpp',
  'rows.cpp',
  'tag_tables.cpp',
  'took_lines.cpp',
  'totals.cpp',
)
