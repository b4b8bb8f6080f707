# Each name is a .proto file here, and a header in include/profwire/schemas.
schema_names = [
  'benchmark_result',
  'model_runtime_info',
  'prof_dag',
  'tf_example',
  'tflite_profiling',
  'tfprof_log',
  'tfprof_log_legacy',
  'tfprof_output',
]

# Imports are relative to this folder.
schema_dir = meson.current_source_dir()
schema_files = files(
  'tf/attr_value.proto',
  'tf/resource_handle.proto',
  'tf/step_stats.proto',
  'tf/tensor.proto',
  'tf/tensor_shape.proto',
  'tf/types.proto',
)
foreach name : schema_names
  schema_files += files(name + '.proto')
endforeach
