formats_common_sources = files('phrases.cpp', 'text_encoding.cpp')
