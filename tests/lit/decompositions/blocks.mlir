// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @depth_to_space(
// CHECK-SAME:      %arg0: tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[1, 2, 3, 2, 2, 2]> : tensor<6xi32>}> : () -> tensor<6xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST]]) : (tensor<1x2x3x8xf32>, tensor<6xi32>) -> tensor<1x2x3x2x2x2xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[0, 1, 3, 2, 4, 5]> : tensor<6xi32>}> : () -> tensor<6xi32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "tf.Transpose"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<1x2x3x2x2x2xf32>, tensor<6xi32>) -> tensor<1x2x2x3x2x2xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[1, 4, 6, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%[[TRANSPOSE]], %[[CONST_2]]) : (tensor<1x2x2x3x2x2xf32>, tensor<4xi32>) -> tensor<1x4x6x2xf32>
// CHECK-NEXT:    return %[[RESHAPE_1]] : tensor<1x4x6x2xf32>
// CHECK-NEXT:  }
func.func @depth_to_space(%arg0: tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32> {
  %0 = "tf.DepthToSpace"(%arg0) <{block_size = 2 : i64, data_format = "NHWC"}> : (tensor<1x2x3x8xf32>) -> tensor<1x4x6x2xf32>
  return %0 : tensor<1x4x6x2xf32>
}

// CHECK-LABEL: func.func @space_to_batch(
// CHECK-SAME:      %arg0: tensor<1x5x2xf32>) -> tensor<2x3x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 0], [1, 0], [0, 0]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[PAD_V2:.*]] = "tf.PadV2"(%arg0, %[[CONST]], %[[CONST_1]]) : (tensor<1x5x2xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<1x6x2xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[1, 3, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%[[PAD_V2]], %[[CONST_2]]) : (tensor<1x6x2xf32>, tensor<4xi32>) -> tensor<1x3x2x2xf32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<[2, 0, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "tf.Transpose"(%[[RESHAPE]], %[[CONST_3]]) : (tensor<1x3x2x2xf32>, tensor<4xi32>) -> tensor<2x1x3x2xf32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%[[TRANSPOSE]], %[[CONST_4]]) : (tensor<2x1x3x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
// CHECK-NEXT:    return %[[RESHAPE_1]] : tensor<2x3x2xf32>
// CHECK-NEXT:  }
func.func @space_to_batch(%arg0: tensor<1x5x2xf32>) -> tensor<2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[1, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x5x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// Refused: the channels are split in two axes.
// CHECK-LABEL: func.func @split_channels(
// CHECK-SAME:      %arg0: tensor<1x1x2x2x4x!tf_type.qint8>) -> tensor<1x4x1x1x4x!tf_type.qint8> {
// CHECK-NEXT:    %[[SPACE_TO_DEPTH:.*]] = "tf.SpaceToDepth"(%arg0) <{block_size = 2 : i64, data_format = "NCHW_VECT_C"}> : (tensor<1x1x2x2x4x!tf_type.qint8>) -> tensor<1x4x1x1x4x!tf_type.qint8>
// CHECK-NEXT:    return %[[SPACE_TO_DEPTH]] : tensor<1x4x1x1x4x!tf_type.qint8>
// CHECK-NEXT:  }
func.func @split_channels(%arg0: tensor<1x1x2x2x4x!tf_type.qint8>) -> tensor<1x4x1x1x4x!tf_type.qint8> {
  %0 = "tf.SpaceToDepth"(%arg0) <{block_size = 2 : i64, data_format = "NCHW_VECT_C"}> : (tensor<1x1x2x2x4x!tf_type.qint8>) -> tensor<1x4x1x1x4x!tf_type.qint8>
  return %0 : tensor<1x4x1x1x4x!tf_type.qint8>
}
