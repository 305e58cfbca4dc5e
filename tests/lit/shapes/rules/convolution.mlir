// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for convolutions and their gradients.

// CHECK-LABEL: func.func @same_padding_rounds_up(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<?x5x4x4xf32> {
func.func @same_padding_rounds_up(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<?x9x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @valid_padding(%arg0: tensor<2x9x?x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<2x4x?x4xf32> {
func.func @valid_padding(%arg0: tensor<2x9x?x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<2x9x?x3xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @dilated(%arg0: tensor<1x9x8x3xf32>, %arg1: tensor<3x2x3x4xf32>) -> tensor<1x3x6x4xf32> {
func.func @dilated(%arg0: tensor<1x9x8x3xf32>, %arg1: tensor<3x2x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{dilations = [1, 3, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x9x8x3xf32>, tensor<3x2x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @explicit_padding(%arg0: tensor<1x9x8x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<1x10x9x4xf32> {
func.func @explicit_padding(%arg0: tensor<1x9x8x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{explicit_paddings = [0, 0, 1, 2, 0, 3, 0, 0], padding = "EXPLICIT", strides = [1, 1, 1, 1]}> : (tensor<1x9x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @grouped(%arg0: tensor<1x9x8x6xf32>, %arg1: tensor<1x1x3x4xf32>) -> tensor<1x9x8x4xf32> {
func.func @grouped(%arg0: tensor<1x9x8x6xf32>, %arg1: tensor<1x1x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x9x8x6xf32>, tensor<1x1x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @channels_first(%arg0: tensor<?x3x9x8xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<?x4x4x6xf32> {
func.func @channels_first(%arg0: tensor<?x3x9x8xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NCHW", padding = "VALID", strides = [1, 1, 2, 1]}> : (tensor<?x3x9x8xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unranked_input(%arg0: tensor<*xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<?x?x?x4xf32> {
func.func @unranked_input(%arg0: tensor<*xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @depthwise_multiplies_channels(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x3x3x2xf32>) -> tensor<?x7x6x6xf32> {
func.func @depthwise_multiplies_channels(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x3x3x2xf32>) -> tensor<*xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%arg0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<?x9x8x3xf32>, tensor<3x3x3x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @three_dimensions(%arg0: tensor<?x5x9x8x3xf32>, %arg1: tensor<2x3x3x3x4xf32>) -> tensor<?x4x4x3x4xf32> {
func.func @three_dimensions(%arg0: tensor<?x5x9x8x3xf32>, %arg1: tensor<2x3x3x3x4xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv3D"(%arg0, %arg1) <{padding = "VALID", strides = [1, 1, 2, 2, 1]}> : (tensor<?x5x9x8x3xf32>, tensor<2x3x3x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @transposed(%arg0: tensor<3x3x3x4xf32>, %arg1: tensor<?x4x3x4xf32>) -> tensor<2x8x6x3xf32> {
func.func @transposed(%arg0: tensor<3x3x3x4xf32>, %arg1: tensor<?x4x3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 8, 6, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%cst, %arg0, %arg1) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<4xi32>, tensor<3x3x3x4xf32>, tensor<?x4x3x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @filter_gradient(%arg0: tensor<?x8x6x3xf32>, %arg1: tensor<?x8x6x4xf32>) -> tensor<3x2x3x4xf32> {
func.func @filter_gradient(%arg0: tensor<?x8x6x3xf32>, %arg1: tensor<?x8x6x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropFilter"(%arg0, %cst, %arg1) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<?x8x6x3xf32>, tensor<4xi32>, tensor<?x8x6x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @dilation_2d(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x2x3xf32>) -> tensor<?x5x7x3xf32> {
func.func @dilation_2d(%arg0: tensor<?x9x8x3xf32>, %arg1: tensor<3x2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Dilation2D"(%arg0, %arg1) {T = f32, padding = "VALID", rates = [1, 2, 1, 1], strides = [1, 1, 1, 1]} : (tensor<?x9x8x3xf32>, tensor<3x2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
