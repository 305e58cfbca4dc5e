// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @backwards(
// CHECK-SAME:      %arg0: tensor<5x4xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 5, 2>, start_indices = array<i64: 2, 1>, strides = array<i64: 2, 1>}> : (tensor<5x4xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[REVERSE:.*]] = "stablehlo.reverse"(%[[SLICE]]) <{dimensions = array<i64: 0>}> : (tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%[[REVERSE]]) : (tensor<2x1xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[RESHAPE]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @backwards(%arg0: tensor<5x4xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<[-2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 0 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 2 : i64}> : (tensor<5x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @start_at_run_time(
// CHECK-SAME:      %arg0: tensor<5x4xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%arg1) <{limit_indices = array<i64: 1>, start_indices = array<i64: 0>, strides = array<i64: 1>}> : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%[[SLICE]]) : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:    %[[SLICE_1:.*]] = "stablehlo.slice"(%arg1) <{limit_indices = array<i64: 2>, start_indices = array<i64: 1>, strides = array<i64: 1>}> : (tensor<2xi32>) -> tensor<1xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "stablehlo.reshape"(%[[SLICE_1]]) : (tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:    %[[DYNAMIC_SLICE:.*]] = "stablehlo.dynamic_slice"(%arg0, %[[RESHAPE]], %[[RESHAPE_1]]) <{slice_sizes = array<i64: 2, 3>}> : (tensor<5x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[DYNAMIC_SLICE]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @start_at_run_time(%arg0: tensor<5x4xf32>, %arg1: tensor<2xi32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Slice"(%arg0, %arg1, %cst) : (tensor<5x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @split(
// CHECK-SAME:      %arg0: tensor<2x4xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x2xf32> {tf_saved_model.index_path = ["output_0"]}, tensor<2x2xf32> {tf_saved_model.index_path = ["output_1"]}) {
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 2, 2>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<2x4xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[SLICE_1:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 2, 4>, start_indices = array<i64: 0, 2>, strides = array<i64: 1, 1>}> : (tensor<2x4xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    return %[[SLICE]], %[[SLICE_1]] : tensor<2x2xf32>, tensor<2x2xf32>
// CHECK-NEXT:  }
func.func @split(%arg0: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xf32>
}
