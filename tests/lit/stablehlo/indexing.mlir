// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @embedding(
// CHECK-SAME:      %arg0: tensor<10x4xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2x3xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2x3x4xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%arg1) : (tensor<2x3xi32>) -> tensor<2x3x1xi32>
// CHECK-NEXT:    %[[GATHER:.*]] = "stablehlo.gather"(%arg0, %[[RESHAPE]]) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 4>}> : (tensor<10x4xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return %[[GATHER]] : tensor<2x3x4xf32>
// CHECK-NEXT:  }
func.func @embedding(%arg0: tensor<10x4xf32>, %arg1: tensor<2x3xi32>) -> tensor<2x3x4xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.GatherV2"(%arg0, %arg1, %cst) <{batch_dims = 0 : i64}> : (tensor<10x4xf32>, tensor<2x3xi32>, tensor<i32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @scatter(
// CHECK-SAME:      %arg0: tensor<5x2xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x1xi32> {tf_saved_model.index_path = ["input_1"]}, %arg2: tensor<3x2xf32> {tf_saved_model.index_path = ["input_2"]}) -> (tensor<5x2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[SCATTER:.*]] = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
// CHECK-NEXT:    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg3, %arg4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<5x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<5x2xf32>
// CHECK-NEXT:    return %[[SCATTER]] : tensor<5x2xf32>
// CHECK-NEXT:  }
func.func @scatter(%arg0: tensor<5x2xf32>, %arg1: tensor<3x1xi32>, %arg2: tensor<3x2xf32>) -> tensor<5x2xf32> {
  %0 = "tf.TensorScatterAdd"(%arg0, %arg1, %arg2) <{bad_indices_policy = ""}> : (tensor<5x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<5x2xf32>
  return %0 : tensor<5x2xf32>
}

// A row with a negative id goes to a spare segment.
// CHECK-LABEL: func.func @segments(
// CHECK-SAME:      %arg0: tensor<4x2xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<4xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<3x2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%arg1, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<3> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[SELECT:.*]] = "stablehlo.select"(%[[compare]], %[[CONSTANT_1]], %arg1) : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%[[SELECT]]) : (tensor<4xi32>) -> tensor<4x1xi32>
// CHECK-NEXT:    %[[CONSTANT_2:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
// CHECK-NEXT:    %[[SCATTER:.*]] = "stablehlo.scatter"(%[[CONSTANT_2]], %[[RESHAPE]], %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<4x2xf32>, tensor<4x1xi32>, tensor<4x2xf32>) -> tensor<4x2xf32>
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%[[SCATTER]]) <{limit_indices = array<i64: 3, 2>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<4x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[SLICE]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @segments(%arg0: tensor<4x2xf32>, %arg1: tensor<4xi32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%arg0, %arg1, %cst) : (tensor<4x2xf32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// An index out of range gives a row of zeros, so it must not be clamped.
// CHECK-LABEL: func.func @one_hot(
// CHECK-SAME:      %arg0: tensor<2xi32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%arg0) : (tensor<2xi32>) -> tensor<2x1xi32>
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%[[RESHAPE]]) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<2x1xi32>) -> tensor<2x3xi32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<[0, 1, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[BROADCAST_IN_DIM_1:.*]] = "stablehlo.broadcast_in_dim"(%[[CONSTANT]]) <{broadcast_dimensions = array<i64: 1>}> : (tensor<3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%[[BROADCAST_IN_DIM]], %[[BROADCAST_IN_DIM_1]]) <{comparison_direction = #stablehlo<comparison_direction EQ>}> : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<1.000000e+00> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
// CHECK-NEXT:    %[[CONSTANT_2:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
// CHECK-NEXT:    %[[SELECT:.*]] = "stablehlo.select"(%[[compare]], %[[CONSTANT_1]], %[[CONSTANT_2]]) : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[SELECT]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @one_hot(%arg0: tensor<2xi32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.OneHot"(%arg0, %cst, %cst_0, %cst_1) <{axis = -1 : i64}> : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
