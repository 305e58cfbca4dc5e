"""Write examples/convnet with Keras: `python examples/make_convnet.py`."""

from pathlib import Path

import keras

keras.utils.set_random_seed(0)
# Statistics as training would leave them, so that the batch norm is no identity.
means = keras.initializers.RandomUniform(-0.5, 0.5)
variances = keras.initializers.RandomUniform(0.5, 1.5)

image = keras.Input((8, 8, 3), name="image")
x = keras.layers.Conv2D(4, 3, use_bias=False, name="conv")(image)
x = keras.layers.BatchNormalization(
    moving_mean_initializer=means, moving_variance_initializer=variances, name="norm"
)(x)
x = keras.layers.ReLU(name="relu")(x)
x = keras.layers.GlobalAveragePooling2D(name="pool")(x)
scores = keras.layers.Dense(2, activation="softmax", name="head")(x)
model = keras.Model(image, {"scores": scores}, name="convnet")
model.export(str(Path(__file__).with_name("convnet")))
