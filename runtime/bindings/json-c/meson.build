# json-c from its source, for targets that have none installed. Nothing is downloaded here.
json_c_folder = meson.project_source_root() / get_option('json_c_source')
has_json_c_source = import('fs').is_file(json_c_folder / 'json_tokener.c')
if not has_json_c_source
  subdir_done()
endif

json_c_sources = files('numbers.c')
foreach name : [
  'arraylist',
  'debug',
  'json_c_version',
  'json_object',
  'json_object_iterator',
  'json_tokener',
  'json_util',
  'linkhash',
  'printbuf',
  'random_seed',
  'strerror_override',
]
  json_c_sources += files(json_c_folder / name + '.c')
endforeach

configure_file(
  input: json_c_folder / 'json.h.cmakein',
  output: 'json.h',
  configuration: {'JSON_H_JSON_POINTER': '', 'JSON_H_JSON_PATCH': ''},
)
json_c_include_args = [
  '-I' + meson.current_source_dir(),
  '-I' + meson.current_build_dir(),
  '-isystem' + json_c_folder,
]
json_c_args = ['-D_GNU_SOURCE', '-w']
