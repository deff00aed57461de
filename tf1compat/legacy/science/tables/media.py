"""What librosa has removed or changed since 0.6, and OpenCV since 2.4."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import POSITIONAL_OPTIONS, OldSignature
from tf1compat.legacy.table import Table, each, join, layered, now_in, removed

_AUDIO, _OPENCV, _NOTED = (f"{RESTORED}.{name}" for name in ("librosa_functions", "opencv", "noted_calls"))

_MIRRORED = {"pad_mode": "reflect"}
_WITH_MIRRORING = OldSignature(defaults=_MIRRORED, positional_options=True)
_SPECTRA = (
    "chroma_stft melspectrogram poly_features spectral_bandwidth spectral_centroid spectral_contrast "
    "spectral_flatness spectral_rolloff"
)
_CORE_SIGNATURES = {
    **each(
        "A_weighting amplitude_to_db autocorrelate chirp clicks cqt_frequencies db_to_amplitude db_to_power "
        "estimate_tuning fft_frequencies frames_to_samples frames_to_time get_duration griffinlim hz_to_mel load "
        "magphase mel_frequencies mel_to_hz midi_to_note note_to_midi pcen phase_vocoder pitch_tuning power_to_db "
        "samples_like samples_to_frames samples_to_time time_to_frames time_to_samples times_like tone zero_crossings",
        POSITIONAL_OPTIONS,
    ),
    **each("cqt griffinlim hybrid_cqt piptrack pseudo_cqt", _WITH_MIRRORING),
    "istft": OldSignature(newer=("n_fft",), defaults={"dtype": "float32"}, positional_options=True),
    "stft": OldSignature(defaults={"dtype": "complex64", **_MIRRORED}, positional_options=True),
}
_CORE_ADAPTERS = {
    **now_in(_AUDIO, load="loading", resample="resampling"),
    **now_in(_NOTED, stft="frame_padding"),
    **each("cqt hybrid_cqt pseudo_cqt", f"{_NOTED}:other_analysis"),
}
_CORE = ("librosa", "librosa.core")

_LIBROSA = Table(
    modules={"librosa.output": ()},
    moved={
        **dict.fromkeys(_CORE, now_in(_AUDIO, "logamplitude") | now_in("librosa.sequence", "dtw")),
        "librosa.display": now_in(_AUDIO, "waveplot"),
        "librosa.feature": now_in(_AUDIO, "rmse"),
        "librosa.filters": now_in(_AUDIO, "dct"),
        "librosa.output": now_in(_AUDIO, "write_wav"),
    },
    signatures={
        **dict.fromkeys(_CORE, _CORE_SIGNATURES),
        "librosa.beat": {"beat_track": OldSignature(newer=("prior",), positional_options=True)},
        "librosa.decompose": each("decompose hpss nn_filter", POSITIONAL_OPTIONS),
        "librosa.effects": each("pitch_shift preemphasis remix time_stretch", POSITIONAL_OPTIONS),
        "librosa.feature": each(f"{_SPECTRA} rms", _WITH_MIRRORING)
        | each(
            "chroma_cens chroma_cqt delta mfcc stack_memory tempogram tonnetz zero_crossing_rate", POSITIONAL_OPTIONS
        ),
        "librosa.filters": each("get_window mel window_sumsquare", POSITIONAL_OPTIONS),
        "librosa.onset": each("onset_detect onset_strength", POSITIONAL_OPTIONS),
        "librosa.util": each("find_files fix_length normalize pad_center peak_pick softmask sync", POSITIONAL_OPTIONS)
        | {"frame": OldSignature(defaults={"frame_length": 2048, "hop_length": 512}, positional_options=True)},
    },
    adapted={
        **dict.fromkeys(_CORE, _CORE_ADAPTERS),
        "librosa.beat": each("beat_track", f"{_NOTED}:other_analysis"),
        "librosa.effects": now_in(_AUDIO, split="splitting", trim="trimming")
        | each("harmonic hpss percussive pitch_shift time_stretch", f"{_NOTED}:other_analysis"),
        "librosa.feature": layered(
            now_in(_AUDIO, melspectrogram="normalizing_by_area", mfcc="mirroring"),
            each(f"{_SPECTRA} mfcc rms", f"{_NOTED}:frame_padding"),
            each("chroma_cens chroma_cqt tempogram tonnetz", f"{_NOTED}:other_analysis"),
        ),
        "librosa.filters": now_in(_AUDIO, mel="normalizing_by_area"),
        "librosa.onset": each("onset_detect onset_strength", f"{_NOTED}:other_analysis"),
    },
    not_restored=removed(
        {
            "librosa.core.ifgram": "librosa.reassigned_spectrogram",
            "librosa.ifgram": "librosa.reassigned_spectrogram",
            "librosa.output.annotation": "the csv module",
            "librosa.output.times_csv": "the csv module",
            "librosa.util.example_audio_file": "librosa.example",
        }
    ),
)


def _prefixed(today: str, names: str, then: str | None = None) -> dict[str, str]:
    """Rows for constants of OpenCV 2.4, which began with CV_ and `then`, or else with CV_ and `today`."""
    return {f"CV_{today if then is None else then}{name}": f"cv2:{today}{name}" for name in names.split()}


_DRAWING = now_in("cv2", CV_AA="LINE_AA")
_OF_VIDEOS = "FOURCC FPS FRAME_COUNT FRAME_HEIGHT FRAME_WIDTH POS_AVI_RATIO POS_FRAMES POS_MSEC"
_OPENCV_TABLE = Table(
    modules={"cv2.cv": ()},
    moved={
        "cv2": _DRAWING | _prefixed("IMREAD_", "ANYCOLOR ANYDEPTH COLOR GRAYSCALE UNCHANGED", then="LOAD_IMAGE_"),
        "cv2.cv": {
            **_DRAWING,
            **_prefixed("CAP_PROP_", _OF_VIDEOS),
            **_prefixed("COLOR_", "BGR2GRAY BGR2HSV BGR2RGB BGR2YCrCb GRAY2BGR GRAY2RGB RGB2BGR RGB2GRAY", then=""),
            **_prefixed("IMWRITE_", "JPEG_QUALITY PNG_COMPRESSION"),
            **_prefixed("INTER_", "AREA CUBIC LINEAR"),
            **now_in("cv2", CV_FILLED="FILLED", CV_FOURCC="VideoWriter.fourcc", CV_INTER_NN="INTER_NEAREST"),
            **now_in(_OPENCV, BoxPoints="box_points"),
        },
    },
    adapted={
        "cv2": each(
            "arrowedLine circle drawMarker ellipse line putText rectangle resize warpAffine warpPerspective",
            f"{_OPENCV}:truncating_pixels",
        )
    },
)

TABLE = join([_LIBROSA, _OPENCV_TABLE])
