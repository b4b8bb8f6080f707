log_sources = []
