"""Where the names of `tf.contrib.opt` are."""

from tf1compat.legacy.table import Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.opt"
_OPT = "tensorflow.contrib.opt"
_PRIVATE = f"{_OPT}.python.training"

TABLE = Table(
    modules={
        _OPT: modules_in(_OURS, "adam weight_decay wrappers addsign_powersign lars reg_adagrad"),
        **each(
            "adam_gs_optimizer adamax lazy_adam_gs_optimizer lazy_adam_optimizer nadam_optimizer",
            modules_in(_OURS, "adam"),
            _PRIVATE,
        ),
        **each("addsign powersign", modules_in(_OURS, "addsign_powersign"), _PRIVATE),
        f"{_PRIVATE}.external_optimizer": modules_in(_OURS, "external"),
        **each("lars_optimizer reg_adagrad_optimizer", modules_in(_OURS, "lars reg_adagrad"), _PRIVATE),
        **each(
            "moving_average_optimizer multitask_optimizer_wrapper variable_clipping_optimizer",
            modules_in(_OURS, "wrappers"),
            _PRIVATE,
        ),
        f"{_PRIVATE}.sign_decay": modules_in(_OURS, "sign_decay"),
        f"{_PRIVATE}.weight_decay_optimizers": modules_in(_OURS, "weight_decay"),
    },
    # Listed by name, so that the other optimizers do not load SciPy.
    moved={_OPT: now_in(f"{_OURS}.external", "ExternalOptimizerInterface ScipyOptimizerInterface")},
)
