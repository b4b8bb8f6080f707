/* CMake and Meson put this before the recorder's source when they see no flag that names a CPU.
 * Given none, a compiler for bare-metal Arm builds for the ARM7. That code links into firmware for
 * a Cortex-M with no warning, and faults when it is called. */
#if defined(__ARM_ARCH_4T__) && !defined(__linux__)
#error "profwire-c got no -mcpu: give the CPU's flags in the toolchain file or the cross file"
#endif
