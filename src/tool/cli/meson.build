cli_sources = []
main_source = []
