name: profwire
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
