"""Where the names of `tf.contrib.learn` are."""

from tf1compat.legacy.mnist.names import DOWNLOAD, LOADER
from tf1compat.legacy.table import V1, Table, each, modules_in, now_in, shortcuts, submodules

_OURS = "tf1compat.legacy.contrib.learn"
_LEARN = "tensorflow.contrib.learn"
_PRIVATE = f"{_LEARN}.python.learn"
_ESTIMATORS = f"{_PRIVATE}.estimators"
_PREPROCESSING = f"{_PRIVATE}.preprocessing"

# Listed by name, so that a script that wants only ModeKeys does not load Estimator.
_PUBLIC = (
    now_in(f"{_OURS}.array_inputs", "infer_real_valued_columns_from_input infer_real_valued_columns_from_input_fn")
    | now_in(
        f"{_OURS}.canned",
        """DNNClassifier DNNLinearCombinedClassifier DNNLinearCombinedRegressor DNNRegressor LinearClassifier
        LinearRegressor""",
    )
    | now_in(f"{_OURS}.constants", "ModeKeys PredictionKey ProblemType TaskType")
    | now_in(f"{_OURS}.estimator", "Estimator NotFittedError SKCompat")
    | now_in(f"{_OURS}.experiment", "Experiment")
    | now_in(f"{_OURS}.metric_spec", "MetricSpec")
    | now_in(f"{_OURS}.model_fn", "ModelFnOps")
    | now_in(f"{_OURS}.run_config", "RunConfig")
    | now_in(f"{V1}.train", "NanLossDuringTrainingError")
)
_IO = {"io": f"{_PRIVATE}.learn_io"}

TABLE = Table(
    modules={
        **each("constants prediction_key", modules_in(_OURS, "constants"), _ESTIMATORS),
        **each("dnn dnn_linear_combined linear", modules_in(_OURS, "canned"), _ESTIMATORS),
        f"{_ESTIMATORS}.estimator": modules_in(_OURS, "estimator array_inputs"),
        f"{_ESTIMATORS}.run_config": modules_in(_OURS, "run_config constants"),
        **each("estimators.model_fn metric_spec", modules_in(_OURS, "model_fn metric_spec constants"), _PRIVATE),
        **each("experiment learn_runner", modules_in(_OURS, "experiment"), _PRIVATE),
        **each("learn_io learn_io.numpy_io learn_io.pandas_io", modules_in(_OURS, "learn_io"), _PRIVATE),
        f"{_PRIVATE}.monitors": modules_in(_OURS, "monitors"),
        f"{_PRIVATE}.datasets": modules_in(_OURS, "datasets"),
        f"{_PRIVATE}.datasets.base": (f"{_OURS}.datasets", DOWNLOAD),
        f"{_PRIVATE}.datasets.mnist": LOADER,
        **each("preprocessing preprocessing.text", modules_in(_OURS, "text vocabulary"), _PRIVATE),
        **each("categorical categorical_vocabulary", modules_in(_OURS, "vocabulary"), _PREPROCESSING),
    },
    moved={_LEARN: _PUBLIC, _PRIVATE: _PUBLIC, _ESTIMATORS: _PUBLIC},
    aliases=shortcuts(
        {_LEARN: submodules(_PRIVATE, "datasets learn_runner monitors preprocessing") | _IO, _PRIVATE: _IO}
    ),
)
