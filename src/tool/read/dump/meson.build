read_sources += files('continued.cpp', 'counter.cpp', 'facts.cpp', 'finish.cpp')
