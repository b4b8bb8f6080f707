diagnose_sources = []
