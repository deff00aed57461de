"""What scikit-learn has removed since 0.19, and what it has changed since 1.0."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import POSITIONAL_OPTIONS, OldSignature
from tf1compat.legacy.table import Table, each, layered, now_in, removed

_OURS, _METRICS, _MODELS, _NOTED = (
    f"{RESTORED}.{name}" for name in ("neighbours", "sklearn_metrics", "sklearn_models", "noted_calls")
)
_SCORES = (
    "accuracy_score adjusted_mutual_info_score auc balanced_accuracy_score cohen_kappa_score f1_score fbeta_score "
    "log_loss matthews_corrcoef normalized_mutual_info_score precision_score r2_score recall_score roc_auc_score "
    "silhouette_score"
)
_INFORMATION = each("adjusted_mutual_info_score normalized_mutual_info_score", f"{_NOTED}:mutual_information")
_OLD_METRICS = layered(
    _INFORMATION,
    now_in(
        _METRICS, "average_precision_score log_loss mean_squared_error precision_recall_curve roc_auc_score roc_curve"
    ),
    each(_SCORES, f"{_METRICS}:giving_numpy_score"),
    each("mean_absolute_error mean_squared_error", f"{_METRICS}:giving_numpy_error"),
)
_FITTED_OTHERWISE = (
    "cluster:MiniBatchKMeans decomposition:FastICA decomposition:NMF linear_model:LogisticRegressionCV manifold:MDS "
    "manifold:TSNE"
)
_MACHINES = "NuSVC NuSVR OneClassSVM SVC SVR"
_CENTRES = each("fit fit_predict", f"{_MODELS}:drawing_centres")
_SIGNS = each("fit fit_transform", f"{_MODELS}:signing_components")
_WORDS = each("fit fit_transform", f"{_MODELS}:ordering_ties_among_words")
_FOLDS = {"__init__": f"{_OURS}:folding {_NOTED}:default_folds"}

_MODULES = {
    "cluster": "k_means_",
    "datasets": "base samples_generator",
    "decomposition": "pca",
    "linear_model": "logistic",
    "manifold": "t_sne",
    "metrics": "classification ranking regression scorer",
    "neighbors": "kde",
    "preprocessing": "data label",
}

TABLE = Table(
    modules={
        **{
            f"sklearn.{package}.{module}": (f"sklearn.{package}",)
            for package, modules in _MODULES.items()
            for module in modules.split()
        },
        **{f"sklearn.{name}": ("sklearn.model_selection",) for name in ("cross_validation", "grid_search")},
        "sklearn.externals.joblib": ("joblib",),
        "sklearn.externals.six": ("six",),
        "sklearn.utils.linear_assignment_": (),
    },
    moved={
        "sklearn.feature_extraction.text:CountVectorizer": now_in(_OURS, "get_feature_names"),
        "sklearn.metrics": now_in("sklearn.metrics", calinski_harabaz_score="calinski_harabasz_score")
        | now_in(_METRICS, "jaccard_similarity_score"),
        "sklearn.utils.linear_assignment_": now_in(_OURS, "linear_assignment"),
    },
    adapted={
        **{f"sklearn.{model}": now_in(_NOTED, __init__="other_fit") for model in _FITTED_OTHERWISE.split()},
        **{f"sklearn.svm:{name}": now_in(_NOTED, __init__="kernel_width") for name in _MACHINES.split()},
        "sklearn.cluster": now_in(_MODELS, "k_means"),
        "sklearn.cluster:KMeans": _CENTRES
        | now_in(_MODELS, __init__="naming_algorithm", fit_transform="drawing_centres"),
        "sklearn.cluster:SpectralClustering": _CENTRES,
        "sklearn.decomposition:PCA": _SIGNS,
        "sklearn.decomposition:TruncatedSVD": _SIGNS,
        "sklearn.feature_extraction.text:CountVectorizer": _WORDS,
        "sklearn.feature_extraction.text:TfidfVectorizer": _WORDS,
        "sklearn.linear_model:LogisticRegression": now_in(_NOTED, __init__="logistic_regression"),
        "sklearn.metrics": _OLD_METRICS,
        "sklearn.metrics.cluster": _INFORMATION,
        "sklearn.mixture:BayesianGaussianMixture": _CENTRES,
        "sklearn.mixture:GaussianMixture": _CENTRES,
        "sklearn.model_selection:GroupKFold": now_in(_NOTED, split="group_folds"),
        "sklearn.pipeline": now_in(_NOTED, make_pipeline="pipeline"),
        "sklearn.pipeline:Pipeline": now_in(_NOTED, __init__="pipeline"),
        "sklearn.preprocessing:MinMaxScaler": now_in(_OURS, __init__="taking_any_range"),
        "sklearn.preprocessing:StandardScaler": now_in(_OURS, inverse_transform="unscaling_vectors"),
        "sklearn.model_selection": now_in(_OURS, __all__="stable_names"),
        "sklearn.model_selection:KFold": _FOLDS,
        "sklearn.model_selection:StratifiedKFold": _FOLDS,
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
        **{f"sklearn.svm:Linear{name}": {"__init__": OldSignature(defaults={"dual": True})} for name in ("SVC", "SVR")},
    },
    not_restored=removed(
        {
            **each(
                "KFold LeaveOneOut ShuffleSplit StratifiedKFold StratifiedShuffleSplit",
                "the class of that name in sklearn.model_selection, and its split method",
                "sklearn.cross_validation",
            ),
            **each("fetch_mldata load_boston", "sklearn.datasets.fetch_openml", "sklearn.datasets"),
            "sklearn.mixture.GMM": "sklearn.mixture.GaussianMixture",
            "sklearn.preprocessing.Imputer": "sklearn.impute.SimpleImputer",
        }
    ),
)
