tool_sources += {'common': files('known_types.cpp', 'numbers.cpp', 'quantity.cpp')}
