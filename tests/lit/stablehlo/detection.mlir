// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// One loop picks the best box that is left, whatever the number of boxes.
// CHECK-LABEL: func.func @padded(
// CHECK:       "stablehlo.while"
// CHECK:         "stablehlo.dynamic_update_slice"
// CHECK-NOT:   "stablehlo.while"

func.func @padded(%arg0: tensor<100x4xf32>, %arg1: tensor<100xf32>) -> (tensor<3xi32>, tensor<i32>) {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %selected_indices, %valid_outputs = "tf.NonMaxSuppressionV4"(%arg0, %arg1, %cst, %cst_0, %cst_1) <{pad_to_max_output_size = true}> : (tensor<100x4xf32>, tensor<100xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<3xi32>, tensor<i32>)
  return %selected_indices, %valid_outputs : tensor<3xi32>, tensor<i32>
}
