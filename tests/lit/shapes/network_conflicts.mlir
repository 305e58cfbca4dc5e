// The verifier warns first of a conflict that TensorFlow's MLIR lets pass.
// RUN: tf-opt -tf-shape-inference -split-input-file -verify-diagnostics %s

func.func @main(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // expected-warning @+2 {{inner sizes 3 and 4 must be equal}}
  // expected-error @+1 {{inner sizes 3 and 4 must be equal}}
  %0 = "tf.MatMul"(%a, %b) : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @main(%x: tensor<1x8x8x4xf32>, %w: tensor<3x3x3x16xf32>) {
  // expected-error @+1 {{the input has 4 channels, but the filter is for a multiple of 3}}
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<1x8x8x4xf32>, tensor<3x3x3x16xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @main(%x: tensor<1x3x3x4xf32>) {
  // expected-warning @+2 {{a window of 7 does not fit in a size of 3}}
  // expected-error @+1 {{a window of 7 does not fit in a size of 3}}
  %0 = "tf.AvgPool"(%x) {ksize = [1, 7, 7, 1], strides = [1, 1, 1, 1], padding = "VALID"} : (tensor<1x3x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @main(%logits: tensor<8x10xf32>, %labels: tensor<4xi32>) {
  // expected-error @+1 {{sizes 8 and 4 must be equal}}
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%logits, %labels) : (tensor<8x10xf32>, tensor<4xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
