# Imports are relative to this folder.
schema_dir = meson.current_source_dir()
schema_files = files(
  'benchmark_result.proto',
  'model_runtime_info.proto',
  'prof_dag.proto',
  'tf/attr_value.proto',
  'tf/resource_handle.proto',
  'tf/step_stats.proto',
  'tf/tensor.proto',
  'tf/tensor_shape.proto',
  'tf/types.proto',
  'tflite_profiling.proto',
  'tfprof_log.proto',
  'tfprof_log_legacy.proto',
  'tfprof_output.proto',
)
