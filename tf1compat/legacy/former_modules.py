"""Our own modules under the names that earlier releases gave them, since users' pickles and Keras files hold those.

A module that a release could have named in a file gets a row here when it moves. tests/released/ has the names.
"""

import pkgutil
from types import ModuleType
from typing import Any

from tf1compat.legacy.removed_modules import RemovedModuleFinder
from tf1compat.legacy.table import Table

_LEGACY = "tf1compat.legacy"


def _in_contrib(former: str, present: str, modules: str, **renamed: str) -> dict[str, tuple[str, ...]]:
    """Rows for the modules of a package that moved. One that was split has several new names, parted by spaces."""
    package = f"{_LEGACY}.contrib.{present}".rstrip(".")
    return {
        f"{_LEGACY}.contrib.{former}.{old}": tuple(f"{package}.{each}" for each in new.split())
        for old, new in ({name: name for name in modules.split()} | renamed).items()
    }


_TABLE = Table(
    modules={
        f"{_LEGACY}.contrib.cudnn_rnn": (f"{_LEGACY}.contrib.cudnn.cells",),
        f"{_LEGACY}.tensor_class": (f"{_LEGACY}.core.tensor_class",),
        f"{_LEGACY}.v2_signatures": (f"{_LEGACY}.views:tensorflow.compat.v2",),
        "tf1compat.watch.logs.plotting": ("tf1compat.logs.plotting",),
        **_in_contrib(
            "fitting.learn",
            "learn",
            "canned datasets estimator experiment monitors run_config text vocabulary wide_and_deep",
            feeding="array_inputs",
            inputs="learn_io",
            keys="constants",
            specs="metric_spec model_fn",
        ),
        **_in_contrib(
            "fitting.opt",
            "opt",
            "adam external sign_decay weight_decay wrappers",
            plumbing="update_ops",
            scaled="lars reg_adagrad",
            signs="addsign_powersign",
        ),
        **_in_contrib(
            "fitting.training",
            "training",
            "bucketing hparam_proto hparams sampling",
            assignments="hparam_parser",
            placement="device_setter",
        ),
        **_in_contrib(
            "moved", "", "data distribute feature_column image lookup nn predictor tfprof", kmeans="factorization"
        ),
        **_in_contrib("moved.distributions", "distributions", "discrete", normal="multivariate_normal"),
        **_in_contrib("moved.eager", "eager", "metrics networks", state="saver checks iterator"),
        **_in_contrib("sequences", "", "crf"),
        **_in_contrib("sequences.rnn", "", "", cudnn="cudnn_rnn"),
        **_in_contrib(
            "sequences.rnn",
            "rnn",
            "block_gru block_lstm fused linear lstm_variants wrappers",
            convolutional="conv_lstm",
            frequency="time_freq_lstm",
            grid="grid_lstm",
            independent="indrnn",
            minimal="minimal_rnn cfn sru base",
            normalized="normalized_lstm",
            parts="gates attention base layer_norm sharding",
            projections="projection_wrappers",
            searched="ugrnn nas",
            stacked="bidirectional",
            turing="ntm",
        ),
        **_in_contrib(
            "sequences.seq2seq",
            "seq2seq",
            "attention_wrapper basic_decoder decoder helpers loss sampling training_helpers",
            beam_paths="beam_search_ops",
            beam_search="beam_search_decoder",
            beam_step="beam_search_step",
            mechanisms="attention_mechanisms",
            monotonic="monotonic_attention",
            scores="attention_scores",
        ),
        **_in_contrib("sequences.unrolled", "legacy_seq2seq", "decoders losses models"),
        **_in_contrib(
            "slim.columns",
            "layers.feature_column",
            "base crossed numeric parsing sparse",
            embedded="embedding",
            layers="input_layers",
        ),
        **_in_contrib("slim", "layers", "crosses embeddings", targets="target_column"),
        **_in_contrib(
            "slim.framework",
            "framework",
            "checkpoints tensors",
            assignment="variables",
            graphs="graph_util",
            python_calls="script_ops experimental prettyprint_ops",
        ),
    }
)


def _is_former(name: str) -> bool:
    """Also true of the packages that held such a module."""
    return name.startswith("tf1compat.") and any(f"{module}.".startswith(f"{name}.") for module in _TABLE.modules)


def _forward_names(module: ModuleType) -> None:
    sources = list(map(pkgutil.resolve_name, _TABLE.modules.get(module.__name__, ())))

    def find(name: str) -> Any:
        for source in sources:
            if not name.startswith("__") and hasattr(source, name):
                return getattr(source, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module).update(__getattr__=find, __path__=[])


FINDER = RemovedModuleFinder(_is_former, _forward_names)
