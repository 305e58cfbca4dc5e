// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for biases, normalization and losses.

// CHECK-LABEL: func.func @bias_gives_the_channels(%arg0: tensor<2x4x?xf32>, %arg1: tensor<3xf32>) -> tensor<2x4x3xf32> {
func.func @bias_gives_the_channels(%arg0: tensor<2x4x?xf32>, %arg1: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) : (tensor<2x4x?xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @bias_channels_first(%arg0: tensor<2x?x4xf32>, %arg1: tensor<3xf32>) -> tensor<2x3x4xf32> {
func.func @bias_channels_first(%arg0: tensor<2x?x4xf32>, %arg1: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) <{data_format = "NCHW"}> : (tensor<2x?x4xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @bias_gradient(%arg0: tensor<?x4x3xf32>) -> tensor<3xf32> {
func.func @bias_gradient(%arg0: tensor<?x4x3xf32>) -> tensor<*xf32> {
  %0 = "tf.BiasAddGrad"(%arg0) : (tensor<?x4x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @softmax(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @softmax(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Softmax"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @batch_norm(%arg0: tensor<?x4x5x?xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>) -> (tensor<?x4x5x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
func.func @batch_norm(%arg0: tensor<?x4x5x?xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%arg0, %arg1, %arg2, %arg3, %arg4) <{is_training = false}> : (tensor<?x4x5x?xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @sparse_cross_entropy(%arg0: tensor<?x5xf32>, %arg1: tensor<2xi64>) -> (tensor<2xf32>, tensor<2x5xf32>) {
func.func @sparse_cross_entropy(%arg0: tensor<?x5xf32>, %arg1: tensor<2xi64>) -> (tensor<*xf32>, tensor<*xf32>) {
  %loss, %backprop = "tf.SparseSoftmaxCrossEntropyWithLogits"(%arg0, %arg1) : (tensor<?x5xf32>, tensor<2xi64>) -> (tensor<*xf32>, tensor<*xf32>)
  return %loss, %backprop : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @l2_loss(%arg0: tensor<*xf32>) -> tensor<f32> {
func.func @l2_loss(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.L2Loss"(%arg0) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @lrn_has_rank_four(%arg0: tensor<*xf32>) -> tensor<?x?x?x?xf32> {
func.func @lrn_has_rank_four(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.LRN"(%arg0) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
