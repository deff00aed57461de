"""The commonest removals in the other libraries that scripts of that time import."""

from tf1compat.legacy.science.table import POSITIONAL, Library, each, found_in, ours

_OURS = ours("neighbours")
_PANDAS = ours("pandas_methods")

_PILLOW = Library(
    moved={
        "PIL": found_in("PIL", PILLOW_VERSION="__version__"),
        "PIL.Image": found_in("PIL.Image", ANTIALIAS="LANCZOS", CUBIC="BICUBIC", LINEAR="BILINEAR"),
        "PIL.ImageDraw:ImageDraw": found_in(_OURS, "textsize", multiline_textsize="textsize"),
        "PIL.ImageFont:FreeTypeFont": found_in(_OURS, "getsize"),
        "PIL.ImageFont:ImageFont": found_in(_OURS, "getsize"),
    },
    # Nearest neighbour. Today's bicubic default would blur the class numbers in a mask.
    defaults={"PIL.Image:Image": {"resize": {"resample": 0}}},
    different={"PIL.Image.Image.convert": "rounds colours to grey, where it truncated, so a pixel can be 1 higher"},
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
_SCIKIT_LEARN = Library(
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
        "sklearn.feature_extraction.text:CountVectorizer": found_in(_OURS, "get_feature_names"),
        "sklearn.metrics": found_in("sklearn.metrics", calinski_harabaz_score="calinski_harabasz_score"),
        "sklearn.utils.linear_assignment_": found_in(_OURS, "linear_assignment"),
    },
    adapted={
        "sklearn.metrics": each(
            "accuracy_score classification_report confusion_matrix f1_score precision_score recall_score roc_curve",
            POSITIONAL,
        ),
        "sklearn.datasets": each(
            "load_iris make_blobs make_circles make_moons make_s_curve make_swiss_roll", POSITIONAL
        ),
        "sklearn.preprocessing:MinMaxScaler": found_in(_OURS, __init__="taking_any_range"),
        "sklearn.preprocessing:StandardScaler": found_in(_OURS, inverse_transform="unscaling_vectors"),
        "sklearn.model_selection": found_in(_OURS, __all__="stable_names"),
        "sklearn.model_selection:KFold": found_in(_OURS, __init__="folding"),
        "sklearn.model_selection:StratifiedKFold": found_in(_OURS, __init__="folding"),
        "sklearn.preprocessing": each("label_binarize normalize scale", POSITIONAL),
        "sklearn.utils": found_in(_OURS, compute_class_weight="weighting_classes"),
        "sklearn.utils.class_weight": found_in(_OURS, compute_class_weight="weighting_classes"),
    },
    keywords={
        "sklearn.cluster:KMeans": {"__init__": {"n_jobs": None, "precompute_distances": None}},
        "sklearn.manifold:TSNE": {"__init__": {"n_iter": "max_iter"}},
        "sklearn.preprocessing:OneHotEncoder": {"__init__": {"sparse": "sparse_output"}},
    },
    unavailable={
        **each(
            "KFold LeaveOneOut ShuffleSplit StratifiedKFold StratifiedShuffleSplit",
            "the class of that name in sklearn.model_selection, and its split method",
            "sklearn.cross_validation",
        ),
        **each("fetch_mldata load_boston", "sklearn.datasets.fetch_openml", "sklearn.datasets"),
        "sklearn.metrics.jaccard_similarity_score": "accuracy_score, or jaccard_score for several labels a sample",
        "sklearn.mixture.GMM": "sklearn.mixture.GaussianMixture",
        "sklearn.preprocessing.Imputer": "sklearn.impute.SimpleImputer",
    },
    different={
        "sklearn.cluster.KMeans": "tries one initialization by default, where it tried ten",
        "sklearn.linear_model.LogisticRegression": "is multinomial and uses lbfgs by default, where it used liblinear",
        "sklearn.decomposition.PCA": "may give a component the other sign",
        "sklearn.metrics.normalized_mutual_info_score": "divides by the arithmetic mean, where it took the geometric",
        "sklearn.svm.SVC": "has gamma='scale' by default, where it had 'auto'",
    },
)

_SHARED_METHODS = found_in(_PANDAS, "append as_matrix get_values iteritems ix")
_SHARED_ADAPTERS = {
    **found_in(_PANDAS, fillna="filling_by_method", values="writable_values"),
    **each("drop dropna sort_values", POSITIONAL),
}
_PANDAS_LIBRARY = Library(
    modules={"pandas.tools": (), "pandas.tools.plotting": ("pandas.plotting",)},
    moved={
        "pandas": found_in("datetime", "datetime") | found_in(_PANDAS, "value_counts") | {"np": "numpy"},
        "pandas:DataFrame": _SHARED_METHODS | found_in("pandas", applymap="DataFrame.map"),
        "pandas:Series": _SHARED_METHODS | found_in(_PANDAS, ravel="get_values"),
    },
    adapted={
        "pandas": each("read_csv read_table", f"{_PANDAS}:reading_text") | {"concat": POSITIONAL},
        "pandas:DataFrame": _SHARED_ADAPTERS | each("corr cov mean median std var", f"{_PANDAS}:skipping_text"),
        "pandas:Series": _SHARED_ADAPTERS,
    },
    defaults={"pandas": {"get_dummies": {"dtype": "uint8"}}},
    unavailable={
        **each("DataFrame.get_value DataFrame.set_value", "at", "pandas"),
        "pandas.Panel": "a DataFrame with a MultiIndex",
    },
    different={
        "pandas.DataFrame.__getitem__": "gives a copy in pandas 3, so frame[a][b] = x leaves the frame as it is"
    },
)

_NETWORKX = Library(
    moved={
        "networkx": {
            **found_in("networkx", from_numpy_matrix="from_numpy_array"),
            **found_in("networkx", from_scipy_sparse_matrix="from_scipy_sparse_array"),
            **found_in(ours("networkx_functions"), "adj_matrix connected_component_subgraphs read_gpickle"),
            **found_in(ours("networkx_functions"), "to_numpy_matrix to_scipy_sparse_matrix write_gpickle"),
        },
        "networkx:Graph": found_in(ours("networkx_functions"), "node"),
    },
    adapted={
        "networkx": each(
            "adjacency_matrix incidence_matrix laplacian_matrix normalized_laplacian_matrix",
            f"{ours('networkx_functions')}:giving_sparse_matrix",
        )
    },
)

_FILE_FORMATS = Library(
    moved={"h5py:Dataset": found_in(_OURS, value="dataset_value")},
    adapted={
        "h5py:File": found_in(_OURS, __init__="opening_for_writing"),
        "yaml": found_in(_OURS, load="with_default_loader", load_all="with_default_loader"),
    },
)

# TensorFlow 1.15 pinned gast 0.2, which had a class for each kind of literal.
_GAST = Library(moved={"gast": each("Bytes Ellipsis NameConstant Num Str", "gast:Constant")})

LIBRARIES = (_PILLOW, _SCIKIT_LEARN, _PANDAS_LIBRARY, _NETWORKX, _FILE_FORMATS, _GAST)
