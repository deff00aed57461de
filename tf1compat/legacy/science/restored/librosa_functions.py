"""What librosa has removed or changed since 0.6. Its old way of resampling needs the resampy package."""

import functools
import importlib.util
import math
from typing import Any

import numpy as np

from tf1compat.legacy.differences import science
from tf1compat.legacy.science.adapters import Function

# Zero crossings, the window's beta and the roll-off. resampy 0.3 gave these names to other filters.
_KAISER_FILTERS = {
    "kaiser_best": (64, 14.769656459379492, 0.9475937167399596),
    "kaiser_fast": (16, 8.555504641634386, 0.85),
}


def _librosa() -> Any:
    return importlib.import_module("librosa")


def _resampled(
    y: Any,
    orig_sr: float,
    target_sr: float,
    res_type: str | None = None,
    fix: bool = True,
    scale: bool = False,
    **options: Any,
) -> Any:
    if orig_sr == target_sr:
        return y
    kaiser = _KAISER_FILTERS.get(res_type or "kaiser_best")
    if not kaiser or not importlib.util.find_spec("resampy"):
        if kaiser:
            science.RESAMPLING.tell()
        chosen = {} if kaiser else {"res_type": res_type}
        return _librosa().resample(y, orig_sr=orig_sr, target_sr=target_sr, fix=fix, scale=scale, **chosen, **options)
    zeros, beta, rolloff = kaiser
    shape = {"num_zeros": zeros, "precision": 9, "window": functools.partial(np.kaiser, beta=beta), "rolloff": rolloff}
    signal = importlib.import_module("resampy").resample(y, orig_sr, target_sr, filter="sinc_window", **shape)
    ratio = target_sr / orig_sr
    if fix:
        signal = _librosa().util.fix_length(signal, size=math.ceil(y.shape[-1] * ratio), **options)
    return np.ascontiguousarray(signal / math.sqrt(ratio) if scale else signal, y.dtype)


def resampling(_: Function) -> Function:
    return _resampled


def loading(load: Function) -> Function:
    @functools.wraps(load)
    def call(path: Any, sr: Any = 22050, *arguments: Any, res_type: str | None = None, **options: Any) -> Any:
        signal, rate = load(path, None, *arguments, **options)
        return (signal, rate) if sr is None else (_resampled(signal, rate, sr, res_type), sr)

    return call


def mirroring(analyse: Function) -> Function:
    """For a function that hands its other keywords on, and so has no `pad_mode` of its own."""
    return functools.wraps(analyse)(functools.partial(analyse, pad_mode="reflect"))


def normalizing_by_area(function: Function) -> Function:
    """`norm=1` gave each mel band the same area. Today that is spelled "slaney", and 1 means the sum."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if keywords.get("norm") == 1:
            keywords["norm"] = "slaney"
        return function(*arguments, **keywords)

    return call


def rmse(
    y: Any = None,
    S: Any = None,
    frame_length: int = 2048,
    hop_length: int = 512,
    center: bool = True,
    pad_mode: str = "reflect",
) -> Any:
    if (y is None) == (S is None):
        raise ValueError("rmse needs either a signal y or a spectrogram S.")
    if y is None:
        # Today's `rms` scales a spectrogram otherwise.
        return np.sqrt(np.mean(np.abs(S) ** 2, axis=0, keepdims=True))
    mono = np.mean(y, axis=0) if np.ndim(y) > 1 else y
    framing = {"frame_length": frame_length, "hop_length": hop_length, "center": center, "pad_mode": pad_mode}
    return _librosa().feature.rms(y=mono, dtype=mono.dtype, **framing)


def _loud_spans(y: Any, top_db: float, ref: Any, frame_length: int, hop_length: int) -> Any:
    """The first sample and the end of each stretch that is not silent."""
    power = rmse(y, frame_length=frame_length, hop_length=hop_length)[0] ** 2
    is_loud = _librosa().power_to_db(power, ref=ref, top_db=None) > -top_db
    changes = np.flatnonzero(np.diff(is_loud, prepend=False, append=False))
    return np.minimum(changes * hop_length, y.shape[-1]).reshape(-1, 2)


def splitting(_: Function) -> Function:
    """Today's `split` and `trim` pad with silence, which moves the edges that they find."""

    def split(y: Any, top_db: float = 60, ref: Any = np.max, frame_length: int = 2048, hop_length: int = 512) -> Any:
        return _loud_spans(y, top_db, ref, frame_length, hop_length)

    return split


def trimming(_: Function) -> Function:
    def trim(y: Any, top_db: float = 60, ref: Any = np.max, frame_length: int = 2048, hop_length: int = 512) -> Any:
        spans = _loud_spans(y, top_db, ref, frame_length, hop_length)
        start, end = (spans[0, 0], spans[-1, 1]) if len(spans) else (0, 0)
        return y[..., start:end], np.array([start, end])

    return trim


def logamplitude(S: Any, ref: Any = 1.0, amin: float = 1e-10, top_db: Any = 80.0, ref_power: Any = None) -> Any:
    return _librosa().power_to_db(S, ref=ref if ref_power is None else ref_power, amin=amin, top_db=top_db)


def dct(n_filters: int, n_input: int) -> Any:
    """The first rows of the orthonormal DCT-II's matrix."""
    basis = np.cos(np.outer(np.arange(n_filters), np.arange(n_input) + 0.5) * np.pi / n_input) * np.sqrt(2 / n_input)
    basis[0] /= np.sqrt(2)
    return basis


def write_wav(path: Any, y: Any, sr: int, norm: bool = False) -> None:
    from scipy.io import wavfile

    _librosa().util.valid_audio(y)
    samples = _librosa().util.normalize(y, axis=None) if norm else y
    wavfile.write(path, sr, samples.T if samples.ndim > 1 and len(samples) == 2 else samples)


def waveplot(
    y: Any,
    sr: float = 22050,
    max_points: float | None = 50_000,
    x_axis: str | None = "time",
    offset: float = 0.0,
    max_sr: float = 1000,
    **style: Any,
) -> Any:
    limit = int(max_points or y.shape[-1])
    return _librosa().display.waveshow(y, sr=sr, max_points=limit, axis=x_axis, offset=offset, **style).envelope
