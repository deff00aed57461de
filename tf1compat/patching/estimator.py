"""What is patched for Estimator."""

PATCHES: dict[str, str] = {
    "tensorflow.python.util.tf_export:ESTIMATOR_API_NAME": "tensorflow-estimator registers its names under it",
    "tensorflow.python.distribute:estimator_training": "tensorflow-estimator imports it",
    "tensorflow.python.tpu:session_support": "TPUEstimator imports it, and needs it only on a TPU",
    "tensorflow.python.tpu:tpu_embedding": "the same",
    "tensorflow.python.tpu:tpu_embedding_gradient": "the same",
}
