foreach engine : engines
  conformance_testee = executable('testee' + engine['suffix'], 'testee.cpp',
    dependencies: [profwire_dep, engine['dep']],
    # It is one very large message, and its speed does not matter.
    override_options: 'optimization=0',
    kwargs: test_program,
  )

  test('conformance testee' + engine['suffix'], find_program('testee_test.sh'),
    args: conformance_testee,
    suite: 'slow',
  )
  test('conformance' + engine['suffix'], find_program('run.sh'),
    args: [get_option('conformance_runner'), conformance_testee],
    suite: 'slow',
    kwargs: test_run,
  )
endforeach
