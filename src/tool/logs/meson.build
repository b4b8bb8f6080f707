log_sources = files('device_log.cpp')
