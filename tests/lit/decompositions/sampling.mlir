// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// The last column is outside the image.
// CHECK-LABEL: func.func @nearest_crop(
// CHECK-SAME:      %arg0: tensor<1x3x3x1xf32>) -> tensor<1x2x3x1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[\[}}0, 2, 0], [6, 8, 6]]]> : tensor<1x2x3xi32>}> : () -> tensor<1x2x3xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[9, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST_1]]) : (tensor<1x3x3x1xf32>, tensor<2xi32>) -> tensor<9x1xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[RESHAPE]], %[[CONST]], %[[CONST_2]]) <{batch_dims = 0 : i64}> : (tensor<9x1xf32>, tensor<1x2x3xi32>, tensor<i32>) -> tensor<1x2x3x1xf32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}true], [true], [false]], {{\[\[}}true], [true], [false]]]]> : tensor<1x2x3x1xi1>}> : () -> tensor<1x2x3x1xi1>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[CONST_3]], %[[GATHER_V2]], %[[CONST_4]]) : (tensor<1x2x3x1xi1>, tensor<1x2x3x1xf32>, tensor<f32>) -> tensor<1x2x3x1xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<1x2x3x1xf32>
// CHECK-NEXT:  }
func.func @nearest_crop(%arg0: tensor<1x3x3x1xf32>) -> tensor<1x2x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[[0.000000e+00, 0.000000e+00, 1.000000e+00, 2.000000e+00]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.CropAndResize"(%arg0, %cst, %cst_0, %cst_1) {T = f32, extrapolation_value = 0.000000e+00 : f32, method = "nearest"} : (tensor<1x3x3x1xf32>, tensor<1x4xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<1x2x3x1xf32>
  return %0 : tensor<1x2x3x1xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<1x2x2x?xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0.000000e+00, 0.000000e+00, 1.000000e+00, 1.000000e+00]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[CROP_AND_RESIZE:.*]] = "tf.CropAndResize"(%arg0, %[[CONST]], %[[CONST_1]], %[[CONST_2]]) {T = f32, extrapolation_value = 0.000000e+00 : f32, method = "bilinear"} : (tensor<*xf32>, tensor<1x4xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<1x2x2x?xf32>
// CHECK-NEXT:    return %[[CROP_AND_RESIZE]] : tensor<1x2x2x?xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<1x2x2x?xf32> {
  %cst = "tf.Const"() <{value = dense<[[0.000000e+00, 0.000000e+00, 1.000000e+00, 1.000000e+00]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.CropAndResize"(%arg0, %cst, %cst_0, %cst_1) {T = f32, extrapolation_value = 0.000000e+00 : f32, method = "bilinear"} : (tensor<*xf32>, tensor<1x4xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<1x2x2x?xf32>
  return %0 : tensor<1x2x2x?xf32>
}
