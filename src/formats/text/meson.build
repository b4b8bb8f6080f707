# Whatever a parent project asks for, common/floats.cpp needs infinities and subnormals. Clang
# warns when one such flag overrides another.
exact_floats = cpp.get_supported_arguments(
  '-fno-fast-math', '-Wno-overriding-option', '-Wno-overriding-t-option',
)

text_sources = files(
  'common/floats.cpp',
  'common/well_known.cpp',
  'parse/json_parser.cpp',
  'parse/parser.cpp',
  'parse/scanner.cpp',
  'parse/text_parser.cpp',
  'print/json_printer.cpp',
  'print/text_printer.cpp',
)
