# Users' programs and a user's log, as of release 1.0. They are never edited.
desktop = executable('desktop_client', 'desktop.cpp', dependencies: profwire_formats_dep, kwargs: test_program)
firmware = executable('firmware_client', 'firmware.cpp', dependencies: profwire_dep, kwargs: test_program)

test('clients', find_program('run.sh'), args: [profwire_exe, desktop, firmware], kwargs: test_run)
test('fuzz client',
  executable('fuzz_client', 'fuzz_harness.cpp', dependencies: profwire_dep, kwargs: test_program),
  kwargs: test_run,
)
