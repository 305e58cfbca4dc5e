// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @nth_element(
// CHECK-SAME:      %arg0: tensor<2x5xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[TOP_KV2:.*]], %[[TOP_KV2_1:.*]] = "tf.TopKV2"(%arg0, %[[CONST]]) <{sorted = true}> : (tensor<2x5xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[TOP_KV2]], %[[CONST_1]], %[[CONST_2]]) <{batch_dims = 0 : i64}> : (tensor<2x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[GATHER_V2]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @nth_element(%arg0: tensor<2x5xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.NthElement"(%arg0, %cst) {T = f32, reverse = false} : (tensor<2x5xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @bucketize(
// CHECK-SAME:      %arg0: tensor<2x3xf32>) -> tensor<2x3xi32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST]]) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[EXPAND_DIMS:.*]] = "tf.ExpandDims"(%[[RESHAPE]], %[[CONST_1]]) : (tensor<6xf32>, tensor<i32>) -> tensor<1x6xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0.000000e+00, 5.000000e-01]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT:    %[[UPPER_BOUND:.*]] = "tf.UpperBound"(%[[CONST_2]], %[[EXPAND_DIMS]]) : (tensor<1x2xf32>, tensor<1x6xf32>) -> tensor<1x6xi32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%[[UPPER_BOUND]], %[[CONST_3]]) : (tensor<1x6xi32>, tensor<2xi32>) -> tensor<2x3xi32>
// CHECK-NEXT:    return %[[RESHAPE_1]] : tensor<2x3xi32>
// CHECK-NEXT:  }
func.func @bucketize(%arg0: tensor<2x3xf32>) -> tensor<2x3xi32> {
  %0 = "tf.Bucketize"(%arg0) <{boundaries = [0.000000e+00 : f32, 5.000000e-01 : f32]}> : (tensor<2x3xf32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[NTH_ELEMENT:.*]] = "tf.NthElement"(%arg0, %[[CONST]]) {T = f32, reverse = false} : (tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[NTH_ELEMENT]] : tensor<*xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.NthElement"(%arg0, %cst) {T = f32, reverse = false} : (tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
