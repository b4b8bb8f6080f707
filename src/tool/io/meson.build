tool_sources += {'io': files('posix.cpp', 'stack.cpp', 'system_host.cpp', 'windows.cpp')}
