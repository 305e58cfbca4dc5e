// RUN: tf-opt %s -p tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @softmax(
// CHECK-SAME:      ) -> tensor<2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:    return %[[CONST]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @softmax() -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.Softmax"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Its parts are composites too.
// CHECK-LABEL: func.func @nested(
// CHECK-SAME:      ) -> tensor<i32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    return %[[CONST]] : tensor<i32>
// CHECK-NEXT:  }
func.func @nested() -> tensor<i32> {
  %cst = "tf.Const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.Einsum"(%cst) <{equation = "aa->"}> : (tensor<2x2xi32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// It stays, and fails when it runs.
// CHECK-LABEL: func.func @unsorted_ids(
// CHECK-SAME:      ) -> tensor<?xi32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[SEGMENT_SUM:.*]] = "tf.SegmentSum"(%[[CONST]], %[[CONST_1]]) : (tensor<2xi32>, tensor<2xi32>) -> tensor<?xi32>
// CHECK-NEXT:    return %[[SEGMENT_SUM]] : tensor<?xi32>
// CHECK-NEXT:  }
func.func @unsorted_ids() -> tensor<?xi32> {
  %cst = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.SegmentSum"(%cst, %cst_0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// It stays, since it tells a converter the range of a weight.
// CHECK-LABEL: func.func @fake_quant(
// CHECK-SAME:      ) -> tensor<1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<3.000000e-01> : tensor<1xf32>}> : () -> tensor<1xf32>
// CHECK-NEXT:    %[[WITH_MIN_MAX_ARGS:.*]] = "tf.FakeQuantWithMinMaxArgs"(%[[CONST]]) <{max = 6.000000e+00 : f32, min = -6.000000e+00 : f32, narrow_range = false, num_bits = 8 : i64}> : (tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT:    return %[[WITH_MIN_MAX_ARGS]] : tensor<1xf32>
// CHECK-NEXT:  }
func.func @fake_quant() -> tensor<1xf32> {
  %cst = "tf.Const"() <{value = dense<3.000000e-01> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = "tf.FakeQuantWithMinMaxArgs"(%cst) <{max = 6.000000e+00 : f32, min = -6.000000e+00 : f32, narrow_range = false, num_bits = 8 : i64}> : (tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
