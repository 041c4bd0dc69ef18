# troupe.wasm, from the same sources as the library. Meson has one compiler for each language, so
# clang is called as a plain program.
fs = import('fs')
troupe_js = files('troupe.js')
clang = find_program('clang', required: wasm_option)
has_wasm = false
if not clang.found()
  subdir_done()
endif

wasm_link_args = [
  '--target=wasm32-wasi',
  '-mexec-model=reactor',
  '-Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=2097152',
]
probe = run_command(
  clang,
  wasm_link_args,
  files('probe.c'),
  ['-o', meson.current_build_dir() / 'probe.wasm'],
  check: false,
)
has_wasm = wasm_option.require(
  probe.returncode() == 0,
  error_message: 'clang cannot link for wasm32-wasi:\n' + probe.stderr(),
).require(
  has_json_c_source,
  error_message: 'the source of json-c is missing; run runtime/bindings/json-c/fetch',
).allowed()
if not has_wasm
  subdir_done()
endif

ccache = find_program('ccache', required: false)
# Sanitizers cannot look into it, so their builds get it the quickest way.
wasm_optimization = get_option('b_sanitize') == 'none' ? '-O2' : '-O0'
wasm_compile = [
  ccache.found() ? ccache : [],
  [clang, '--target=wasm32-wasi', '-std=c11', wasm_optimization, '-DNDEBUG', '-fvisibility=hidden'],
  ['-ffp-contract=off', '-fno-math-errno', runtime_version_arg, module_args, json_c_include_args],
  '-I' + meson.project_source_root() / 'runtime/include',
  '-I' + meson.project_source_root() / 'runtime/src',
  ['-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
]
wasm_objects = []
foreach part : [
  {
    'sources': runtime_sources + files('glue.c', 'heap.c'),
    'args': get_option('werror') ? '-Werror' : [],
  },
  {'sources': json_c_sources, 'args': json_c_args},
]
  foreach source : part['sources']
    name = '-'.join([fs.name(fs.parent(fs.parent(source))), fs.name(fs.parent(source)), fs.stem(source)])
    wasm_objects += custom_target(
      input: source,
      output: name + '.o',
      depfile: name + '.d',
      command: [wasm_compile, part['args']],
    )
  endforeach
endforeach

troupe_wasm = custom_target(
  input: wasm_objects,
  output: 'troupe.wasm',
  command: [clang, wasm_link_args, '@INPUT@', '-o', '@OUTPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'troupe/js',
  install_mode: 'rw-r--r--',
)

# This folder of the build is then a whole npm package.
js_package = [troupe_wasm]
foreach name : ['NOTICES.txt', 'package.json', 'troupe.d.ts', 'troupe.js']
  js_package += fs.copyfile(name, install: true, install_dir: get_option('datadir') / 'troupe/js')
endforeach
