# oracle: scikit-learn==1.0.2 joblib==1.3.2 threadpoolctl==3.1.0 pillow==9.5.0 networkx==2.6.3
# ruff: noqa: E501
"""Programs for SciPy, scikit-learn, Pillow, h5py, NetworkX and the standard library, in their last releases for Python 3.7."""

from generated_programs import main_of_all

PRELUDE = r"""
import collections, io, json, math, os, pickle, random, re, statistics, tempfile
import h5py, networkx as nx, numpy as np, scipy.sparse as sp, scipy.sparse.linalg as sla
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps
from scipy import integrate, interpolate, io as sio, linalg, ndimage, optimize, signal, spatial, special, stats
from sklearn import cluster, datasets, decomposition, ensemble, feature_extraction, linear_model, manifold, metrics
from sklearn import mixture, model_selection, neighbors, pipeline, preprocessing, svm, tree, utils

def normal(*shape): return np.random.RandomState(sum(shape)).randn(*shape)
def labels(size, kinds): return np.random.RandomState(size).randint(0, kinds, size)
def near(values, digits=5): return np.round(np.asarray(values, float), digits) + 0.0
def links(size=5): return (normal(size, size) > 0.2) * np.arange(1.0, size + 1)
def entries(matrix): return [type(matrix).__name__, matrix.dtype.name] + [each.tolist() for each in (matrix.tocoo().row, matrix.tocoo().col, matrix.tocoo().data)]
def listed(folds): return [test.tolist() for _, test in folds]
def picture(mode="RGB"): return Image.fromarray(labels(90, 256).astype("uint8").reshape(5, 6, 3)).convert(mode)
def store(target, key, value): target[key] = value
def attempt(function, *arguments):
    try: return function(*arguments)
    except ValueError as error: return str(error)[:22]
def hdf5(): return h5py.File(io.BytesIO(), "w")
def shown(value): return repr(value.tolist() if hasattr(value, "tolist") else value)
TEXT, BYTES = h5py.special_dtype(vlen=str), h5py.special_dtype(vlen=bytes)
WORDS = [" ".join("w%d" % word for word in labels(size, 40)) for size in (20, 25, 30)]
"""

