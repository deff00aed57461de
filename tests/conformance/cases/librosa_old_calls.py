# oracle: librosa==0.6.3 numba==0.48.0 llvmlite==0.31.0 resampy==0.2.2 audioread==2.1.9 decorator==4.4.2 joblib==0.14.1 scikit-learn==0.21.3
# The audio front end of a speech project, as librosa 0.6 computed it.
import json, os, tempfile
import librosa, numpy as np
from scipy.io import wavfile

time = np.arange(4000) / 8000.0
noise = np.random.RandomState(0).randn(4000) * 0.02
y = (np.sin(2 * np.pi * 440 * time) * 0.5 + noise).astype("float32")
gaps = y * np.repeat([1, 0, 0, 1, 0, 1, 1, 0], 500).astype("float32")
spectrum = librosa.stft(y.astype("float64"), 256, 64, 200)
path = os.path.join(tempfile.mkdtemp(), "tone.wav")
librosa.output.write_wav(path, y, 8000, norm=True)

def brief(array):
    flat = np.abs(array).ravel()
    return [list(array.shape), [round(float(each / flat.max()), 2) for each in flat[[0, 1, len(flat) // 3, -1]]], round(float(np.log(flat.mean())), 2)]

print("RESULT", json.dumps({
    "stft": brief(spectrum) + [spectrum.dtype.name],
    "istft": brief(librosa.istft(spectrum, 64, 200, "hann")),
    "mel": brief(librosa.filters.mel(8000, 256, 20, 50, 3000, norm=1)),
    "melspectrogram": brief(librosa.feature.melspectrogram(y, 8000, n_fft=256, hop_length=64, n_mels=20)),
    "mfcc": brief(librosa.feature.mfcc(y, 8000, n_mfcc=5, n_fft=256, n_mels=20)),
    "delta": brief(librosa.feature.delta(np.abs(spectrum), 5, 2)),
    "rmse": brief(librosa.feature.rmse(y, frame_length=256)) + brief(librosa.feature.rmse(S=spectrum)),
    "to_db": brief(librosa.power_to_db(np.abs(spectrum), np.max)),
    "dct": brief(librosa.filters.dct(4, 9)),
    "fix_length": brief(librosa.util.fix_length(y, 4100)),
    "frame": brief(librosa.util.frame(y, 100, 50)),
    "resample": [librosa.resample(y, 8000, rate, kind)[[0, 1, 900, -2]].tolist() for rate, kind in ((4000, "kaiser_best"), (11025, "kaiser_fast"))],
    "samples": librosa.core.frames_to_samples([1, 2], 100).tolist(),
    "trim": [librosa.effects.trim(each, 4, np.max, 256, 64)[1].tolist() for each in (gaps, gaps[::-1].copy(), y)],
    "split": librosa.effects.split(gaps, top_db=2, frame_length=256, hop_length=64).tolist(),
    "wav": brief(wavfile.read(path)[1]),
}))
