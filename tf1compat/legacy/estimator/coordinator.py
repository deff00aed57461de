"""What tensorflow-estimator asks when it is given a distribution strategy. Strategies work on one machine."""

from typing import Any

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.table import OLD_ENVIRONMENT

__all__ = ["init_run_config", "should_run_distribute_coordinator"]


def init_run_config(config: Any, tf_config: dict[str, Any]) -> None:
    """Finishes a RunConfig that names a strategy. `tf_config` is the parsed variable TF_CONFIG."""
    bundled = config._experimental_distribute
    for name in ("train_distribute", "eval_distribute"):
        if strategy := getattr(bundled, name, None):
            if getattr(config, name):
                raise ValueError(f"{name} is given twice: to RunConfig, and in its experimental_distribute.")
            setattr(config, f"_{name}", strategy)
    cluster = tf_config.get("cluster", {})
    # A job called `master` marks the older kind of cluster, which Estimator runs by itself.
    spans_machines = getattr(bundled, "remote_cluster", None) or (cluster and "master" not in cluster)
    if config.train_distribute and spans_machines:
        raise NotRestoredError(
            "A distribution strategy over a cluster needs TensorFlow 1's coordinator for Estimator. tf1compat does not "
            f"restore it. Use the strategy without a cluster, the cluster without a strategy, or {OLD_ENVIRONMENT}."
        )
    config._distribute_coordinator_mode = None
    config._init_distributed_setting_from_environment_var(tf_config)
    config._maybe_overwrite_session_config_for_distributed_training()


def should_run_distribute_coordinator(config: Any) -> bool:
    """Always False: `init_run_config` refuses the settings that would need it."""
    return False
