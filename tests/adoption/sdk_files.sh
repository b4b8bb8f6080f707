# shellcheck shell=sh
# The files for Zephyr, ESP-IDF and PlatformIO still fit the sources. No SDK takes part.
# shellcheck disable=SC2154 # the variables of run

echo "Zephyr's and ESP-IDF's CMake files, against stand-ins; builds with the SDKs are skipped"
cmake_build sdk_stand_ins zephyr -DSOURCE="$work/source"
records_from_c zephyr/record
cmake -DCOMPONENT_DIR="$work/source" -P sdk_stand_ins/esp_idf_script.cmake

echo "library.json's version, folders and flags; a build with PlatformIO is skipped"
# manifest KEY...: a value of library.json, or the items of a list.
manifest() {
  python3 -c 'import json, sys
value = json.load(open("source/library.json"))
for key in sys.argv[1:]:
    value = value[key]
print(*value if isinstance(value, list) else [value])' "$@"
}
[ "$(manifest version)" = "$version" ] || fail "library.json's version is not Meson's, $version"
mkdir packed
exported=$(manifest export include)
# shellcheck disable=SC2086 # the patterns are expanded on purpose
(cd source && cp -R --parents $exported ../packed)
headers=packed/$(manifest build includeDir)
for header in $(manifest headers); do [ -f "$headers/$header" ]; done
# shellcheck disable=SC2046 # the flags are split on purpose
c++ -std=gnu++11 $(manifest build flags) -I"$headers" -c "packed/$(manifest build srcDir)"/*.cpp -o packed.o
cc -Wl,--no-as-needed -I"$headers" record.c packed.o -o record
records_from_c ./record
