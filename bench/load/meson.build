load_programs = [executable('with_profwire', 'main.cpp', 'with_profwire.cpp', dependencies: bench_dep)]
foreach name : ['libprotobuf', 'upb']
  if name in generated_deps
    load_programs += executable('with_' + name, 'main.cpp', 'with_' + name + '.cpp',
      cpp_args: '-isystem' + codec_build_dir,
      dependencies: [bench_dep, generated_deps[name]],
    )
  endif
endforeach
alias_target('load_programs', load_programs)
