declaration_sources = files('check_declaration.cpp')
