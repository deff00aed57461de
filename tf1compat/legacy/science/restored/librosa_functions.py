"""librosa's old resampling filter, which the resampy package still has."""

import functools
import importlib.util
from typing import Any

from tf1compat.legacy.differences import science
from tf1compat.legacy.science.adapters import Function


def _filter(given: str | None) -> dict[str, str]:
    if given or importlib.util.find_spec("resampy"):
        return {"res_type": given or "kaiser_best"}
    science.RESAMPLING.tell()
    return {}


def resampling(resample: Function) -> Function:
    @functools.wraps(resample)
    def call(y: Any, orig_sr: float, target_sr: float, res_type: str | None = None, **options: Any) -> Any:
        chosen = {} if orig_sr == target_sr else _filter(res_type)
        return resample(y, orig_sr=orig_sr, target_sr=target_sr, **chosen, **options)

    return call


def loading(load: Function) -> Function:
    @functools.wraps(load)
    def call(path: Any, sr: Any = 22050, *arguments: Any, res_type: str | None = None, **options: Any) -> Any:
        import librosa

        signal, rate = load(path, None, *arguments, **options)
        if sr is None or sr == rate:
            return signal, rate
        return librosa.resample(signal, orig_sr=rate, target_sr=sr, **_filter(res_type)), sr

    return call
