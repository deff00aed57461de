"""The names and parameters that TensorFlow had before 1.15. Each table holds for the releases that it names."""

from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import V1, Table, each, now_in

_CELLS, _DISTRIBUTIONS, _FLAGS, _FUNCTIONS = (
    f"{__package__}.{name}" for name in ("cells", "distributions", "flags", "functions")
)
_RNN, _RNN_OPS = "tensorflow.contrib.rnn", "tensorflow.contrib.rnn.python.ops"
_SEQ2SEQ = "tensorflow.contrib.legacy_seq2seq"
_CELL_IMPL = "tensorflow.python.ops.rnn_cell_impl"

_STATIC_RNNS = now_in(
    f"{V1}.nn",
    bidirectional_rnn="static_bidirectional_rnn",
    rnn="static_rnn",
    state_saving_rnn="static_state_saving_rnn",
)
_MATRIX_OPS = """cholesky cholesky_solve fft fft2d ifft ifft2d matrix_band_part matrix_determinant matrix_diag
    matrix_diag_part matrix_inverse matrix_set_diag matrix_solve matrix_transpose matrix_triangular_solve
    self_adjoint_eig svd"""
_INNER_MODULES = "array_ops clip_ops control_flow_ops embedding_ops init_ops math_ops nn_ops random_ops"

_BEFORE_0_12 = Table(
    releases="<0.12",
    modules={"tensorflow.models": (), "tensorflow.models.rnn": ()},
    aliases={
        **{f"tensorflow.{name}": f"tensorflow.python.ops.{name}" for name in _INNER_MODULES.split()},
        **{f"tensorflow.python.{name}": f"tensorflow.python.ops.{name}" for name in _INNER_MODULES.split()},
        **{f"tensorflow.models.rnn.{name}": f"tensorflow.python.ops.{name}" for name in ("rnn", "rnn_cell")},
        "tensorflow.models.rnn.seq2seq": _SEQ2SEQ,
        "tensorflow.python.ops.constant_op": "tensorflow.python.framework.constant_op",
    },
    moved={
        "tensorflow": {f"batch_{name}": f"{V1}:{name}" for name in _MATRIX_OPS.split()}
        | now_in(V1, inv="reciprocal", list_diff="setdiff1d", listdiff="setdiff1d"),
        "tensorflow.image": now_in(f"{V1}.image", per_image_whitening="per_image_standardization"),
        **each("tensorflow.nn.rnn_cell tensorflow.python.ops.rnn_cell", now_in(_CELLS, linear="_linear")),
    },
    adapted={"tensorflow.image": now_in(_FUNCTIONS, resize_images="taking_two_sizes")},
)

_SUMMARIES = "audio_summary histogram_summary image_summary merge_all_summaries merge_summary scalar_summary"
_STATELESS = "BasicLSTMCell BasicRNNCell DropoutWrapper GRUCell LSTMCell MultiRNNCell RNNCell"
_WRAPPERS = now_in(_CELLS, "EmbeddingWrapper InputProjectionWrapper OutputProjectionWrapper")
_CELL_MODULE = now_in(_CELLS, f"{_STATELESS} _linear") | _WRAPPERS
_LOSSES = """absolute_difference compute_weighted_loss log_loss mean_squared_error sigmoid_cross_entropy
    softmax_cross_entropy sparse_softmax_cross_entropy"""
_RNN_SCOPES = {
    "bidirectional_dynamic_rnn": OldSignature(defaults={"scope": "BiRNN"}),
    "bidirectional_rnn": OldSignature(defaults={"scope": "BiRNN"}),
    **each("dynamic_rnn rnn", OldSignature(defaults={"scope": "RNN"})),
}

