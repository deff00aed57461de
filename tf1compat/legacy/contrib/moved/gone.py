"""The parts of `tf.contrib` that are not restored: pattern -> (what it was, what to use). Data only."""

from tf1compat.legacy.table import OLD_ENVIRONMENT

_PROBABILITY = "tensorflow-probability, its successor"
_NUMERICS = ("a hook on eager ops", "tf.debugging.enable_check_numerics")

GONE = {
    # What is left of modules that are mostly restored.
    "autograph.?*": ("an internal part of AutoGraph", "tf.autograph"),
    "checkpoint.?*": ("a helper for object-based checkpoints", "tf.train.Checkpoint"),
    "data.LMDBDataset": ("a reader whose kernel is gone", "the lmdb package with Dataset.from_generator"),
    "distribute.?*": ("part of training on a cluster or a TPU", "tf.distribute"),
    "distributions.?*": ("part of the probability library", _PROBABILITY),
    "eager.*_checkpoint": ("a checkpoint helper for tfe.Network", "tf.train.Checkpoint"),
    "eager.*[cC]allback*": _NUMERICS,
    "eager.errstate": _NUMERICS,
    "eager.seterr": _NUMERICS,
    "factorization.?*": ("a mixture or factorization model whose kernels are gone", "scikit-learn"),
    "image.?*": ("an image op that core TensorFlow lacks", "scipy.ndimage or scipy.interpolate in tf.py_func"),
    "nn.*sampled*": ("a variant of the sampled softmax", "tf.nn.sampled_softmax_loss"),
    "predictor.from_contrib_estimator": ("a predictor for tf.contrib.learn", "the estimator's predict"),
    "saved_model.*keras*": ("an early way to export Keras models", "Model.save and tf.keras.models.load_model"),
    "summary.create_db_writer": ("a writer to SQLite", "tf.contrib.summary.create_file_writer"),
    "tfprof.?*": ("part of the profiler's first interface", "tf.profiler"),
    "util.loader": ("the loader of contrib's compiled kernels", "tf.load_op_library"),
    # Whole modules.
    "bayesflow": ("a library for Monte Carlo estimates", _PROBABILITY),
    "boosted_trees": ("a gradient boosting library whose kernels are gone", "tensorflow-decision-forests"),
    "cloud": ("a set of readers for Google Cloud whose kernels are gone", "tensorflow-io"),
    "constrained_optimization": ("a library for constrained training", "tensorflow-constrained-optimization"),
    "copy_graph": ("a way to copy ops between graphs", "tf.train.export_meta_graph and import_meta_graph"),
    "ffmpeg": ("an audio and video decoder whose kernels are gone", "tf.audio.decode_wav, or tensorflow-io"),
    "input_pipeline": ("a pair of input ops whose kernels are gone", "tf.data"),
    "integrate": ("a solver of differential equations", f"{_PROBABILITY}, or scipy.integrate"),
    "kernel_methods": ("a library of random Fourier features", "sklearn.kernel_approximation"),
    "labeled_tensor": ("a library of tensors with named axes", OLD_ENVIRONMENT),
    "linear_optimizer": ("the SDCA optimizer", "tf.estimator.experimental.LinearSDCA"),
    "memory_stats": ("a set of memory probes whose kernels are gone", "tf.config.experimental.get_memory_info"),
    "mixed_precision": ("the first loss scaling", "tf.train.experimental.MixedPrecisionLossScaleOptimizer"),
    "model_pruning": ("a pruning library", "tensorflow-model-optimization"),
    "optimizer_v2": ("a draft of the Keras optimizers", "the optimizers of tf.train"),
    "periodic_resample": ("an op whose kernel is gone", "tf.depth_to_space"),
    "quantization": ("a list of quantized ops", "tf.quantization and tf.raw_ops"),
    "quantize": ("a graph rewriter for quantization-aware training", "tensorflow-model-optimization"),
    "receptive_field": ("a calculator of receptive fields", "the receptive-field package"),
    "reduce_slice_ops": ("a set of ops whose kernels are gone", "tf.math.segment_sum and its relatives"),
    "resampler": ("an op whose kernel is gone", "tf.contrib.image.dense_image_warp"),
    "solvers": ("a set of iterative linear solvers", "tf.linalg, or scipy.sparse.linalg"),
    "tensor_forest": ("a random forest whose kernels are gone", f"scikit-learn's forests, or {OLD_ENVIRONMENT}"),
    "timeseries": ("a set of forecasting models", _PROBABILITY),
}
