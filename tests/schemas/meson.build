# Other versions differ on some edge cases, and in their reflection API.
with_peer = not is_disabler(peer_dep) and libprotobuf_dep.version().startswith('3.21.')
if not with_peer
  message('The differential tests are skipped: they need libprotobuf 3.21')
  left_out += 'differential'
endif

# By the engine's suffix.
subjects_deps = {}
foreach engine : engines
  subjects_dep = disabler()
  if with_peer
    subjects_dep = declare_dependency(
      dependencies: [test_support_dep, peer_dep, engine['dep']],
      link_with: static_library('subjects' + engine['suffix'], 'subjects.cpp',
        dependencies: [test_support_dep, engine['dep']],
        build_by_default: false,
      ),
    )
  endif
  subjects_deps += {engine['suffix']: subjects_dep}
endforeach

test('schemas',
  executable('schemas_test', 'schemas_test.cpp',
    dependencies: [test_support_dep, profwire_formats_dep, table_engine_dep],
    kwargs: test_program,
  ),
  suite: 'unsanitized',
  kwargs: test_run,
)
