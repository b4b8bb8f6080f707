read_sources += files('counter.cpp', 'exact_ticks.cpp', 'facts.cpp', 'finish.cpp')
