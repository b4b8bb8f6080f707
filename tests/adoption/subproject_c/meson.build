project('client', 'c', default_options: ['c_std=c99', 'buildtype=minsize', 'werror=true'])

recorder = dependency('profwire-c', fallback: 'profwire')

if host_machine.system() == 'none'
  executable('firmware.elf', 'firmware_c/main.c', dependencies: recorder, link_args: [
    '--crt0=minimal',
    '-Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=2M',
    '-Wl,--defsym=__ram=0x80200000,--defsym=__ram_size=2M,--defsym=__stack_size=64K',
  ])
else
  # So that the C++ library shows in the program if the link names it.
  executable('record', 'record.c', dependencies: recorder,
    link_args: '-Wl,--no-as-needed',
  )
endif
