// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// The weights are not copied for each example.
// CHECK-LABEL: func.func @dense(
// CHECK-SAME:      %arg0: tensor<2x5x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x4xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2x5x4xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[DOT_GENERAL:.*]] = "stablehlo.dot_general"(%arg0, %arg1) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>}> : (tensor<2x5x3xf32>, tensor<3x4xf32>) -> tensor<2x5x4xf32>
// CHECK-NEXT:    return %[[DOT_GENERAL]] : tensor<2x5x4xf32>
// CHECK-NEXT:  }
func.func @dense(%arg0: tensor<2x5x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x5x4xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = false, adj_y = false, grad_x = false, grad_y = false}> : (tensor<2x5x3xf32>, tensor<3x4xf32>) -> tensor<2x5x4xf32>
  return %0 : tensor<2x5x4xf32>
}

// CHECK-LABEL: func.func @einsum(
// CHECK-SAME:      %arg0: tensor<2x3x4xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2x4x5xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2x3x5xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[DOT_GENERAL:.*]] = "stablehlo.dot_general"(%arg0, %arg1) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}> : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
// CHECK-NEXT:    return %[[DOT_GENERAL]] : tensor<2x3x5xf32>
// CHECK-NEXT:  }
func.func @einsum(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "bij,bjk->bik"}> : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// StableHLO leaves the upper triangle undefined.
// CHECK-LABEL: func.func @cholesky(
// CHECK-SAME:      %arg0: tensor<3x3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[IOTA:.*]] = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<3x3xi32>
// CHECK-NEXT:    %[[IOTA_1:.*]] = "stablehlo.iota"() <{iota_dimension = 1 : i64}> : () -> tensor<3x3xi32>
// CHECK-NEXT:    %[[CHOLESKY:.*]] = "stablehlo.cholesky"(%arg0) <{lower = true}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%[[IOTA]], %[[IOTA_1]]) <{comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<3x3xi32>, tensor<3x3xi32>) -> tensor<3x3xi1>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
// CHECK-NEXT:    %[[SELECT:.*]] = "stablehlo.select"(%[[compare]], %[[CHOLESKY]], %[[CONSTANT]]) : (tensor<3x3xi1>, tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
// CHECK-NEXT:    return %[[SELECT]] : tensor<3x3xf32>
// CHECK-NEXT:  }
func.func @cholesky(%arg0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = "tf.Cholesky"(%arg0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}
