"""Each layer of both Kerases from equal weights: its weights' names and shapes, its output, and its config."""
import json
import numpy as np
import tensorflow as tf
import keras

VECTOR, SERIES, IMAGE, VOLUME, CLIP = (3, 4), (2, 5, 3), (2, 4, 4, 2), (1, 3, 3, 3, 2), (1, 2, 3, 3, 2)
SHARED = {
    VECTOR: """Dense(3,activation="elu") Dense(3,activation="selu") Dense(3,activation="hard_sigmoid") Dense(3,activation="softsign") Dense(3,activation="exponential") PReLU()
        LeakyReLU() AlphaDropout(.1) GaussianDropout(.1) Dropout(.1) ActivityRegularization(.1) ELU() ThresholdedReLU(.2) ReLU(.5,.1,.2) Softmax() RepeatVector(2) Reshape((-1,2)) BatchNormalization()""",
    SERIES: """Dense(2) Conv1D(2,2,padding="causal",dilation_rate=2) SeparableConv1D(2,2) LocallyConnected1D(2,2) Permute((2,1))
        MaxPool1D(2,padding="same") AvgPool1D(2,padding="same") GlobalAvgPool1D() GlobalMaxPool1D() UpSampling1D() Cropping1D()
        ZeroPadding1D((1,2)) SpatialDropout1D(.1) Masking() SimpleRNN(2) GRU(2) GRU(2,reset_after=True,implementation=2) LSTM(2,go_backwards=True)
        LSTM(2,unroll=True,return_sequences=True) RNN([LSTMCell(2),GRUCell(3)]) Bidirectional(LSTM(2)) TimeDistributed(Dense(2))
        BatchNormalization(axis=1,scale=False)""",
    IMAGE: """Conv2D(2,3,strides=2,padding="same") Conv2DTranspose(2,3,strides=2,output_padding=1) SeparableConv2D(2,2)
        DepthwiseConv2D(2,depth_multiplier=2) LocallyConnected2D(2,2) MaxPool2D() AvgPool2D(3,padding="same") GlobalAvgPool2D()
        UpSampling2D() UpSampling2D(interpolation="bilinear") ZeroPadding2D() Cropping2D(1) Flatten("channels_first")
        BatchNormalization()""",
    VOLUME: "Conv3D(2,2) Conv3DTranspose(1,2) MaxPool3D() GlobalMaxPool3D() UpSampling3D() ZeroPadding3D() Cropping3D()",
    CLIP: "ConvLSTM2D(2,2) TimeDistributed(Conv2D(1,2))",
}
KERAS_1 = {
    VECTOR: """Dense(output_dim=2,init="uniform",bias=False,W_regularizer="l2") Dropout(p=.5) Highway() MaxoutDense(2,3)
        BatchNormalization(mode=0,gamma_init="zero") PReLU(init="one") GaussianNoise(sigma=1.)""",
    SERIES: """Convolution1D(nb_filter=2,filter_length=2,border_mode="same",subsample_length=2) MaxPooling1D(pool_length=3,stride=1)
        UpSampling1D(length=3) LSTM(output_dim=2,inner_activation="sigmoid",dropout_W=.1,consume_less="gpu")
        AtrousConv1D(2,2,atrous_rate=2) Conv1D(2,2,strides=2,data_format="channels_first")""",
    IMAGE: """Convolution2D(2,3,2,subsample=(2,1),dim_ordering="tf") Conv2D(nb_filter=1,nb_row=2,nb_col=3)
        Deconvolution2D(2,3,3,output_shape=(None,6,6,2)) MaxPooling2D(border_mode="same",dim_ordering="th")
        Conv2D(2,2,dim_ordering="th") SeparableConv2D(2,2,dim_ordering="th") AvgPool2D(dim_ordering="th")""",
    VOLUME: 'Convolution3D(2,1,2,3) Conv3D(2,2,dim_ordering="th") MaxPool3D(dim_ordering="th")',
}


def waves(shape, phase):
    return np.sin(np.arange(np.prod(shape)) * 0.7 + phase).reshape(shape)


results, outputs, assignments = {}, {}, []
for prefix, library, table in [("keras", keras, SHARED), ("keras 1", keras, KERAS_1), ("tf.keras", tf.keras, SHARED)]:
    layers = dict(vars(library.layers))
    for shape, expressions in table.items():
        start = library.layers.Input(tensor=tf.constant(waves(shape, 0), tf.float32))
        for expression in expressions.split():
            key = "%s %s %dD" % (prefix, expression, len(shape))
            layer = eval(expression, layers)
            with tf.name_scope(prefix.replace(" ", "") + "/"):
                outputs[key] = layer(start)
            for index, weight in enumerate(layer.weights):
                value = waves(weight.shape.as_list(), index).astype("float32")
                assignments.append(weight.assign(abs(value) if "variance" in weight.name else value))
            copy = library.layers.deserialize(library.layers.serialize(layer))
            results[key] = {"weights": " ".join("%s%s" % (weight.name, weight.shape) for weight in layer.weights)}
            results[key]["copies"] = type(copy) is type(layer) and copy.name == layer.name
            if library is keras:  # 2.2.4 refuses a file with any other key
                results[key]["config"] = " ".join(sorted(set(layer.get_config()) - {"dtype"}))
                results[key]["shape"] = str(layer.compute_output_shape(shape))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(assignments)
    for key, output in session.run(outputs).items():
        results[key]["output"] = [list(output.shape), float((output * waves(output.shape, 1)).sum())]
print("RESULT", json.dumps(results))
