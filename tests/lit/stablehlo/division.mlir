// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// StableHLO truncates.
// CHECK-LABEL: func.func @floor_div(
// CHECK-SAME:      %arg0: tensor<3xi32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<3xi32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[DIVIDE:.*]] = "stablehlo.divide"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[REMAINDER:.*]] = "stablehlo.remainder"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%[[REMAINDER]], %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[compare_1:.*]] = "stablehlo.compare"(%[[REMAINDER]], %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[compare_2:.*]] = "stablehlo.compare"(%arg1, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[XOR:.*]] = "stablehlo.xor"(%[[compare_1]], %[[compare_2]]) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
// CHECK-NEXT:    %[[AND:.*]] = "stablehlo.and"(%[[compare]], %[[XOR]]) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
// CHECK-NEXT:    %[[CONVERT:.*]] = "stablehlo.convert"(%[[AND]]) : (tensor<3xi1>) -> tensor<3xi32>
// CHECK-NEXT:    %[[SUBTRACT:.*]] = "stablehlo.subtract"(%[[DIVIDE]], %[[CONVERT]]) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[SUBTRACT]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @floor_div(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tf.FloorDiv"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @floor_mod(
// CHECK-SAME:      %arg0: tensor<3xi32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<3xi32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[REMAINDER:.*]] = "stablehlo.remainder"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%[[REMAINDER]], %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[compare_1:.*]] = "stablehlo.compare"(%[[REMAINDER]], %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[compare_2:.*]] = "stablehlo.compare"(%arg1, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[XOR:.*]] = "stablehlo.xor"(%[[compare_1]], %[[compare_2]]) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
// CHECK-NEXT:    %[[AND:.*]] = "stablehlo.and"(%[[compare]], %[[XOR]]) : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
// CHECK-NEXT:    %[[ADD:.*]] = "stablehlo.add"(%[[REMAINDER]], %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[SELECT:.*]] = "stablehlo.select"(%[[AND]], %[[ADD]], %[[REMAINDER]]) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[SELECT]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @floor_mod(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tf.FloorMod"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @scaled(
// CHECK-SAME:      %arg0: tensor<3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<4.900000e+01> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[DIVIDE:.*]] = "stablehlo.divide"(%arg0, %[[CONSTANT]]) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[DIVIDE]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @scaled(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = "tf.Const"() <{value = dense<4.900000e+01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.RealDiv"(%arg0, %cst) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// The barrier keeps a compiler from multiplying by 1 / 49, which would take 49 to 0.
// CHECK-LABEL: func.func @rounded(
// CHECK-SAME:      %arg0: tensor<3xf64> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3xf64> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<4.900000e+01> : tensor<3xf64>}> : () -> tensor<3xf64>
// CHECK-NEXT:    %[[OPTIMIZATION_BARRIER:.*]] = "stablehlo.optimization_barrier"(%[[CONSTANT]]) : (tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[DIVIDE:.*]] = "stablehlo.divide"(%arg0, %[[OPTIMIZATION_BARRIER]]) : (tensor<3xf64>, tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[FLOOR:.*]] = "stablehlo.floor"(%[[DIVIDE]]) : (tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    return %[[FLOOR]] : tensor<3xf64>
// CHECK-NEXT:  }
func.func @rounded(%arg0: tensor<3xf64>) -> tensor<3xf64> {
  %cst = "tf.Const"() <{value = dense<4.900000e+01> : tensor<f64>}> : () -> tensor<f64>
  %0 = "tf.RealDiv"(%arg0, %cst) : (tensor<3xf64>, tensor<f64>) -> tensor<3xf64>
  %1 = "tf.Floor"(%0) : (tensor<3xf64>) -> tensor<3xf64>
  return %1 : tensor<3xf64>
}
