tool_sources += {'write': files(
  'diff_table.cpp',
  'export/flame_graph.cpp',
  'export/model_explorer.cpp',
  'export/samples.cpp',
  'export/trace.cpp',
  'messages.cpp',
  'records.cpp',
  'report_records.cpp',
  'summaries.cpp',
  'table.cpp',
  'top_table.cpp',
)}