_BEFORE_1_0 = Table(
    releases="<1.0",
    aliases={
        **each("tensorflow.nn.seq2seq tensorflow.python.ops.seq2seq", _SEQ2SEQ),
        f"{_RNN}.rnn_cell": "tensorflow.nn.rnn_cell",
        **{f"tensorflow.nn.{name}": f"tensorflow.python.ops.{name}" for name in _INNER_MODULES.split()},
    },
    moved={
        "tensorflow": {
            **now_in(V1, complex_abs="abs", concat_v2="concat", mul="multiply", neg="negative", sub="subtract"),
            **now_in(V1, pack="stack", unpack="unstack"),
            **now_in(".ops.logging_ops", _SUMMARIES),
            **now_in(_FUNCTIONS, "batch_matmul div floordiv mod ones_initializer select sparse_split split_v"),
            **now_in(_FUNCTIONS, "zeros_initializer"),
        },
        "tensorflow.nn": _STATIC_RNNS,
        "tensorflow.nn.rnn_cell": _CELL_MODULE,
        "tensorflow.python.ops.array_ops": now_in(V1, pack="stack", unpack="unstack"),
        "tensorflow.python.ops.init_ops": now_in(_FUNCTIONS, "ones_initializer zeros_initializer"),
        "tensorflow.python.ops.math_ops": now_in(V1, mul="multiply", neg="negative", sub="subtract")
        | now_in(_FUNCTIONS, "batch_matmul select"),
        "tensorflow.python.ops.rnn": _STATIC_RNNS,
        "tensorflow.python.ops.rnn_cell": _CELL_MODULE,
        "tensorflow.train": now_in(f"{V1}.summary", SummaryWriter="FileWriter", SummaryWriterCache="FileWriterCache"),
    },
    signatures={
        "tensorflow": {"convert_to_tensor": OldSignature(renamed={"as_ref": None})},
        "tensorflow.contrib.losses": each(_LOSSES, OldSignature(renamed={"weight": "weights", "targets": "labels"})),
        "tensorflow.nn": _RNN_SCOPES,
        "tensorflow.python.ops.rnn": _RNN_SCOPES,
    },
    adapted={
        **dict.fromkeys(
            ("tensorflow", "tensorflow.python.ops.array_ops"),
            now_in(_FUNCTIONS, concat="with_axis_first", reverse="taking_a_mask", split="with_value_last"),
        ),
        "tensorflow.nn": {
            **each("nce_loss sampled_softmax_loss", f"{_FUNCTIONS}:with_inputs_before_labels"),
            **each(
                "sigmoid_cross_entropy_with_logits softmax_cross_entropy_with_logits "
                "sparse_softmax_cross_entropy_with_logits",
                f"{_FUNCTIONS}:with_logits_first",
            ),
            **now_in(_FUNCTIONS, log_poisson_loss="with_log_input_first"),
        },
        "tensorflow.python.ops.nn_ops": each(
            "softmax_cross_entropy_with_logits sparse_softmax_cross_entropy_with_logits",
            f"{_FUNCTIONS}:with_logits_first",
        ),
    },
)

_RENAMED_DISTRIBUTIONS = (
    "Bernoulli Beta Categorical Dirichlet Exponential Gamma MultivariateNormalDiag Normal StudentT Uniform"
)
_DECODERS = """attention_decoder_fn_inference attention_decoder_fn_train dynamic_rnn_decoder prepare_attention
    simple_decoder_fn_inference simple_decoder_fn_train"""
_BEFORE_1_1 = Table(
    releases="<1.1",
    moved={
        "tensorflow.contrib.distributions": now_in(
            _DISTRIBUTIONS, f"{_RENAMED_DISTRIBUTIONS} MultivariateNormalCholesky MultivariateNormalFull"
        ),
        "tensorflow.contrib.seq2seq": now_in(f"{__package__}.decoders", _DECODERS),
    },
    adapted={
        **each("tensorflow tensorflow.python.ops.variable_scope", now_in(_FUNCTIONS, variable_scope="ending_reuse")),
        # NumPy of that time took an array of one number as an index, as many copies of the MNIST loader need.
        "numpy:ndarray": now_in("tf1compat.legacy.science.restored.numpy_arrays", __index__="of_one_element"),
    },
)

_BEFORE_1_2 = Table(
    releases="<1.2",
    aliases={f"{_RNN}.core_rnn_cell": f"{_RNN_OPS}.core_rnn_cell", f"{_RNN_OPS}.core_rnn": "tensorflow.nn"},
    modules={f"{_RNN_OPS}.core_rnn_cell_impl": ("tensorflow.python.ops.rnn_cell_impl",)},
    moved={
        **each(f"{_RNN_OPS}.core_rnn_cell {_RNN_OPS}.core_rnn_cell_impl", _CELL_MODULE),
        _RNN: now_in(_CELLS, _STATELESS) | _WRAPPERS,
        "tensorflow.contrib.distributions": now_in(f"{V1}.distributions", kl="kl_divergence"),
        _CELL_IMPL: now_in(_CELLS, _RNNCell="RNNCell") | now_in(_FUNCTIONS, "_state_size_with_prefix"),
    },
    signatures={
        "tensorflow": {"cond": OldSignature(newer=("strict",)), "case": OldSignature(newer=("strict",))},
        "tensorflow.nn": {
            "conv3d_transpose": OldSignature(newer=("data_format",)),
            "ctc_loss": OldSignature(newer=("ignore_longer_outputs_than_inputs",)),
        },
    },
    adapted={
        _SEQ2SEQ: each(
            "model_with_buckets sequence_loss sequence_loss_by_example", f"{_FUNCTIONS}:with_positional_loss"
        ),
        "tensorflow.contrib.seq2seq": now_in(_FUNCTIONS, dynamic_decode="without_lengths"),
        _RNN: now_in(_FUNCTIONS, AttentionCellWrapper="with_joined_state"),
    },
)

