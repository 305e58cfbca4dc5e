// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @shape_arithmetic(
// CHECK-SAME:      %arg0: tensor<2x3x4xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<24xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%arg0) : (tensor<2x3x4xf32>) -> tensor<24xf32>
// CHECK-NEXT:    return %[[RESHAPE]] : tensor<24xf32>
// CHECK-NEXT:  }
func.func @shape_arithmetic(%arg0: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %0 = "tf.Size"(%arg0) : (tensor<2x3x4xf32>) -> tensor<i32>
  %1 = "tf.Pack"(%0) <{axis = 0 : i64}> : (tensor<i32>) -> tensor<1xi32>
  %2 = "tf.Reshape"(%arg0, %1) : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<24xf32>
  return %2 : tensor<24xf32>
}

// CHECK-LABEL: func.func @concat(
// CHECK-SAME:      %arg0: tensor<2x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2x1xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<4x2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONCATENATE:.*]] = "stablehlo.concatenate"(%arg0, %arg1) <{dimension = 1 : i64}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "stablehlo.transpose"(%[[CONCATENATE]]) <{permutation = array<i64: 1, 0>}> : (tensor<2x4xf32>) -> tensor<4x2xf32>
// CHECK-NEXT:    return %[[TRANSPOSE]] : tensor<4x2xf32>
// CHECK-NEXT:  }
func.func @concat(%arg0: tensor<2x3xf32>, %arg1: tensor<2x1xf32>) -> tensor<4x2xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%arg0, %arg1, %cst) : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<i32>) -> tensor<2x4xf32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.Transpose"(%0, %cst_0) : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @tile(
// CHECK-SAME:      %arg0: tensor<2x1xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<4x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = array<i64: 1, 3>}> : (tensor<2x1xf32>) -> tensor<2x2x3x1xf32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%[[BROADCAST_IN_DIM]]) : (tensor<2x2x3x1xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:    return %[[RESHAPE]] : tensor<4x3xf32>
// CHECK-NEXT:  }
func.func @tile(%arg0: tensor<2x1xf32>) -> tensor<4x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Tile"(%arg0, %cst) : (tensor<2x1xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @mirror_pad(
// CHECK-SAME:      %arg0: tensor<4xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<7xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 3>, start_indices = array<i64: 1>, strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[SLICE_1:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 3>, start_indices = array<i64: 2>, strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<1xf32>
// CHECK-NEXT:    %[[REVERSE:.*]] = "stablehlo.reverse"(%[[SLICE]]) <{dimensions = array<i64: 0>}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[CONCATENATE:.*]] = "stablehlo.concatenate"(%[[REVERSE]], %arg0, %[[SLICE_1]]) <{dimension = 0 : i64}> : (tensor<2xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<7xf32>
// CHECK-NEXT:    return %[[CONCATENATE]] : tensor<7xf32>
// CHECK-NEXT:  }
func.func @mirror_pad(%arg0: tensor<4xf32>) -> tensor<7xf32> {
  %cst = "tf.Const"() <{value = dense<[[2, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.MirrorPad"(%arg0, %cst) <{mode = "REFLECT"}> : (tensor<4xf32>, tensor<1x2xi32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

// A splat is never expanded.
// CHECK-LABEL: func.func @splat(
// CHECK-SAME:      %arg0: tensor<f32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<1000x1000xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<1000x1000xf32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<1.000000e+00> : tensor<1000x1000xf32>}> : () -> tensor<1000x1000xf32>
// CHECK-NEXT:    %[[ADD:.*]] = "stablehlo.add"(%[[BROADCAST_IN_DIM]], %[[CONSTANT]]) : (tensor<1000x1000xf32>, tensor<1000x1000xf32>) -> tensor<1000x1000xf32>
// CHECK-NEXT:    return %[[ADD]] : tensor<1000x1000xf32>
// CHECK-NEXT:  }
func.func @splat(%arg0: tensor<f32>) -> tensor<1000x1000xf32> {
  %cst = "tf.Const"() <{value = dense<1000> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Fill"(%cst, %cst_0) : (tensor<2xi32>, tensor<f32>) -> tensor<1000x1000xf32>
  %1 = "tf.AddV2"(%arg0, %0) : (tensor<f32>, tensor<1000x1000xf32>) -> tensor<1000x1000xf32>
  return %1 : tensor<1000x1000xf32>
}
