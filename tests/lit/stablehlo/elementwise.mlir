// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @broadcast(
// CHECK-SAME:      %arg0: tensor<2x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%arg1) <{broadcast_dimensions = array<i64: 1>}> : (tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[ADD:.*]] = "stablehlo.add"(%arg0, %[[BROADCAST_IN_DIM]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[ADD]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @broadcast(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// The formula that a compiler puts in its place needs more than 16 bits.
// CHECK-LABEL: func.func @special_function(
// CHECK-SAME:      %arg0: tensor<3xf16> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3xf16> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONVERT:.*]] = "stablehlo.convert"(%arg0) : (tensor<3xf16>) -> tensor<3xf32>
// CHECK-NEXT:    %[[ERF:.*]] = "chlo.erf"(%[[CONVERT]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[CONVERT_1:.*]] = "stablehlo.convert"(%[[ERF]]) : (tensor<3xf32>) -> tensor<3xf16>
// CHECK-NEXT:    return %[[CONVERT_1]] : tensor<3xf16>
// CHECK-NEXT:  }
func.func @special_function(%arg0: tensor<3xf16>) -> tensor<3xf16> {
  %0 = "tf.Erf"(%arg0) : (tensor<3xf16>) -> tensor<3xf16>
  return %0 : tensor<3xf16>
}

// TensorFlow wraps -1.0 around to 255, where StableHLO may saturate.
// CHECK-LABEL: func.func @wrapping_cast(
// CHECK-SAME:      %arg0: tensor<3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3xui8> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONVERT:.*]] = "stablehlo.convert"(%arg0) : (tensor<3xf32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONVERT_1:.*]] = "stablehlo.convert"(%[[CONVERT]]) : (tensor<3xi32>) -> tensor<3xui8>
// CHECK-NEXT:    return %[[CONVERT_1]] : tensor<3xui8>
// CHECK-NEXT:  }
func.func @wrapping_cast(%arg0: tensor<3xf32>) -> tensor<3xui8> {
  %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<3xf32>) -> tensor<3xui8>
  return %0 : tensor<3xui8>
}

// TensorFlow clamps the count.
// CHECK-LABEL: func.func @shift(
// CHECK-SAME:      %arg0: tensor<3xi32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<3xi32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<31> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[CLAMP:.*]] = "stablehlo.clamp"(%[[CONSTANT]], %arg1, %[[CONSTANT_1]]) : (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[SHIFT_LEFT:.*]] = "stablehlo.shift_left"(%arg0, %[[CLAMP]]) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[SHIFT_LEFT]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @shift(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tf.LeftShift"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// It is minus infinity at zero, and chlo's is NaN.
// CHECK-LABEL: func.func @pole(
// CHECK-SAME:      %arg0: tensor<3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%arg0, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction EQ>}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[DIGAMMA:.*]] = "chlo.digamma"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<0xFF800000> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[SELECT:.*]] = "stablehlo.select"(%[[compare]], %[[CONSTANT_1]], %[[DIGAMMA]]) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[SELECT]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @pole(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Digamma"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
