diagnose_sources = files('damage.cpp', 'explain.cpp', 'wire_stats.cpp')
