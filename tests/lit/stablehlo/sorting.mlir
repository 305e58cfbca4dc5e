// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @top_k(
// CHECK-SAME:      %arg0: tensor<2x5xi32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x2xi32> {tf_saved_model.index_path = ["output_0"]}, tensor<2x2xi32> {tf_saved_model.index_path = ["output_1"]}) {
// CHECK-NEXT:    %[[TOP_K:.*]]:2 = "chlo.top_k"(%arg0) <{k = 2 : i64}> : (tensor<2x5xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>)
// CHECK-NEXT:    return %[[TOP_K]]#0, %[[TOP_K]]#1 : tensor<2x2xi32>, tensor<2x2xi32>
// CHECK-NEXT:  }
func.func @top_k(%arg0: tensor<2x5xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %values, %indices = "tf.TopKV2"(%arg0, %cst) <{sorted = true}> : (tensor<2x5xi32>, tensor<i32>) -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: func.func @search(
// CHECK-SAME:      %arg0: tensor<1x5xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<1x2xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<1x2xi32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = array<i64: 0, 2>}> : (tensor<1x5xf32>) -> tensor<1x2x5xf32>
// CHECK-NEXT:    %[[BROADCAST_IN_DIM_1:.*]] = "stablehlo.broadcast_in_dim"(%arg1) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<1x2xf32>) -> tensor<1x2x5xf32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%[[BROADCAST_IN_DIM]], %[[BROADCAST_IN_DIM_1]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<1x2x5xf32>, tensor<1x2x5xf32>) -> tensor<1x2x5xi1>
// CHECK-NEXT:    %[[CONVERT:.*]] = "stablehlo.convert"(%[[compare]]) : (tensor<1x2x5xi1>) -> tensor<1x2x5xi32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[REDUCE:.*]] = "stablehlo.reduce"(%[[CONVERT]], %[[CONSTANT]]) <{dimensions = array<i64: 2>}> ({
// CHECK-NEXT:    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg2, %arg3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<i32>) -> ()
// CHECK-NEXT:    }) : (tensor<1x2x5xi32>, tensor<i32>) -> tensor<1x2xi32>
// CHECK-NEXT:    return %[[REDUCE]] : tensor<1x2xi32>
// CHECK-NEXT:  }
func.func @search(%arg0: tensor<1x5xf32>, %arg1: tensor<1x2xf32>) -> tensor<1x2xi32> {
  %0 = "tf.LowerBound"(%arg0, %arg1) : (tensor<1x5xf32>, tensor<1x2xf32>) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}
