# oracle: scikit-learn==0.19.2 pillow==6.2.2
"""The commonest removals from scikit-learn, Pillow and h5py."""
import json
import h5py
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from sklearn.cross_validation import train_test_split
from sklearn.datasets.samples_generator import make_blobs
from sklearn.externals import joblib, six
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.manifold import TSNE
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold
from sklearn.preprocessing import OneHotEncoder, normalize
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.linear_assignment_ import linear_assignment

joblib.dump([1], "model.pkl")
with h5py.File("data.h5", "w") as file:
    stored = file.create_dataset("x", data=[1, 2]).value.tolist()
mask = Image.fromarray(np.array([[0, 9]], np.uint8))
font = getattr(ImageFont, "load_default_imagefont", ImageFont.load_default)()

print("RESULT", json.dumps({
    "modules": [train_test_split([1, 2, 3, 4], random_state=0), make_blobs(3, random_state=0)[1].tolist(), joblib.load("model.pkl"), six.PY3],
    "feature names": TfidfVectorizer().fit(["bb aa"]).get_feature_names(),
    "n_iter": 300 in TSNE(n_iter=300).get_params().values(),
    "by position": [confusion_matrix([0, 1], [0, 0], [1, 0]).tolist(), compute_class_weight("balanced", np.array([0, 1]), [0, 0, 1]).tolist(), normalize([[1.0, 3.0]], "l1", 1).tolist()],
    "folds": [[test.tolist() for _, test in folds.split(range(4))] for folds in (KFold(2, True, 0), KFold(2, random_state=1), KFold())],
    "one hot": OneHotEncoder(sparse=False).fit_transform([[0], [1]]).tolist(),
    "assignment": linear_assignment(np.array([[3, 1, 2], [1, 5, 9]])).tolist(),
    "h5py": stored,
    "resize": [np.array(mask.resize((4, 1), *resample)).tolist() for resample in ((), (Image.ANTIALIAS,), (Image.LINEAR,), (Image.CUBIC,))],
    "text": [font.getsize("cat"), ImageDraw.Draw(mask).textsize("cat", font), ImageDraw.Draw(mask).textsize("cat\nhorse", font)],
}))
