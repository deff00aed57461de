"""What is patched for activation, the script runner and source probes."""

PATCHES: dict[str, str] = {
    # Activation
    "builtins:__import__": "import statements in legacy code get the 1.15 API",
    "importlib:__import__": "the same, by another spelling",
    "importlib:import_module": "the same, by another spelling",
    "multiprocessing.spawn:get_preparation_data": "spawned children activate before they import the script",
    "tensorflow.python.util.deprecation:_PRINT_DEPRECATION_WARNINGS": "the whole 1.15 API counts as deprecated",
    "tensorflow.compat.v1:Variable": "resource variables are instances of it",
    "tensorflow.python.framework.tensor_shape:Dimension.__init__": "a size may be a whole float",
    "tensorflow.python.util.numpy_compat:np_asarray": "a fed list may mix numbers with one-element arrays",
    "tensorflow.core.example.feature_pb2:Int64List.__init__": "its values may be True and False",
    "tensorflow.core.protobuf.config_pb2:ConfigProto.__init__": "so may its device counts",
    "tensorflow.python.saved_model.revived_types:deserialize": "tf-keras loads late, and a SavedModel needs its types",
    "tensorflow.compat.v2.__internal__.tf2:enabled": "tf-keras loads late, and must pick the classes that it did early",
    # The script runner
    "sys:excepthook": "an uncaught error is shown without our frames",
    "tensorflow.python.framework.errors_impl:OpError.__str__": "so is the stack that built a failing op",
    # Watching
    "tensorflow.python.training.server_lib:Server.__init__": "each task of a cluster gets a log folder of its own",
    "multiprocessing.spawn:prepare": "a spawned child's copy of the script gets probes",
    "tensorflow.python.autograph.pyct.parser:parse_entity": "AutoGraph rereads source, which has no probes",
    "tensorflow.python.framework.ops:Operation._outputs": "users of the graph editor read it on the ops that they copy",
}
