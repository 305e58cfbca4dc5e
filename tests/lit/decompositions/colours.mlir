// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @contrast(
// CHECK-SAME:      %arg0: tensor<2x2x3xf32>, %arg1: tensor<f32>) -> tensor<2x2x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[-3, -2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[MEAN:.*]] = "tf.Mean"(%arg0, %[[CONST]]) <{keep_dims = true}> : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<1x1x3xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%arg0, %[[MEAN]]) : (tensor<2x2x3xf32>, tensor<1x1x3xf32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[SUB]], %arg1) : (tensor<2x2x3xf32>, tensor<f32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[MEAN]], %[[MUL]]) : (tensor<1x1x3xf32>, tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
// CHECK-NEXT:    return %[[ADD_V2]] : tensor<2x2x3xf32>
// CHECK-NEXT:  }
func.func @contrast(%arg0: tensor<2x2x3xf32>, %arg1: tensor<f32>) -> tensor<2x2x3xf32> {
  %0 = "tf.AdjustContrastv2"(%arg0, %arg1) : (tensor<2x2x3xf32>, tensor<f32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @hsv_to_rgb(
// CHECK-SAME:      %arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[SPLIT:.*]]:3 = "tf.Split"(%[[CONST]], %arg0) : (tensor<i32>, tensor<?x3xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>)
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[SPLIT]]#1, %[[SPLIT]]#2) : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x1xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[SPLIT]]#0, %[[CONST_1]]) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[3.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[MUL_1]], %[[CONST_2]]) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[ABS:.*]] = "tf.Abs"(%[[SUB]]) : (tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<[1.000000e+00, -1.000000e+00, -1.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[MUL_2:.*]] = "tf.Mul"(%[[ABS]], %[[CONST_3]]) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<[-1.000000e+00, 2.000000e+00, 2.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[MUL_2]], %[[CONST_4]]) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MINIMUM:.*]] = "tf.Minimum"(%[[ADD_V2]], %[[CONST_5]]) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_6:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MAXIMUM:.*]] = "tf.Maximum"(%[[MINIMUM]], %[[CONST_6]]) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[CONST_7:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[SUB_1:.*]] = "tf.Sub"(%[[CONST_7]], %[[MAXIMUM]]) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[MUL_3:.*]] = "tf.Mul"(%[[MUL]], %[[SUB_1]]) : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    %[[SUB_2:.*]] = "tf.Sub"(%[[SPLIT]]#2, %[[MUL_3]]) : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:    return %[[SUB_2]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @hsv_to_rgb(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tf.HSVToRGB"(%arg0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:    %[[RGB_TO_HSV:.*]] = "tf.RGBToHSV"(%arg0) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[RGB_TO_HSV]] : tensor<*xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.RGBToHSV"(%arg0) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