# `<x|y>` stands for each of x and y.
PROGRAMS = r"""
f = hdf5(); d = f.create_dataset("d", data=np.array(["cat", "dog"], object), dtype=<TEXT|BYTES>); result = shown(<d[0]|d[:]|d[()]|d.value|list(d)|np.array(d)|d[[1]]>)
f = hdf5(); f["d"] = <"cat"|b"cat"|[b"a", b"bc"]|np.array([b"a"])|np.string_("a")>; result = shown(f["d"][()]), f["d"].dtype.str
f = hdf5(); f.attrs["a"] = <"cat"|b"cat"|[b"a", b"bc"]|["a", "bc"]|np.string_("a")|3>; result = [shown(x) for x in (f.attrs["a"], f.attrs.get("a"), dict(f.attrs)["a"], list(f.attrs.values())[0], list(f.attrs.items())[0][1])]
f = hdf5(); d = f.create_dataset("d", data=np.array([("a", 1)], [("s", TEXT), ("n", int)])); result = shown(<d[0]|d[:]|d["s"]|d["n"]|d[0]["s"]>)
f = hdf5(); d = f.create_dataset("d", data=[b"a", b"bc"]); result = shown(d[:]), d.dtype.str
f = hdf5(); d = f.create_dataset("d", (2,), <"f"|None|int>); d[:] = [1.5, 2]; result = d[:], d[0], d[[0, 1]]
r = random.Random(1); result = [r.<random()|randint(0, 99)|choice("abc")|sample(range(99), 3)|sample({1, 5, 9}, 2)|choices("abc", k=3)|choices("abc", [1, 2, 3])|gauss(0, 1)|normalvariate(0, 1)|expovariate(2)|gammavariate(1, 2)|gammavariate(0.5, 2)|betavariate(1, 1)|betavariate(2, 1)|triangular()|randrange(9.0)|randint(0, 9.0)|paretovariate(2)|getrandbits(40)> for _ in range(3)]
random.seed(<1|"a"|1.5|np.int64(3)|(1, 2)|((1, 2), -3)>); result = random.random(), random.betavariate(1, 2)
random.seed(0); x = <list(range(9))|np.arange(9)>; random.shuffle(x); result = x
random.seed(0); result = random.<sample({1: 2, 3: 4}.keys(), 1)|choice(np.arange(5))|randint(0, np.float64(9))|sample(range(9), np.int64(2))>
result = <math.hypot(0.1, 0.7)|statistics.stdev([1, 2, 4.5])>
m = sp.<csr|csc|coo|lil|dok>_matrix(links()); result = entries(<m + m.T|m.dot(m)|m.multiply(m.T)|m.T|m.todok()|sp.triu(m)|sp.hstack([m, m])|sp.vstack([m, m])|m + sp.eye(5)|sp.diags(np.arange(5.0)).dot(m)|m.tocoo().astype("float32")|m.tocoo().astype(float)|m * 2|m.multiply(normal(5, 1))|sp.block_diag([m, m])>)
m = sp.<csr|coo>_matrix(links()); result = <[x.tolist() for x in sp.find(m)]|[x.tolist() for x in m.nonzero()]|np.asarray(m / m.sum(1).clip(1))|np.asarray(m.sum(0))|m.mean()|m.astype("float32").sum(1).dtype.name|[list(map(int, k)) for k in m.todok().keys()]>
m = sp.coo_matrix(([1.0, 2, 3, 4], ([1, 0, 1, 0], [0, 1, 0, 2]))); <m.sum_duplicates()|m.tocsr()|m.todok()|m.eliminate_zeros()|m.max()|m.count_nonzero()|abs(m)|sp.find(m)>; result = entries(m), entries(m.tocsr())
m = sp.coo_matrix(([1.0, 2, 3, 4], ([1, 0, 1, 0], [0, 1, 0, 2]))); result = entries(<m.astype("float32")|abs(m)|m.power(2)|m.sqrt()|-m|m / 2>)
m = sp.<csr|lil>_matrix(links()); <m.setdiag(0)|m.setdiag(1)|store(m, ([0, 1], slice(None)), m[[1, 0], :])>; result = entries(m), entries(m[[2, 0]][:, [3, 1, 0]])
result = entries(sp.random(4, 5, 0.3, random_state=0))
result = near(sla.eigsh(sp.csr_matrix(links(9) + links(9).T), 2)[0])
result = stats.mode(<labels(9, 3)|labels(12, 3).reshape(4, 3)|["a", "b", "b"]>, <0|None>)[:]
result = near(stats.<skew|kurtosis|zscore|rankdata|entropy|sem|gmean|iqr>(<abs(normal(6))|np.ones(3)|[1, np.nan, 2]|[2.0]|abs(normal(4, 2))>))
result = near(tuple(stats.<pearsonr|spearmanr|kendalltau|ttest_ind|ttest_rel|wilcoxon|ks_2samp|mannwhitneyu|linregress>(<normal(9), normal(9) ** 2|labels(30, 4), normal(30).round()>)))
result = stats.<norm()|truncnorm(-2, 2)|beta(2, 3)|bernoulli(0.3)|poisson(3)|expon()|gamma(2)|t(3)|uniform()|laplace()|randint(0, 9)|dirichlet([1, 2])|multivariate_normal([0, 1], [[2, 1], [1, 3]])|ortho_group|special_ortho_group|vonmises(2)|lognorm(1)|invwishart(4, np.eye(2))>; result = result.rvs(3, random_state=0)
result = integrate.simps(normal(<5|6>)<|, dx=0.5|, even="first"|, even="last">)
result = linalg.<toeplitz(normal(3, 1))|sqrtm(np.cov(normal(3, 9)))|pinv(normal(3, 2))|expm(normal(2, 2))|orth(normal(3, 2))|qr(normal(3, 2))|lstsq(normal(4, 2), normal(4))[0]|null_space(normal(1, 3))|circulant(normal(3, 1))>
x, error = linalg.<sqrtm|logm>(np.cov(normal(3, 9)), disp=False); result = near(x), bool(error < 1e-9)
result = linalg.<signm(np.cov(normal(3, 9)), disp=False).round(6) + 0.0|lstsq(np.ones((3, 2)), normal(3))[1]|lstsq(normal(3, 2), normal(3))[1]>
result = near(optimize.fmin_l_bfgs_b(optimize.rosen, [0.0, 0.5], optimize.rosen_der, maxiter=3, <iprint=-1|disp=0>)[0])
result = stats.rankdata(<normal(4)|labels(5, 3)|normal(4).astype("float32")>, "<average|ordinal|dense|min>")
result = stats.multinomial.<pmf([1, 1], 2, [0.5, 0.4])|rvs(5, np.float32([0.1, 0.2, 0.7]), random_state=0)|entropy(n=2, p=[0.5, 0.4])>
result = np.linalg.eigvals(<np.cov(normal(3, 9))|np.cov(normal(3, 9)).astype("float32")|[[0, -1], [1, 0]]|np.eye(2) + 0j|[[2, 0], [0, 1]]>)
result = tuple(np.linalg.eig(<[[2, 1], [1, 3]]|np.float32([[2, 0], [0, 3]])|np.matrix([[2, 1], [0, 3]])|np.eye(2) + 0j>))
result = np.cross(<[1, 2], [3, 5]|[1, 2], [3, 5, 7]|normal(4, 3), normal(2)|normal(4, 2), normal(2)|normal(2, 4), normal(2, 4) ** 2, axis=0|normal(3, 4), normal(2, 4), axis=0|normal(3), normal(4, 3), axisc=0>)
result = np.<bincount([0.0, 2.0, 2.0])|bincount([0, 2], [0.5, 1])|roots([1, -3, 2])|poly(np.diag([1.0, 2]))>
result = np.random.default_rng(0).<binomial(20, 0.3, 5)|multinomial(9, [0.5, 0.5])|binomial(n=1000, p=0.5, size=400).sum()>
result = ndimage.<zoom(normal(3, 3), 1.5)|rotate(normal(3, 3), 30)|shift(normal(4), 0.5, mode="nearest")|gaussian_filter(normal(3, 3), 1)|interpolation.zoom(normal(4), 2, order=0)|filters.median_filter(normal(5), 3)>
result = signal.<lfilter([1], [1, -0.9], normal(5))|resample(normal(8), 5)|resample_poly(normal(8), 2, 3)|convolve2d(normal(3, 3), normal(2, 2), "same")|medfilt(normal(6))|stft(normal(16), nperseg=8)[2]|spectrogram(normal(16), nperseg=8)[2]|decimate(normal(40), 2)|savgol_filter(normal(9), 5, 2)|get_window("hanning", 4)>
result = <interpolate.interp1d([0, 1, 2, 3], normal(4), "cubic")(1.5)|interpolate.griddata(normal(9, 2), normal(9), [[0, 0]])|spatial.distance.cdist(normal(2, 3), normal(3, 3), "cosine")|spatial.distance.jaccard([1, 2, 0], [1, 3, 0])|special.comb(5, 2)|special.softmax(normal(3))|special.factorial(4)|special.logsumexp(normal(3).astype("float32"))>
result = near(optimize.minimize(optimize.rosen, [0.0, 0.5], jac=optimize.rosen_der, method="<L-BFGS-B|BFGS|CG>", options={"maxiter": 6}).x)
result = model_selection.train_test_split(np.arange(20), random_state=0<|, test_size=0.3|, train_size=0.5|, stratify=labels(20, 2)>)
result = listed(model_selection.<KFold(3, shuffle=True, random_state=0)|StratifiedKFold(3)|StratifiedKFold(3, shuffle=True, random_state=0)|ShuffleSplit(2, random_state=0)|StratifiedShuffleSplit(2, test_size=0.2, random_state=0)|GroupKFold(3)|GroupShuffleSplit(2, random_state=0)|TimeSeriesSplit(3)>.split(normal(40), labels(40, 2), labels(40, <6|30>)))
result = utils.<shuffle(np.arange(9), random_state=0)|resample(np.arange(9), random_state=0)>
result = datasets.<make_blobs|make_moons|make_circles|make_classification|make_swiss_roll|make_s_curve>(4, random_state=0)[0][:, :3]
result = metrics.<roc_curve|precision_recall_curve|roc_auc_score|average_precision_score|log_loss|mean_squared_error|r2_score|brier_score_loss>(labels(9, 2), <special.expit(normal(9))|special.expit(normal(9) * 99).astype("float32")>); result = [near(x) for x in result] if isinstance(result, tuple) else near(result)
result = near(metrics.<f1_score|accuracy_score|matthews_corrcoef|confusion_matrix|cohen_kappa_score|adjusted_rand_score|normalized_mutual_info_score|v_measure_score>(labels(9, 2), <labels(9, 3) % 2|np.zeros(9, int)>))
result = metrics.<accuracy_score|f1_score|roc_auc_score|mean_absolute_error|r2_score|matthews_corrcoef|average_precision_score|log_loss>([0, 1, 1], [0, 1, 0]).<item()|round(3)|mean()>
result = metrics.<precision_recall_curve([0, 0], [0.2, 0.3])|average_precision_score(np.array([[0, 1], [0, 0]]), normal(2, 2))|average_precision_score(np.array([[0, 1], [0, 0]]), normal(2, 2), average=None)|average_precision_score(np.array([[0, 1], [0, 0]]), normal(2, 2), average="weighted")|average_precision_score(np.array([[0, 1], [0, 0]]), normal(2, 2), average="samples")|average_precision_score([0, 0], [0.2, 0.3])|mean_squared_error([1, 2], [2, 4], squared=False)|log_loss([0, 1], [[0.2, 0.2], [0.1, 0.6]])|log_loss([0, 1], [1, 0.5], eps=1e-7)|classification_report([0, 1, 1], [0, 1, 0])|silhouette_score(normal(9, 2), labels(9, 2))|mean_squared_error(normal(3).astype("float32"), np.ones(3, "float32"))>
result = attempt(metrics.roc_auc_score, [1, 1], [0.2, 0.3])
result = near(pipeline.make_pipeline(preprocessing.StandardScaler(), <decomposition.PCA(3)|cluster.KMeans(3, random_state=0)|preprocessing.Normalizer()>).fit_transform(normal(30, 4))[:2])
result = preprocessing.<StandardScaler()|MinMaxScaler()|RobustScaler()|Normalizer()|QuantileTransformer(n_quantiles=4)|PolynomialFeatures()|KBinsDiscretizer(3, encode="ordinal")|PowerTransformer()>.fit_transform(normal(7, 2)<|.astype("float32")>); result = result.dtype.name, near(result, 2)
result = preprocessing.<LabelEncoder()|LabelBinarizer()|MultiLabelBinarizer()>.fit_transform(["b", "a", "c"])
result = feature_extraction.text.<Count|Tfidf>Vectorizer(<|max_features=9>).fit_transform(WORDS).toarray()[:, :9]
m = cluster.<KMeans(3, random_state=0)|KMeans(3, n_init=2, random_state=0)|KMeans(3, init="random", random_state=0)|KMeans(n_clusters=3, n_init=20, n_jobs=2)|KMeans(3)|KMeans(3, algorithm="full")|MiniBatchKMeans(3, random_state=0)|SpectralClustering(3, random_state=0)|AgglomerativeClustering(3)|DBSCAN(0.6)>; np.random.seed(0); result = m.fit_predict(normal(30, 2)).tolist(), np.random.rand()
result = cluster.k_means(normal(30, 2), 3, random_state=0)[0]
result = near(mixture.<GaussianMixture|BayesianGaussianMixture>(n_components=3, random_state=0).fit(normal(30, 2)).means_)
m = decomposition.<PCA(2)|PCA(2, whiten=True)|PCA(0.9)|TruncatedSVD(2)|KernelPCA(2)|FastICA(2)|IncrementalPCA(2)|NMF(2)>; np.random.seed(0); x = abs(normal(<9, 4|600, 15>)); result = near(<m.fit_transform(x)|m.fit(x).transform(x)>[:3], 4)
result = near(manifold.<TSNE(random_state=0, perplexity=3)|MDS(random_state=0)|Isomap()>.fit_transform(normal(12, 3))[:2], 2)
result = near(linear_model.<LinearRegression()|Ridge()|Lasso(0.01)|LogisticRegression()|LogisticRegression(solver="lbfgs")|LogisticRegression(solver="liblinear")|LogisticRegression(solver="lbfgs", multi_class="multinomial")|LogisticRegression(solver="liblinear", multi_class="ovr")|SGDClassifier(random_state=0)>.fit(normal(30, 2), labels(30, <2|3>)).coef_)
result = near(svm.<SVC()|SVC(gamma="auto")|SVC(kernel="linear")|LinearSVC(random_state=0)>.fit(normal(30, 2), labels(30, 2)).decision_function(normal(3, 2)))
result = <tree.DecisionTreeClassifier(random_state=0)|ensemble.RandomForestClassifier(9, random_state=0)|neighbors.KNeighborsClassifier()>.fit(normal(30, 4), labels(30, 2)).predict_proba(normal(5, 4))
result = entries(neighbors.kneighbors_graph(normal(5, 2), 2))
result = np.array(picture("RGB").<resize((3, 2), Image.BILINEAR)|resize((9, 7), Image.NEAREST)|resize((3, 2), Image.ANTIALIAS)|rotate(30)|rotate(30, Image.BILINEAR, True)|crop((0.5, 1.5, 3.5, 4))|convert("L")|convert("YCbCr")|convert("HSV")|convert("F")|filter(ImageFilter.GaussianBlur(1))|filter(ImageFilter.SMOOTH)|transpose(Image.FLIP_LEFT_RIGHT)|transform((3, 3), Image.AFFINE, (1, 0.3, 0, 0, 1, 0))>).tobytes().hex()
result = np.array(<ImageOps.fit(picture(), (3, 3))|ImageOps.autocontrast(picture())|ImageOps.equalize(picture())|ImageOps.grayscale(picture())|ImageEnhance.Color(picture()).enhance(0.5)|ImageEnhance.Sharpness(picture()).enhance(1.5)|Image.fromarray(labels(12, 9).astype("uint8").reshape(2, 2, 3), "RGB")|Image.fromarray(labels(4, 9).astype("int8").reshape(2, 2), mode="L")>).tobytes().hex()
f = io.BytesIO(); <picture()|Image.fromarray(labels(4, 999).astype("uint16").reshape(2, 2))|Image.fromarray(labels(4, 999).astype("int32").reshape(2, 2))>.save(f, "<PNG|JPEG>"); x = np.array(Image.open(f)); result = x.dtype.name, x.tobytes().hex()
result = list(nx.<gnp_random_graph(6, 0.5, 0)|barabasi_albert_graph(7, 2, 0)|watts_strogatz_graph(7, 2, 0.5, 0)|from_dict_of_lists({2: [0], 0: [1]})|from_numpy_matrix(links())|random_regular_graph(2, 6, 0)>.edges())
result = entries(nx.<adjacency_matrix|laplacian_matrix|normalized_laplacian_matrix|to_scipy_sparse_matrix>(<nx.from_dict_of_lists({2: [0, 2], 0: [1]})|nx.from_numpy_matrix(links())>))
result = nx.adjacency_matrix(nx.karate_club_graph()).sum()
result = list(nx.readwrite.json_graph.node_link_graph({"nodes": [{"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]}).edges())
result = sorted(nx.<node_link_data(nx.path_graph(2))>)
f = io.BytesIO(); sio.savemat(f, {"a": sp.csc_matrix(links()), "s": "text"}); x = sio.loadmat(f); result = entries(x["a"]), shown(x["s"])
f = io.BytesIO(); sio.savemat(f, {"s": {"a": sp.csc_matrix(links()), "b": np.ones(2)}}); result = entries(sio.loadmat(f<)["s"]["a"][0, 0]|, struct_as_record=False)["s"][0, 0].a|, squeeze_me=True)["s"]["a"].item()|, simplify_cells=True)["s"]["a"]>)
"""

if __name__ == "__main__":
    main_of_all(PRELUDE, PROGRAMS)
