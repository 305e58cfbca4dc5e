// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @inference(
// CHECK-SAME:      %arg0: tensor<?x2x2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>) -> tensor<?x2x2x3xf32> {
// CHECK-NEXT:    %[[ABS:.*]] = "tf.Abs"(%arg4) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%arg0, %arg3) : (tensor<?x2x2x3xf32>, tensor<3xf32>) -> tensor<?x2x2x3xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<9.99999974E-5> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[ABS]], %[[CONST]]) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[RSQRT:.*]] = "tf.Rsqrt"(%[[ADD_V2]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[RSQRT]], %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[SUB]], %[[MUL]]) : (tensor<?x2x2x3xf32>, tensor<3xf32>) -> tensor<?x2x2x3xf32>
// CHECK-NEXT:    %[[ADD_V2_1:.*]] = "tf.AddV2"(%[[MUL_1]], %arg2) : (tensor<?x2x2x3xf32>, tensor<3xf32>) -> tensor<?x2x2x3xf32>
// CHECK-NEXT:    return %[[ADD_V2_1]] : tensor<?x2x2x3xf32>
// CHECK-NEXT:  }
func.func @inference(%arg0: tensor<?x2x2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<3xf32>) -> tensor<?x2x2x3xf32> {
  %0 = "tf.Abs"(%arg4) : (tensor<3xf32>) -> tensor<3xf32>
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%arg0, %arg1, %arg2, %arg3, %0) <{data_format = "NHWC", epsilon = 9.99999974E-5 : f32, exponential_avg_factor = 1.000000e+00 : f32, is_training = false}> : (tensor<?x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<?x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>)
  return %y : tensor<?x2x2x3xf32>
}

// CHECK-LABEL: func.func @lrn(
// CHECK-SAME:      %arg0: tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32> {
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%arg0, %arg0) : (tensor<1x1x2x3xf32>, tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 0], [0, 0], [0, 0], [1, 1]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[PAD_V2:.*]] = "tf.PadV2"(%[[MUL]], %[[CONST]], %[[CONST_1]]) : (tensor<1x1x2x3xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x1x2x5xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1, 2], [1, 2, 3], [2, 3, 4]]> : tensor<3x3xi32>}> : () -> tensor<3x3xi32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[PAD_V2]], %[[CONST_2]], %[[CONST_3]]) <{batch_dims = 0 : i64}> : (tensor<1x1x2x5xf32>, tensor<3x3xi32>, tensor<i32>) -> tensor<1x1x2x3x3xf32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[SUM:.*]] = "tf.Sum"(%[[GATHER_V2]], %[[CONST_4]]) <{keep_dims = false}> : (tensor<1x1x2x3x3xf32>, tensor<i32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[SUM]], %[[CONST_5]]) : (tensor<1x1x2x3xf32>, tensor<f32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    %[[CONST_6:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[MUL_1]], %[[CONST_6]]) : (tensor<1x1x2x3xf32>, tensor<f32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    %[[CONST_7:.*]] = "tf.Const"() <{value = dense<-5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[POW:.*]] = "tf.Pow"(%[[ADD_V2]], %[[CONST_7]]) : (tensor<1x1x2x3xf32>, tensor<f32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    %[[MUL_2:.*]] = "tf.Mul"(%arg0, %[[POW]]) : (tensor<1x1x2x3xf32>, tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
// CHECK-NEXT:    return %[[MUL_2]] : tensor<1x1x2x3xf32>
// CHECK-NEXT:  }
func.func @lrn(%arg0: tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32> {
  %0 = "tf.LRN"(%arg0) <{alpha = 1.000000e+00 : f32, beta = 5.000000e-01 : f32, bias = 1.000000e+00 : f32, depth_radius = 1 : i64}> : (tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
  return %0 : tensor<1x1x2x3xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<?x?x?x?xf32> {
// CHECK-NEXT:    %[[LRN:.*]] = "tf.LRN"(%arg0) <{alpha = 1.000000e+00 : f32, beta = 5.000000e-01 : f32, bias = 1.000000e+00 : f32, depth_radius = 5 : i64}> : (tensor<*xf32>) -> tensor<?x?x?x?xf32>
// CHECK-NEXT:    return %[[LRN]] : tensor<?x?x?x?xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<?x?x?x?xf32> {
  %0 = "tf.LRN"(%arg0) <{alpha = 1.000000e+00 : f32, beta = 5.000000e-01 : f32, bias = 1.000000e+00 : f32, depth_radius = 5 : i64}> : (tensor<*xf32>) -> tensor<?x?x?x?xf32>
  return %0 : tensor<?x?x?x?xf32>
}
