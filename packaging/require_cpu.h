/* Given no CPU, a compiler for bare-metal Arm builds ARMv4T code. That links into firmware for a
 * Cortex-M with no warning, and faults when it is called. So the builds put this before the
 * recorder's source. CMake and Meson do not if the parent's flags show that it means such a CPU. */
#if defined(__ARM_ARCH_4T__) && !defined(__linux__)
#error "profwire-c got no -mcpu: give it in the toolchain or cross file, or see docs/installing.md"
#endif
