// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @mean(
// CHECK-SAME:      %arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[0, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[UNSORTED_SEGMENT_SUM:.*]] = "tf.UnsortedSegmentSum"(%arg0, %[[CONST]], %[[CONST_1]]) : (tensor<3x2xf32>, tensor<3xi32>, tensor<i32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<{{\[\[}}2.000000e+00], [1.000000e+00], [1.000000e+00]]> : tensor<3x1xf32>}> : () -> tensor<3x1xf32>
// CHECK-NEXT:    %[[REAL_DIV:.*]] = "tf.RealDiv"(%[[UNSORTED_SEGMENT_SUM]], %[[CONST_2]]) : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %[[REAL_DIV]] : tensor<3x2xf32>
// CHECK-NEXT:  }
func.func @mean(%arg0: tensor<3x2xf32>) -> tensor<?x2xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.SegmentMean"(%arg0, %cst) : (tensor<3x2xf32>, tensor<3xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// A value past the last bin is dropped.
// CHECK-LABEL: func.func @bincount(
// CHECK-SAME:      %arg0: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[0, -1, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[UNSORTED_SEGMENT_SUM:.*]] = "tf.UnsortedSegmentSum"(%arg0, %[[CONST]], %[[CONST_1]]) : (tensor<3xf32>, tensor<3xi32>, tensor<i32>) -> tensor<3xf32>
// CHECK-NEXT:    return %[[UNSORTED_SEGMENT_SUM]] : tensor<3xf32>
// CHECK-NEXT:  }
func.func @bincount(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 5, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Bincount"(%cst, %cst_0, %arg0) : (tensor<3xi32>, tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[0, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:    %[[SEGMENT_MEAN:.*]] = "tf.SegmentMean"(%arg0, %[[CONST]]) : (tensor<*xf32>, tensor<3xi32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[SEGMENT_MEAN]] : tensor<*xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.SegmentMean"(%arg0, %cst) : (tensor<*xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
