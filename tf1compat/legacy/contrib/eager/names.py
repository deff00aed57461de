"""Where the names of `tf.contrib.eager` are. Most became part of core TensorFlow."""

from tf1compat.legacy.table import V1, Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.eager"
_EAGER = "tensorflow.contrib.eager"

_IN_CORE = (
    now_in(
        V1,
        "GradientTape TensorSpec custom_gradient enable_eager_execution executing_eagerly function",
        defun="function",
        in_eager_mode="executing_eagerly",
        py_func="py_function",
    )
    | now_in(f"{V1}.train", "Checkpoint")
    | now_in(
        ".eager.backprop",
        "gradients_function",
        implicit_gradients="implicit_grad",
        implicit_value_and_gradients="implicit_val_and_grad",
        value_and_gradients_function="val_and_grad_function",
    )
    | now_in(
        ".eager.context",
        """ASYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN SYNC async_clear_error
        async_wait execution_mode num_gpus set_execution_mode set_server_def""",
    )
    | now_in(".eager.remote", "connect_to_remote_host")
    | now_in(".framework.ops", enable_remote_eager_execution="enable_eager_execution_internal", run="eager_run")
    | now_in(
        ".framework.test_util",
        run_all_tests_in_graph_and_eager_modes="run_all_in_graph_and_eager_modes",
        run_test_in_graph_and_eager_modes="run_in_graph_and_eager_modes",
    )
    | now_in(".ops.resource_variable_ops", Variable="ResourceVariable")
    | now_in(".ops.template", make_template="make_template_internal")
    | now_in(".ops.variable_scope", "EagerVariableStore")
    | now_in(".trackable.autotrackable", Checkpointable="AutoTrackable")
    | now_in("tf1compat.legacy.core.devices", list_devices="experimental_list_devices")
)

TABLE = Table(
    modules={_EAGER: modules_in(_OURS, "networks iterator saver"), f"{_EAGER}.metrics": modules_in(_OURS, "metrics")},
    moved={_EAGER: _IN_CORE},
    aliases=each("datasets network saver tfe", _EAGER, f"{_EAGER}.python")
    | each("metrics metrics_impl", f"{_EAGER}.metrics", f"{_EAGER}.python"),
)
