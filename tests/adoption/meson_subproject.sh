# shellcheck shell=sh
# Meson projects that build profwire from source.
# shellcheck disable=SC2154 # the variables of run

echo 'a subproject from a git .wrap, which builds nothing unasked, unoptimized and with warnings as errors'
cp ./*.cpp subproject
cp -R subproject archived
mkdir subproject/subprojects
printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$work/source" >subproject/subprojects/profwire.wrap
# File by file, since some warnings depend on the order in which the headers come.
quietly meson setup subproject/build subproject -Dwerror=true -Dcpp_args=-ffast-math
grep -q -e ' -Werror .*-Wshadow .*src/formats/' subproject/build/compile_commands.json
quietly meson compile -C subproject/build
counts_ops subproject/build/count_ops
has_objects 1 subproject/build
[ "$(meson introspect --tests subproject/build)" = '[]' ]
quietly meson compile -C subproject/build print_text as_with_protoc
prints_text subproject/build/print_text
prints_text subproject/build/as_with_protoc

echo 'a subproject from the archive of meson dist, also for bare metal'
quietly meson dist -C source/build --no-tests
archive=profwire-$version.tar.xz
mkdir -p archived/subprojects/packagefiles
cp "source/build/meson-dist/$archive" archived/subprojects/packagefiles
printf '[wrap-file]\ndirectory = profwire-%s\nsource_filename = %s\n' "$version" "$archive" \
  >archived/subprojects/profwire.wrap
quietly meson setup archived/build archived
quietly meson compile -C archived/build
counts_ops archived/build/count_ops
quietly meson setup archived/arm archived --cross-file cortex-m4.ini
quietly meson compile -C archived/arm
arm-none-eabi-nm -C archived/arm/decode.elf | grep -q 'profwire::detail::skip_value'

echo 'a subproject of a C program'
cp -R record.c firmware_c subproject_c
mkdir subproject_c/subprojects
ln -s "$work/source" subproject_c/subprojects/profwire
quietly meson setup subproject_c/build subproject_c
quietly meson compile -C subproject_c/build
has_objects 2 subproject_c/build
records_from_c subproject_c/build/record

echo 'a subproject of C firmware, with no C++ compiler, and with one that has no flags'
printf "[binaries]\ncpp = 'riscv64-unknown-elf-g++'\n" >with_cpp.ini
for more in '' --cross-file=with_cpp.ini; do
  rm -rf subproject_c/riscv
  quietly meson setup subproject_c/riscv subproject_c --cross-file=riscv.ini $more
  quietly meson compile -C subproject_c/riscv
  runs_on_riscv subproject_c/riscv
  grep -q -e ' -Os .*recorder' subproject_c/riscv/compile_commands.json
  if grep -qi -e -fpic subproject_c/riscv/compile_commands.json; then
    fail 'Firmware got position-independent code'
  fi
done

echo 'the recorder for a cross file that names the CPU only for C++'
printf "[binaries]\nc = 'arm-none-eabi-gcc'\n" >with_c.ini
quietly meson setup archived/both archived --cross-file=cortex-m4.ini --cross-file=with_c.ini
quietly meson compile -C archived/both profwire-c
readelf -A "$(find archived/both -name 'recorder.*.o')" | grep -q 'Tag_CPU_arch: v7E-M'

echo 'a subproject of Arm firmware that gives the recorder no CPU'
printf "[built-in options]\ncpp_args = ['-mthumb']\n" >no_cpu.ini
quietly meson setup archived/no_cpu archived --cross-file=cortex-m4.ini --cross-file=no_cpu.ini
fails_with 'got no -mcpu' meson compile -C archived/no_cpu profwire-c

echo 'a build of its own with no CPU installs the headers and no recorder'
quietly meson setup no_cpu_build source --cross-file=cortex-m4.ini --cross-file=no_cpu.ini --prefix=/
quietly meson install -C no_cpu_build --destdir "$work/no_cpu_root"
[ -f no_cpu_root/include/profwire/firmware.hpp ]
[ -z "$(find no_cpu_root -name '*profwire-c*')" ]

echo 'bare metal by another name, with the CPU only for C'
printf "[built-in options]\nc_args = ['-mcpu=cortex-m3']\n[host_machine]\nsystem = 'bare metal'\n" >renamed.ini
quietly meson setup renamed_build source --cross-file=cortex-m4.ini --cross-file=with_c.ini \
  --cross-file=no_cpu.ini --cross-file=renamed.ini
quietly meson compile -C renamed_build profwire-c
readelf -A "$(find renamed_build -name '*recorder.*.o')" | grep -q 'Tag_CPU_arch_profile: Microcontroller'
