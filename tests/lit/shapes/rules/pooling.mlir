// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for pools, patches and their gradients.

// CHECK-LABEL: func.func @max_pool_valid(%arg0: tensor<?x9x8x3xf32>) -> tensor<?x4x4x3xf32> {
func.func @max_pool_valid(%arg0: tensor<?x9x8x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool"(%arg0) <{ksize = [1, 3, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<?x9x8x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @avg_pool_same(%arg0: tensor<2x9x?x3xf32>) -> tensor<2x5x?x3xf32> {
func.func @avg_pool_same(%arg0: tensor<2x9x?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.AvgPool"(%arg0) <{ksize = [1, 3, 3, 1], padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<2x9x?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @max_pool_over_channels(%arg0: tensor<?x4x5x6xf32>) -> tensor<?x4x5x2xf32> {
func.func @max_pool_over_channels(%arg0: tensor<?x4x5x6xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool"(%arg0) <{ksize = [1, 1, 1, 3], padding = "VALID", strides = [1, 1, 1, 3]}> : (tensor<?x4x5x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @channels_first(%arg0: tensor<?x3x9x8xf32>) -> tensor<?x3x4x4xf32> {
func.func @channels_first(%arg0: tensor<?x3x9x8xf32>) -> tensor<*xf32> {
  %0 = "tf.AvgPool"(%arg0) <{data_format = "NCHW", ksize = [1, 1, 3, 2], padding = "VALID", strides = [1, 1, 2, 2]}> : (tensor<?x3x9x8xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @window_as_operand(%arg0: tensor<?x9x8x3xf32>) -> tensor<?x4x4x3xf32> {
func.func @window_as_operand(%arg0: tensor<?x9x8x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 3, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 2, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.MaxPoolV2"(%arg0, %cst, %cst_0) <{padding = "VALID"}> : (tensor<?x9x8x3xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @with_argmax(%arg0: tensor<?x8x8x3xf32>) -> (tensor<?x4x4x3xf32>, tensor<?x4x4x3xi64>) {
func.func @with_argmax(%arg0: tensor<?x8x8x3xf32>) -> (tensor<*xf32>, tensor<*xi64>) {
  %0:2 = "tf.MaxPoolWithArgmax"(%arg0) {T = f32, Targmax = i64, ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<?x8x8x3xf32>) -> (tensor<*xf32>, tensor<*xi64>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xi64>
}

// CHECK-LABEL: func.func @three_dimensions(%arg0: tensor<?x4x6x8x3xf32>) -> tensor<?x2x3x4x3xf32> {
func.func @three_dimensions(%arg0: tensor<?x4x6x8x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool3D"(%arg0) <{ksize = [1, 2, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 2, 1]}> : (tensor<?x4x6x8x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @patches(%arg0: tensor<?x9x8x3xf32>) -> tensor<?x4x4x18xf32> {
func.func @patches(%arg0: tensor<?x9x8x3xf32>) -> tensor<*xf32> {
  %0 = "tf.ExtractImagePatches"(%arg0) <{ksizes = [1, 3, 2, 1], padding = "VALID", rates = [1, 1, 1, 1], strides = [1, 2, 2, 1]}> : (tensor<?x9x8x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @avg_pool_gradient(%arg0: tensor<?x2x3x3xf32>) -> tensor<2x4x6x3xf32> {
func.func @avg_pool_gradient(%arg0: tensor<?x2x3x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 4, 6, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.AvgPoolGrad"(%cst, %arg0) <{ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<4xi32>, tensor<?x2x3x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
