"""The backend functions, losses, metrics, regularizers and constraints of both Kerases, on the same values."""
import json
import numpy as np
import tensorflow as tf
import keras

BACKEND = """
    batch_dot(m,m,1) batch_dot(t,t,[2,2]) batch_dot(t,t,[1,1]) batch_dot(t,m,[2,1]) batch_dot(m,t,[1,2]) batch_dot(q,q,[3,3])
    dot(t,transpose(m)) dot(m,permute_dimensions(t,(0,2,1))) sqrt(m) clip(m,.2,None) var(t,1) std(t,[0,1],True) mean(m>0)
    logsumexp(m,1) l2_normalize(t) softmax(t,1) relu(m,.1,.5,.2) elu(m,.5) hard_sigmoid(4*m) round(2.5*sign(m)) cumprod(m,1)
    repeat_elements(t,2,1) repeat(m,2) tile(m,[1,2]) arange(5) batch_flatten(t) temporal_padding(t) reverse(t,1) one_hot(i,3)
    resize_images(q,2,2,"channels_last","bilinear") pool2d(q,(2,2),padding="same",pool_mode="avg") bias_add(t,m[0])
    conv1d(t,permute_dimensions(t,(0,2,1)),padding="causal") switch(m[:,0]>0,m,-m) in_top_k(m,i,1) in_train_phase(m,-m)
    normalize_batch_in_training(q,None,None,[0,1,2])[2] random_normal((3,),seed=1) random_binomial((9,),.5,seed=1) dropout(t,.5,seed=1)
    categorical_crossentropy(y,softmax(40*m)) binary_crossentropy(y,sigmoid(40*m)) binary_crossentropy(y,p) categorical_crossentropy(y,p)
    sparse_categorical_crossentropy(i,softmax(40*m)) sparse_categorical_crossentropy(i,p) categorical_crossentropy(y,m,True)
    ctc_decode(softmax(t),i*0+4)[0][0] ctc_decode(softmax(t),i*0+4,False)[0][0]
"""
LOSSES = """
    mse mae mape msle hinge squared_hinge categorical_hinge logcosh categorical_crossentropy binary_crossentropy kld poisson
    cosine_proximity
"""
METRICS = "binary_accuracy categorical_accuracy top_k_categorical_accuracy cosine_proximity kullback_leibler_divergence"
OTHERS = """
    regularizers.l1(l=.5)(m) regularizers.l2(.5)(m) regularizers.l1_l2()(m) regularizers.get("l2")(m) constraints.max_norm(.5)(m)
    constraints.non_neg()(m) constraints.unit_norm()(m) constraints.min_max_norm(.2,.4,.5)(m) losses.sparse_categorical_crossentropy(i,p)
    metrics.sparse_categorical_accuracy(backend.cast(i[:,None],"float32"),p) metrics.sparse_top_k_categorical_accuracy(i,p,1)
    layers.Dot(3)([q,q]) layers.Dot(1,True)([t,t])
"""
m, t, q = (np.sin(np.arange(np.prod(shape))).reshape(shape) for shape in [(2, 3), (2, 4, 3), (2, 2, 2, 3)])
arrays = {"m": m, "t": t, "q": q, "y": np.eye(3)[:2], "p": np.array([[0.2, 0.8, 0], [0.1, 0.6, 0.3]])}
tensors = {name: tf.constant(value, tf.float32) for name, value in arrays.items()}
tensors["i"] = tf.constant([2, 1])

results, tensors_by_name = {}, {}
for prefix, library in [("keras", keras), ("tf.keras", tf.keras)]:
    names = dict(vars(library.backend), logsumexp=tf.reduce_logsumexp, **tensors)
    names.update({each: getattr(library, each) for each in ("backend", "layers", "losses", "metrics", "regularizers", "constraints")})
    expressions = BACKEND.split() + OTHERS.split()
    expressions += ["losses.%s(y,p)" % name for name in LOSSES.split()] + ["metrics.%s(y,p)" % name for name in METRICS.split()]
    for expression in expressions:
        tensors_by_name[prefix + " " + expression] = eval(expression, names)
    results[prefix + " names"] = [library.metrics.get(name).__name__ for name in ("mse mae logcosh " + METRICS).split()]
for name, value in keras.backend.get_session().run(tensors_by_name).items():
    results[name] = [list(value.shape), float(np.dot(value.ravel(), 2 + np.cos(np.arange(value.size))))]
print("RESULT", json.dumps(results))
