// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// The range moves down by a quarter, so that zero is a step.
// CHECK-LABEL: func.func @nudged(
// CHECK-SAME:      %arg0: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MINIMUM:.*]] = "tf.Minimum"(%arg0, %[[CONST_2]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[MAXIMUM:.*]] = "tf.Maximum"(%[[MINIMUM]], %[[CONST_1]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[MAXIMUM]], %[[CONST_1]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[SUB]], %[[CONST_3]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[SUB_1:.*]] = "tf.Sub"(%[[MUL]], %[[CONST_4]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[SUB_1]], %[[CONST_5]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[FLOOR:.*]] = "tf.Floor"(%[[ADD_V2]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[FLOOR]], %[[CONST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[MUL_1]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @nudged(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%arg0) <{max = 2.250000e+00 : f32, min = -7.500000e-01 : f32, narrow_range = false, num_bits = 2 : i64}> : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Refused: float32 does not hold every level.
// CHECK-LABEL: func.func @to_32_bits(
// CHECK-SAME:      %arg0: tensor<4xf32>) -> tensor<4x!tf_type.qint32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[QUANTIZE_V2:.*]], %[[QUANTIZE_V2_1:.*]], %[[QUANTIZE_V2_2:.*]] = "tf.QuantizeV2"(%arg0, %[[CONST]], %[[CONST_1]]) <{axis = -1 : i64, ensure_minimum_range = 0.00999999977 : f32, mode = "MIN_COMBINED", narrow_range = false, round_mode = "HALF_AWAY_FROM_ZERO"}> : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<4x!tf_type.qint32>, tensor<f32>, tensor<f32>)
// CHECK-NEXT:    return %[[QUANTIZE_V2]] : tensor<4x!tf_type.qint32>
// CHECK-NEXT:  }
func.func @to_32_bits(%arg0: tensor<4xf32>) -> tensor<4x!tf_type.qint32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %output, %output_min, %output_max = "tf.QuantizeV2"(%arg0, %cst, %cst_0) <{axis = -1 : i64, ensure_minimum_range = 0.00999999977 : f32, mode = "MIN_COMBINED", narrow_range = false, round_mode = "HALF_AWAY_FROM_ZERO"}> : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<4x!tf_type.qint32>, tensor<f32>, tensor<f32>)
  return %output : tensor<4x!tf_type.qint32>
}
