// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @leaky_relu(
// CHECK-SAME:      %arg0: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[GREATER:.*]] = "tf.Greater"(%arg0, %[[CONST]]) : (tensor<3xf32>, tensor<f32>) -> tensor<3xi1>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%arg0, %[[CONST_1]]) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[GREATER]], %arg0, %[[MUL]]) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @leaky_relu(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.LeakyRelu"(%arg0) <{alpha = 2.000000e+00 : f32}> : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// Sixteen-bit floats are rounded once, at the end.
// CHECK-LABEL: func.func @softmax_in_half(
// CHECK-SAME:      %arg0: tensor<?x3xf16>) -> tensor<?x3xf16> {
// CHECK-NEXT:    %[[CAST:.*]] = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<?x3xf16>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[MAX:.*]] = "tf.Max"(%[[CAST]], %[[CONST]]) <{keep_dims = true}> : (tensor<?x3xf32>, tensor<i32>) -> tensor<?x1xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[CAST]], %[[MAX]]) : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[EXP:.*]] = "tf.Exp"(%[[SUB]]) : (tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[SUM:.*]] = "tf.Sum"(%[[EXP]], %[[CONST_1]]) <{keep_dims = true}> : (tensor<?x3xf32>, tensor<i32>) -> tensor<?x1xf32>
// CHECK-NEXT:    %[[REAL_DIV:.*]] = "tf.RealDiv"(%[[EXP]], %[[SUM]]) : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CAST_1:.*]] = "tf.Cast"(%[[REAL_DIV]]) <{Truncate = false}> : (tensor<?x3xf32>) -> tensor<?x3xf16>
// CHECK-NEXT:    return %[[CAST_1]] : tensor<?x3xf16>
// CHECK-NEXT:  }
func.func @softmax_in_half(%arg0: tensor<?x3xf16>) -> tensor<?x3xf16> {
  %0 = "tf.Softmax"(%arg0) : (tensor<?x3xf16>) -> tensor<?x3xf16>
  return %0 : tensor<?x3xf16>
}

// Refused: the number of classes cannot be asked for.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CROSS_ENTROPY_WITH_LOGITS:.*]], %[[CROSS_ENTROPY_WITH_LOGITS_1:.*]] = "tf.SparseSoftmaxCrossEntropyWithLogits"(%arg0, %[[CONST]]) : (tensor<*xf32>, tensor<1xi32>) -> (tensor<1xf32>, tensor<1x?xf32>)
// CHECK-NEXT:    return %[[CROSS_ENTROPY_WITH_LOGITS]] : tensor<1xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<1xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %loss, %backprop = "tf.SparseSoftmaxCrossEntropyWithLogits"(%arg0, %cst) : (tensor<*xf32>, tensor<1xi32>) -> (tensor<1xf32>, tensor<1x?xf32>)
  return %loss : tensor<1xf32>
}
