"""The names of `tf.contrib` that are not restored, with what each was and what to use instead."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table, each

_PROBABILITY = "tensorflow-probability, its successor"
_NUMERICS = ("a hook on eager ops", "tf.debugging.enable_check_numerics")
_KERAS_STYLE = "a Keras-style preview of the TensorFlow Addons API"
_SYNTHETIC = ("a maker of toy data", "sklearn.datasets.make_circles")
_FOR_CLUSTERS = ("part of an optimizer for a cluster of workers", "tf.train.SyncReplicasOptimizer")
_FULL_MATRIX = ("an optimizer with a full-matrix preconditioner", f"tf.train.AdagradOptimizer, or {OLD_ENVIRONMENT}")

# The globs leave out `tensorflow.contrib`.
_PARTS_OF_MODULES = {
    "*.DataFrameColumn": ("a column over contrib.learn's data frames", "real_valued_column"),
    "*.gen_sparse_feature_cross_op": ("an op whose kernel is gone", "sparse_feature_cross"),
    "*.gen_variable_ops": ("an op whose kernel is gone", "tf.contrib.framework.zero_initializer"),
    "autograph.?*": ("an internal part of AutoGraph", "tf.autograph"),
    "checkpoint.?*": ("a helper for object-based checkpoints", "tf.train.Checkpoint"),
    **dict.fromkeys(
        (f"cudnn_rnn.python.ops.cudnn_rnn_ops.CudnnParamsFormatConverter{kind}" for kind in ("", "Basic")),
        ("an abstract base for the layouts of a GPU's weights", "its subclass for the kind of cell"),
    ),
    "data.LMDBDataset": ("a reader whose kernel is gone", "the lmdb package with Dataset.from_generator"),
    "distribute.?*": ("part of training on a cluster or a TPU", "tf.distribute"),
    "distributions.?*": ("an Estimator head, or a private part of the probability library", _PROBABILITY),
    "eager.*_checkpoint": ("a checkpoint helper for tfe.Network", "tf.train.Checkpoint"),
    "eager.*[cC]allback*": _NUMERICS,
    "eager.errstate": _NUMERICS,
    "eager.seterr": _NUMERICS,
    "factorization.?*": ("a mixture or factorization model whose kernels are gone", "scikit-learn"),
    "graph_editor.?*": (
        "a part of the graph editor that remaps whole subgraphs",
        f"copy_with_input_replacements or reroute_ts, or {OLD_ENVIRONMENT}",
    ),
    "image.?*": ("a maker of stereograms, or a private part of contrib.image", OLD_ENVIRONMENT),
    "learn.?*": ("part of the forerunner of Estimator", f"tf.estimator and tf.data, or {OLD_ENVIRONMENT}"),
    "learn.*.load_boston": ("a data set of house prices", "tf.keras.datasets.boston_housing"),
    "learn.*.make_dataset": _SYNTHETIC,
    "learn.*.synthetic": _SYNTHETIC,
    "learn.*.text_datasets": ("a loader of DBpedia", "base.load_csv_without_header on its files"),
    "nn.*sampled*": ("a variant of the sampled softmax", "tf.nn.sampled_softmax_loss"),
    **each("*AGN* *agn_* *DropStale* *drop_stale*", _FOR_CLUSTERS, "opt"),
    **each("*ElasticAverage* *elastic_average* *ModelAverage* *model_average*", _FOR_CLUSTERS, "opt"),
    **each("*GGT* *ggt* *Shampoo* *shampoo*", _FULL_MATRIX, "opt"),
    "predictor.from_contrib_estimator": ("a predictor for tf.contrib.learn", "the estimator's predict"),
    "quantize.python.?*": ("a private part of the graph rewriter", "tf.contrib.quantize.create_training_graph"),
    "rnn.python.tools": ("a converter for RNN checkpoints older than 1.2", OLD_ENVIRONMENT),
    "saved_model.*keras*": ("an early way to export Keras models", "Model.save and tf.keras.models.load_model"),
    "seq2seq.python.ops.*.*V2": (_KERAS_STYLE, "the class of the same name without V2"),
    "seq2seq.python.ops.*.BeamSearchDecoderMixin": (_KERAS_STYLE, "tf.contrib.seq2seq.BeamSearchDecoder"),
    "seq2seq.python.ops.decoder.BaseDecoder": (_KERAS_STYLE, "tf.contrib.seq2seq.Decoder"),
    "seq2seq.python.ops.sampler": (_KERAS_STYLE, "the helpers in tf.contrib.seq2seq"),
    "summary.create_db_writer": ("a writer to SQLite", "tf.contrib.summary.create_file_writer"),
    "tfprof.?*": ("part of the profiler's first interface", "tf.profiler"),
    "training.*[sS]equence*": ("part of a queue for truncated backpropagation", "tf.data's window or scan"),
    "util.loader": ("the loader of contrib's compiled kernels", "tf.load_op_library"),
}
_WHOLE_MODULES = {
    "bayesflow": ("a library for Monte Carlo estimates", _PROBABILITY),
    "boosted_trees": ("a gradient boosting library whose kernels are gone", "tensorflow-decision-forests"),
    "cloud": ("a set of readers for Google Cloud whose kernels are gone", "tensorflow-io"),
    "constrained_optimization": ("a library for constrained training", "tensorflow-constrained-optimization"),
    "ffmpeg": ("an audio and video decoder whose kernels are gone", "tf.audio.decode_wav, or tensorflow-io"),
    "input_pipeline": ("a pair of input ops whose kernels are gone", "tf.data"),
    "kernel_methods": ("a library of random Fourier features", "sklearn.kernel_approximation"),
    "labeled_tensor": ("a library of tensors with named axes", OLD_ENVIRONMENT),
    "linear_optimizer": ("the SDCA optimizer", "tf.estimator.experimental.LinearSDCA"),
    "mixed_precision": ("the first loss scaling", "tf.train.experimental.MixedPrecisionLossScaleOptimizer"),
    "optimizer_v2": ("a draft of the Keras optimizers", "the optimizers of tf.train"),
    "periodic_resample": ("an op whose kernel is gone", "tf.depth_to_space"),
    "quantization": ("a list of quantized ops", "tf.quantization and tf.raw_ops"),
    "receptive_field": ("a calculator of receptive fields", "the receptive-field package"),
    "reduce_slice_ops": ("a set of ops whose kernels are gone", "tf.math.segment_sum and its relatives"),
    "solvers": ("a set of iterative linear solvers", "tf.linalg, or scipy.sparse.linalg"),
    "tensor_forest": ("a random forest whose kernels are gone", f"scikit-learn's forests, or {OLD_ENVIRONMENT}"),
    "timeseries": ("a set of forecasting models", _PROBABILITY),
}

TABLE = Table(
    not_restored={f"tensorflow.contrib.{glob}": row for glob, row in (_PARTS_OF_MODULES | _WHOLE_MODULES).items()}
)