_FLAG_MODULES = "tensorflow.app.flags tensorflow.flags tensorflow.python.platform.flags"
_BEFORE_1_5 = Table(
    releases="<1.5",
    modules=each(_FLAG_MODULES, (_FLAGS,)),
    moved={
        **each("tensorflow.app tensorflow.python.platform.app", now_in(_FLAGS, "run")),
        _CELL_IMPL: now_in("tf1compat.legacy.contrib.rnn.linear", "_Linear _linear"),
    },
)

_BEFORE_1_7 = Table(
    releases="<1.7",
    moved={
        "tensorflow.contrib.data": now_in(
            f"{V1}.data", "Dataset FixedLengthRecordDataset Iterator TFRecordDataset TextLineDataset"
        ),
        "tensorflow.python.eager.context": now_in(_FUNCTIONS, "in_graph_mode")
        | now_in(V1, in_eager_mode="executing_eagerly"),
    },
)

_BEFORE_1_10 = Table(
    releases="<1.10",
    moved={
        _CELL_IMPL: now_in(_FUNCTIONS, "_like_rnncell"),
        "tensorflow": now_in(
            _FUNCTIONS, variance_scaling_initializer="VarianceScaling", glorot_normal_initializer="GlorotNormal"
        ),
        "tensorflow.contrib.framework": now_in(V1, "broadcast_to"),
        "tensorflow.initializers": now_in(_FUNCTIONS, variance_scaling="VarianceScaling"),
    },
)

_BEFORE_1_14 = Table(
    releases="<1.14",
    aliases={"tensorflow.contrib.lite": "tensorflow.lite"},
    moved={"tensorflow.contrib.framework": now_in(V1, "CriticalSection")},
    adapted={"tensorflow": now_in(_FUNCTIONS, matmul="of_two_matrices")},
)

_BEFORE_1_15 = Table(
    releases="<1.15",
    adapted=each("tensorflow tensorflow.random", now_in(_FUNCTIONS, set_random_seed="telling_of_draws")),
)

# A later table wins, so the oldest come last.
TABLES = [
    _BEFORE_1_15,
    _BEFORE_1_14,
    Table(releases="<1.12", aliases={"tensorflow.contrib.linalg": "tensorflow.linalg"}),
    *(_BEFORE_1_10, _BEFORE_1_7, _BEFORE_1_5, _BEFORE_1_2, _BEFORE_1_1),
    *(_BEFORE_1_0, _BEFORE_0_12),
]

# The old names of the distributions' parameters.
DISTRIBUTION_KEYWORDS = {
    **each("Bernoulli Categorical", {"p": "probs"}),
    "Beta": {"a": "concentration1", "b": "concentration0"},
    "Dirichlet": {"alpha": "concentration"},
    "Exponential": {"lam": "rate"},
    "Gamma": {"alpha": "concentration", "beta": "rate"},
    "MultivariateNormalDiag": {"mu": "loc", "diag_stdev": "scale_diag"},
    "MultivariateNormalCholesky": {"mu": "loc", "chol": "scale_tril"},
    "MultivariateNormalFull": {"mu": "loc", "sigma": "covariance_matrix"},
    **each("Normal StudentT", {"mu": "loc", "sigma": "scale"}),
    "Uniform": {"a": "low", "b": "high"},
}
# A function -> the releases that took some keywords which 1.15 refuses, and those keywords.
KEYWORDS = {
    "tensorflow.SparseTensor": ("<1.0", "shape"),
    "tensorflow.concat": ("<1.0", "concat_dim"),
    "tensorflow.nn.sigmoid_cross_entropy_with_logits": ("<1.0", "targets"),
    "tensorflow.reverse": ("<1.0", "dims"),
    "tensorflow.split": ("<1.0", "num_split split_dim"),
    **each(_LOSSES, ("<1.0", "targets weight"), "tensorflow.contrib.losses"),
    **each("BasicLSTMCell BasicRNNCell GRUCell LSTMCell", ("<1.0", "input_size"), "tensorflow.nn.rnn_cell"),
    **each("BasicLSTMCell BasicRNNCell GRUCell LSTMCell", ("<1.2", "input_size"), _RNN),
    **{
        f"tensorflow.contrib.distributions.{name}": ("<1.1", " ".join(old))
        for name, old in DISTRIBUTION_KEYWORDS.items()
    },
}
