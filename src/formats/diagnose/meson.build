diagnose_sources = files(
  'damage.cpp',
  'explain.cpp',
  'guess.cpp',
  'locate.cpp',
  'message_fault.cpp',
  'survey.cpp',
  'transcripts.cpp',
  'wording.cpp',
)
