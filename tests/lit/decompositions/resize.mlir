// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @nearest(
// CHECK-SAME:      %arg0: tensor<?x2x3x1xf32>) -> tensor<?x4x2x1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[0, 0, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%arg0, %[[CONST]], %[[CONST_1]]) <{batch_dims = 0 : i64}> : (tensor<?x2x3x1xf32>, tensor<4xi32>, tensor<i32>) -> tensor<?x4x3x1xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2_1:.*]] = "tf.GatherV2"(%[[GATHER_V2]], %[[CONST_2]], %[[CONST_3]]) <{batch_dims = 0 : i64}> : (tensor<?x4x3x1xf32>, tensor<2xi32>, tensor<i32>) -> tensor<?x4x2x1xf32>
// CHECK-NEXT:    return %[[GATHER_V2_1]] : tensor<?x4x2x1xf32>
// CHECK-NEXT:  }
func.func @nearest(%arg0: tensor<?x2x3x1xf32>) -> tensor<?x4x2x1xf32> {
  %cst = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%arg0, %cst) <{align_corners = true, half_pixel_centers = false}> : (tensor<?x2x3x1xf32>, tensor<2xi32>) -> tensor<?x4x2x1xf32>
  return %0 : tensor<?x4x2x1xf32>
}

// CHECK-LABEL: func.func @bilinear(
// CHECK-SAME:      %arg0: tensor<1x2x2x1xf32>) -> tensor<1x4x1x1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%arg0, %[[CONST_1]], %[[CONST_2]]) <{batch_dims = 0 : i64}> : (tensor<1x2x2x1xf32>, tensor<1xi32>, tensor<i32>) -> tensor<1x2x1x1xf32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2_1:.*]] = "tf.GatherV2"(%arg0, %[[CONST_3]], %[[CONST_4]]) <{batch_dims = 0 : i64}> : (tensor<1x2x2x1xf32>, tensor<1xi32>, tensor<i32>) -> tensor<1x2x1x1xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[GATHER_V2_1]], %[[GATHER_V2]]) : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[SUB]], %[[CONST]]) : (tensor<1x2x1x1xf32>, tensor<1x1xf32>) -> tensor<1x2x1x1xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[GATHER_V2]], %[[MUL]]) : (tensor<1x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<{{\[\[\[}}7.500000e-01]], {{\[\[}}2.500000e-01]], {{\[\[}}7.500000e-01]], {{\[\[}}2.500000e-01]]]> : tensor<4x1x1xf32>}> : () -> tensor<4x1x1xf32>
// CHECK-NEXT:    %[[CONST_6:.*]] = "tf.Const"() <{value = dense<[0, 0, 0, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[CONST_7:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2_2:.*]] = "tf.GatherV2"(%[[ADD_V2]], %[[CONST_6]], %[[CONST_7]]) <{batch_dims = 0 : i64}> : (tensor<1x2x1x1xf32>, tensor<4xi32>, tensor<i32>) -> tensor<1x4x1x1xf32>
// CHECK-NEXT:    %[[CONST_8:.*]] = "tf.Const"() <{value = dense<[0, 1, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[CONST_9:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2_3:.*]] = "tf.GatherV2"(%[[ADD_V2]], %[[CONST_8]], %[[CONST_9]]) <{batch_dims = 0 : i64}> : (tensor<1x2x1x1xf32>, tensor<4xi32>, tensor<i32>) -> tensor<1x4x1x1xf32>
// CHECK-NEXT:    %[[SUB_1:.*]] = "tf.Sub"(%[[GATHER_V2_3]], %[[GATHER_V2_2]]) : (tensor<1x4x1x1xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[SUB_1]], %[[CONST_5]]) : (tensor<1x4x1x1xf32>, tensor<4x1x1xf32>) -> tensor<1x4x1x1xf32>
// CHECK-NEXT:    %[[ADD_V2_1:.*]] = "tf.AddV2"(%[[GATHER_V2_2]], %[[MUL_1]]) : (tensor<1x4x1x1xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
// CHECK-NEXT:    return %[[ADD_V2_1]] : tensor<1x4x1x1xf32>
// CHECK-NEXT:  }
func.func @bilinear(%arg0: tensor<1x2x2x1xf32>) -> tensor<1x4x1x1xf32> {
  %cst = "tf.Const"() <{value = dense<[4, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%arg0, %cst) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x4x1x1xf32>
  return %0 : tensor<1x4x1x1xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<?x2x2x?xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[RESIZE_AREA:.*]] = "tf.ResizeArea"(%arg0, %[[CONST]]) {T = f32, align_corners = false} : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x2x2x?xf32>
// CHECK-NEXT:    return %[[RESIZE_AREA]] : tensor<?x2x2x?xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<?x2x2x?xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeArea"(%arg0, %cst) {T = f32, align_corners = false} : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x2x2x?xf32>
  return %0 : tensor<?x2x2x?xf32>
}
