// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @bias_add_channels_first(
// CHECK-SAME:      %arg0: tensor<?x3x2x2xf32>, %arg1: tensor<3xf32>) -> tensor<?x3x2x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[3, 1, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg1, %[[CONST]]) : (tensor<3xf32>, tensor<3xi32>) -> tensor<3x1x1xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%arg0, %[[RESHAPE]]) : (tensor<?x3x2x2xf32>, tensor<3x1x1xf32>) -> tensor<?x3x2x2xf32>
// CHECK-NEXT:    return %[[ADD_V2]] : tensor<?x3x2x2xf32>
// CHECK-NEXT:  }
func.func @bias_add_channels_first(%arg0: tensor<?x3x2x2xf32>, %arg1: tensor<3xf32>) -> tensor<?x3x2x2xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) <{data_format = "NCHW"}> : (tensor<?x3x2x2xf32>, tensor<3xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: func.func @div_no_nan(
// CHECK-SAME:      %arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[REAL_DIV:.*]] = "tf.RealDiv"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[EQUAL:.*]] = "tf.Equal"(%arg1, %[[CONST]]) <{incompatible_shape_error = true}> : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[EQUAL]], %[[CONST_1]], %[[REAL_DIV]]) : (tensor<2xi1>, tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @div_no_nan(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.DivNoNan"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @select_rows(
// CHECK-SAME:      %arg0: tensor<2xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[EXPAND_DIMS:.*]] = "tf.ExpandDims"(%arg0, %[[CONST]]) : (tensor<2xi1>, tensor<i32>) -> tensor<2x1xi1>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[EXPAND_DIMS]], %arg1, %arg2) : (tensor<2x1xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @select_rows(%arg0: tensor<2xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Select"(%arg0, %arg1, %arg2) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// Refused: the condition may pick rows or elements.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[SELECT:.*]] = "tf.Select"(%arg0, %arg1, %arg2) : (tensor<*xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[SELECT]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Select"(%arg0, %arg1, %arg2) : (tensor<*xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
