"""What is known about the packages that old projects ask for. Data only."""

import re

# tf1compat stands in for these.
PROVIDED = re.compile(
    r"(intel-)?tensorflow(-(base|cpu|estimator|gpu|macos|mkl|rocm|tensorboard))?|tensorboard(-plugin-wit)?|"
    r"(tb|tf|tf-estimator)-nightly(-gpu)?|keras-(applications|base|nightly|preprocessing)"
)

# Why each of these is left out.
NOT_NEEDED = {
    **dict.fromkeys(
        """argparse asyncio backports-functools-lru-cache backports-shutil-get-terminal-size
        backports-ssl-match-hostname backports-weakref configparser contextvars dataclasses enum enum34 funcsigs
        functools32 futures importlib ipaddress pathlib scandir singledispatch subprocess32 typing wsgiref""".split(),
        "today's Python has it built in",
    ),
    **dict.fromkeys(["distribute", "pip", "pkg-resources", "python", "wheel"], "it belongs to Python's own set-up"),
    **dict.fromkeys(
        ["mkl", "mkl-fft", "mkl-random", "mkl-service", "conda", "cudatoolkit", "cudnn", "nccl"],
        "it came with conda's own builds",
    ),
}

# A name that no longer installs, or conda's name -> the package that gives the same modules.
SUCCESSORS = {
    "keras-gpu": "keras",
    "msgpack-python": "msgpack",
    "opencv": "opencv-python",
    "pil": "pillow",
    "py-opencv": "opencv-python",
    "pytables": "tables",
    "pytorch": "torch",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}

OPENCV = ("opencv-python", "opencv-python-headless", "opencv-contrib-python", "opencv-contrib-python-headless")

# The releases to take if a project names none, or one that cannot be installed. Later ones left its interface.
OF_THAT_TIME = {
    "dm-sonnet": "==1.36",
    "graph-nets": "==1.0.5",
    "gym": "==0.17.3",
    "stable-baselines": "==2.10.2",
    "tensorflow-datasets": "==3.2.1",
    "tensorflow-hub": "==0.12.0",
    "tensorflow-probability": ">=0.7,<0.9",
    "tensorlayer": "==1.11.1",
    "tensorpack": "==0.9.8",
    "tflearn": "==0.3.2",
    **dict.fromkeys(OPENCV, ">=4.10.0.84,<5"),
}

# These are pure Python, but their old releases fail on today's Python or NumPy.
RESTORED = {"librosa", "networkx", "resampy", "setuptools"}
TOOLS = re.compile(
    r"ipy(kernel|widgets|parallel)|jupyter.*|nb(client|convert|format)|notebook|qtconsole|widgetsnbextension|terminado|"
    r"tornado|jinja2|flask|itsdangerous|bleach|html5lib|mistune|attrs|pytest.*|py|pluggy|pylint|astroid|sphinx.*|"
    r"seaborn|dask|dill|imageio|sympy|numba|audioread|soundfile"
)

# A package -> another that it needs in order to give its old results.
COMPANIONS = {"librosa": "resampy"}

# A module -> its package. A name is never guessed, since anybody can publish a package under a guessed name.
PACKAGE_OF = {
    **{
        name: name.replace("_", "-")
        for name in """
        atari_py bleach click colorama configargparse cython dill docopt easydict editdistance fire flask ftfy future
        gensim graph_nets graphviz gym hickle humanfriendly hyperopt imageio imgaug inflect jieba jsonschema keras_bert
        librosa lmdb lxml moviepy mpi4py msgpack natsort networkx nibabel nltk numba pandas pathos plotly plyfile
        prettytable progress pycocotools pydicom pydot pydub pygame pyglet pyhocon pypianoroll pytest rawpy rdkit regex
        resampy sacred seaborn sentencepiece shapely simplejson soundfile spacy stable_baselines statsmodels sympy
        tables tabulate tensorflow_datasets tensorflow_hub tensorlayer tensorpack texttable tflearn tifffile toposort
        torch torchvision trimesh ujson unidecode xgboost xlrd yacs
        """.split()
    },
    "Bio": "biopython",
    "Cython": "cython",
    "SimpleITK": "simpleitk",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "gflags": "python-gflags",
    "gin": "gin-config",
    "past": "future",
    "pkg_resources": "setuptools",
    "progressbar": "progressbar2",
    "python_speech_features": "python-speech-features",
    "ruamel": "ruamel.yaml",
    "skimage": "scikit-image",
    "sonnet": "dm-sonnet",
    "tensorboardX": "tensorboardx",
    "zmq": "pyzmq",
}
