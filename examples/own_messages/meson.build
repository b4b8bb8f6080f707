weather_example = executable('weather', 'weather.cpp',
  dependencies: profwire_dep,
  build_by_default: false,
)
