"""The commonest removals in the other libraries that scripts of that time import."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import POSITIONAL_OPTIONS, OldSignature
from tf1compat.legacy.table import Table, each, join, now_in, removed

_OURS = f"{RESTORED}.neighbours"

_PILLOW = Table(
    moved={
        "PIL": now_in("PIL", PILLOW_VERSION="__version__"),
        "PIL.Image": now_in("PIL.Image", ANTIALIAS="LANCZOS", CUBIC="BICUBIC", LINEAR="BILINEAR"),
        "PIL.ImageDraw:ImageDraw": now_in(_OURS, "textsize", multiline_textsize="textsize"),
        "PIL.ImageFont:FreeTypeFont": now_in(_OURS, "getsize"),
        "PIL.ImageFont:ImageFont": now_in(_OURS, "getsize"),
    },
    # Nearest neighbour. Today's bicubic default would blur the class numbers in a mask.
    signatures={"PIL.Image:Image": {"resize": OldSignature(defaults={"resample": 0})}},
)

_SKLEARN_MODULES = {
    "cluster": "k_means_",
    "datasets": "base samples_generator",
    "decomposition": "pca",
    "linear_model": "logistic",
    "manifold": "t_sne",
    "metrics": "classification ranking regression scorer",
    "neighbors": "kde",
    "preprocessing": "data label",
}
_SCIKIT_LEARN = Table(
    modules={
        **{
            f"sklearn.{package}.{module}": (f"sklearn.{package}",)
            for package, modules in _SKLEARN_MODULES.items()
            for module in modules.split()
        },
        **{f"sklearn.{name}": ("sklearn.model_selection",) for name in ("cross_validation", "grid_search")},
        "sklearn.externals.joblib": ("joblib",),
        "sklearn.externals.six": ("six",),
        "sklearn.utils.linear_assignment_": (),
    },
    moved={
        "sklearn.feature_extraction.text:CountVectorizer": now_in(_OURS, "get_feature_names"),
        "sklearn.metrics": now_in("sklearn.metrics", calinski_harabaz_score="calinski_harabasz_score"),
        "sklearn.utils.linear_assignment_": now_in(_OURS, "linear_assignment"),
    },
    adapted={
        "sklearn.preprocessing:MinMaxScaler": now_in(_OURS, __init__="taking_any_range"),
        "sklearn.preprocessing:StandardScaler": now_in(_OURS, inverse_transform="unscaling_vectors"),
        "sklearn.model_selection": now_in(_OURS, __all__="stable_names"),
        "sklearn.model_selection:KFold": now_in(_OURS, __init__="folding"),
        "sklearn.model_selection:StratifiedKFold": now_in(_OURS, __init__="folding"),
        "sklearn.utils": now_in(_OURS, compute_class_weight="weighting_classes"),
        "sklearn.utils.class_weight": now_in(_OURS, compute_class_weight="weighting_classes"),
    },
    signatures={
        "sklearn.cluster:KMeans": {"__init__": OldSignature(renamed={"n_jobs": None, "precompute_distances": None})},
        "sklearn.datasets": each(
            "load_iris make_blobs make_circles make_moons make_s_curve make_swiss_roll", POSITIONAL_OPTIONS
        ),
        "sklearn.manifold:TSNE": {"__init__": OldSignature(renamed={"n_iter": "max_iter"})},
        "sklearn.metrics": each(
            "accuracy_score classification_report confusion_matrix f1_score precision_score recall_score roc_curve",
            POSITIONAL_OPTIONS,
        ),
        "sklearn.preprocessing": each("label_binarize normalize scale", POSITIONAL_OPTIONS),
        "sklearn.preprocessing:OneHotEncoder": {"__init__": OldSignature(renamed={"sparse": "sparse_output"})},
    },
    not_restored=removed(
        {
            **each(
                "KFold LeaveOneOut ShuffleSplit StratifiedKFold StratifiedShuffleSplit",
                "the class of that name in sklearn.model_selection, and its split method",
                "sklearn.cross_validation",
            ),
            **each("fetch_mldata load_boston", "sklearn.datasets.fetch_openml", "sklearn.datasets"),
            "sklearn.metrics.jaccard_similarity_score": "accuracy_score, or jaccard_score for several labels a sample",
            "sklearn.mixture.GMM": "sklearn.mixture.GaussianMixture",
            "sklearn.preprocessing.Imputer": "sklearn.impute.SimpleImputer",
        }
    ),
)

_NETWORKX = Table(
    moved={
        "networkx": {
            **now_in("networkx", from_numpy_matrix="from_numpy_array"),
            **now_in("networkx", from_scipy_sparse_matrix="from_scipy_sparse_array"),
            **now_in(f"{RESTORED}.networkx_functions", "adj_matrix connected_component_subgraphs read_gpickle"),
            **now_in(f"{RESTORED}.networkx_functions", "to_numpy_matrix to_scipy_sparse_matrix write_gpickle"),
        },
        "networkx:Graph": now_in(f"{RESTORED}.networkx_functions", "node"),
    },
    adapted={
        "networkx": each(
            "adjacency_matrix incidence_matrix laplacian_matrix normalized_laplacian_matrix",
            f"{RESTORED}.networkx_functions:giving_sparse_matrix",
        )
    },
)

_FILE_FORMATS = Table(
    moved={"h5py:Dataset": now_in(_OURS, value="dataset_value")},
    adapted={
        "h5py:File": now_in(_OURS, __init__="opening_for_writing"),
        "yaml": now_in(_OURS, load="with_default_loader", load_all="with_default_loader"),
    },
)

# TensorFlow 1.15 pinned gast 0.2, which had a class for each kind of literal.
_GAST = Table(moved={"gast": each("Bytes Ellipsis NameConstant Num Str", "gast:Constant")})

TABLE = join([_PILLOW, _SCIKIT_LEARN, _NETWORKX, _FILE_FORMATS, _GAST])
