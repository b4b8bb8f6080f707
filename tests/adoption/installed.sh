# shellcheck shell=sh
# Installs profwire and uses that. It sets `tool`, `version` and `ops` for the other parts.
# shellcheck disable=SC2154 # the variables of run

echo 'scripts/demo with warnings as errors, and meson install, with no optional package in sight'
PKG_CONFIG_LIBDIR=/nonexistent quietly meson setup source/build source --prefix="$work/staged" \
  --libdir=lib/deeper -Dunity=on -Dunity_size=100 -Dwerror=true
quietly source/scripts/demo
grep -q -e ' -Werror .* -O2 .*profwire-profile' source/build/compile_commands.json
quietly meson install -C source/build
export PKG_CONFIG_PATH="$work/staged/lib/deeper/pkgconfig"
version=$(pkg-config --modversion profwire)
protoc -Istaged/share/profwire/schemas --decode=tflite.profiling.BenchmarkProfilingData \
  tflite_profiling.proto <"$profile" >expected.txt
tool=$work/staged/bin/profwire
# shellcheck disable=SC2034 # for run
ops=$(sed -n '/^runtime_profile/,$p' expected.txt | grep -c per_op_profiles)
"$tool" convert "$profile" --to text | cmp - expected.txt
"$tool" --version | grep -qF "$version"

[ -n "$PROFWIRE_SHARED_DIR" ] || echo 'The shared corpus is skipped: set PROFWIRE_SHARED_DIR.'
for corpus in "$root/tests/data" ${PROFWIRE_SHARED_DIR:+"$PROFWIRE_SHARED_DIR/corpus"}; do
  count=0
  while read -r name type _; do
    [ "$name" != file ] || continue # the header
    "$tool" convert "$corpus/$name" --type "$type" --to binary | cmp - "$corpus/$name"
    count=$((count + 1))
  done <"$corpus/MANIFEST.tsv"
  [ $count != 0 ] || fail "$corpus/MANIFEST.tsv names no file"
  echo "$count files of $corpus came back byte for byte"
done

echo 'pkg-config'
[ -z "$(pkg-config --libs profwire | tr -d ' ')" ]
# shellcheck disable=SC2046 # the flags are split on purpose
c++ -std=c++17 count_ops.cpp $(pkg-config --cflags --libs profwire) -o count_ops
counts_ops ./count_ops
# Under ASan, which the optimized library was built without.
# shellcheck disable=SC2046
c++ -std=c++17 -fsanitize=address print_text.cpp $(pkg-config --cflags --libs profwire-formats) -o print_text
prints_text ./print_text
# shellcheck disable=SC2046
c++ -std=c++17 as_with_protoc.cpp $(pkg-config --cflags --libs profwire-compat) -o as_with_protoc
prints_text ./as_with_protoc
# shellcheck disable=SC2046
cc -std=c99 -Wl,--no-as-needed record.c $(pkg-config --cflags --libs profwire-c) -o record
records_from_c ./record
unset PKG_CONFIG_PATH

echo 'CMake, after the installed tree has moved'
mv staged moved
tool=$work/moved/bin/profwire
package=$work/moved/lib/deeper/cmake/profwire
cmake_build cmake installed -DWAY=package -Dprofwire_DIR="$package"
counts_ops installed/count_ops
quietly cmake --build installed --target print_text as_with_protoc like_litert
prints_text installed/print_text
prints_text installed/as_with_protoc
prints_text installed/like_litert/like_litert
# With C++ enabled, CMake would take its driver at any sign of C++ in a library.
for languages in C 'C;CXX'; do
  cmake_build cmake_c installed_c -DWAY=package -Dprofwire_DIR="$package" -DLANGUAGES="$languages"
  records_from_c installed_c/record
done

echo 'find_package with versions, ranges and components'
find_with() { rm -rf found && cmake -S cmake_find -B found -Dprofwire_DIR="$package" -DREQUEST="$1"; }
for request in '' 1 1.1 "$version EXACT" "1.0...$version" "$version...<9" 'COMPONENTS profwire formats compat c'; do
  quietly find_with "$request"
done
for request in 9 '1.0 EXACT' 1.0...1.0.9 "1.0...<$version" 8...9; do
  fails_with 'considered but not accepted' find_with "$request"
done
fails_with 'no component nonsense' find_with 'COMPONENTS c nonsense'
quietly find_with 'COMPONENTS c OPTIONAL_COMPONENTS nonsense'
grep -qx 'found: c TRUE, nonsense FALSE' log

echo 'the libraries without the tool'
quietly meson configure source/build -Dtool=false
quietly meson install -C source/build
if grep -q src/tool source/build/build.ninja; then fail 'The tool is still built'; fi
[ "$(diff -rq moved staged)" = 'Only in moved: bin' ] || fail "$(diff -rq moved staged)"
fails_with 'need the tool' meson setup tests_only source -Dtool=false -Dtests=enabled
