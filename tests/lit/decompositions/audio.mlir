// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @spectrogram(
// CHECK-SAME:      %arg0: tensor<8x1xf32>) -> tensor<1x3x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[RANGE:.*]] = "tf.Range"(%[[CONST_1]], %[[CONST]], %[[CONST_2]]) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CAST:.*]] = "tf.Cast"(%[[RANGE]]) <{Truncate = false}> : (tensor<3xi32>) -> tensor<3xf64>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<2.0943951023931953> : tensor<f64>}> : () -> tensor<f64>
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%[[CAST]], %[[CONST_3]]) : (tensor<3xf64>, tensor<f64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[COS:.*]] = "tf.Cos"(%[[MUL]]) : (tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f64>}> : () -> tensor<f64>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%[[COS]], %[[CONST_4]]) : (tensor<3xf64>, tensor<f64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f64>}> : () -> tensor<f64>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[CONST_5]], %[[MUL_1]]) : (tensor<f64>, tensor<3xf64>) -> tensor<3xf64>
// CHECK-NEXT:    %[[CAST_1:.*]] = "tf.Cast"(%[[SUB]]) <{Truncate = false}> : (tensor<3xf64>) -> tensor<3xf32>
// CHECK-NEXT:    %[[CONST_6:.*]] = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "tf.Transpose"(%arg0, %[[CONST_6]]) : (tensor<8x1xf32>, tensor<2xi32>) -> tensor<1x8xf32>
// CHECK-NEXT:    %[[CONST_7:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_8:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_9:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[RANGE_1:.*]] = "tf.Range"(%[[CONST_8]], %[[CONST_7]], %[[CONST_9]]) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_10:.*]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[MUL_2:.*]] = "tf.Mul"(%[[RANGE_1]], %[[CONST_10]]) : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_11:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_12:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_13:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[RANGE_2:.*]] = "tf.Range"(%[[CONST_12]], %[[CONST_11]], %[[CONST_13]]) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_14:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[MUL_3:.*]] = "tf.Mul"(%[[RANGE_2]], %[[CONST_14]]) : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_15:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[EXPAND_DIMS:.*]] = "tf.ExpandDims"(%[[MUL_2]], %[[CONST_15]]) : (tensor<3xi32>, tensor<i32>) -> tensor<3x1xi32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[EXPAND_DIMS]], %[[MUL_3]]) : (tensor<3x1xi32>, tensor<3xi32>) -> tensor<3x3xi32>
// CHECK-NEXT:    %[[CONST_16:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[TRANSPOSE]], %[[ADD_V2]], %[[CONST_16]]) <{batch_dims = 0 : i64}> : (tensor<1x8xf32>, tensor<3x3xi32>, tensor<i32>) -> tensor<1x3x3xf32>
// CHECK-NEXT:    %[[MUL_4:.*]] = "tf.Mul"(%[[GATHER_V2]], %[[CAST_1]]) : (tensor<1x3x3xf32>, tensor<3xf32>) -> tensor<1x3x3xf32>
// CHECK-NEXT:    %[[CONST_17:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 0], [0, 0], [0, 1]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
// CHECK-NEXT:    %[[CONST_18:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[PAD_V2:.*]] = "tf.PadV2"(%[[MUL_4]], %[[CONST_17]], %[[CONST_18]]) : (tensor<1x3x3xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<1x3x4xf32>
// CHECK-NEXT:    %[[CONST_19:.*]] = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[RFFT:.*]] = "tf.RFFT"(%[[PAD_V2]], %[[CONST_19]]) : (tensor<1x3x4xf32>, tensor<1xi32>) -> tensor<1x3x3xcomplex<f32>>
// CHECK-NEXT:    %[[complex_abs:.*]] = "tf.ComplexAbs"(%[[RFFT]]) : (tensor<1x3x3xcomplex<f32>>) -> tensor<1x3x3xf32>
// CHECK-NEXT:    return %[[complex_abs]] : tensor<1x3x3xf32>
// CHECK-NEXT:  }
func.func @spectrogram(%arg0: tensor<8x1xf32>) -> tensor<1x3x3xf32> {
  %0 = "tf.AudioSpectrogram"(%arg0) {magnitude_squared = false, stride = 2 : i64, window_size = 3 : i64} : (tensor<8x1xf32>) -> tensor<1x3x3xf32>
  return %0 : tensor<1x3x3xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<?x?x13xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<16000> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[MFCC:.*]] = "tf.Mfcc"(%arg0, %[[CONST]]) {dct_coefficient_count = 13 : i64, filterbank_channel_count = 40 : i64, lower_frequency_limit = 2.000000e+01 : f32, upper_frequency_limit = 4.000000e+03 : f32} : (tensor<*xf32>, tensor<i32>) -> tensor<?x?x13xf32>
// CHECK-NEXT:    return %[[MFCC]] : tensor<?x?x13xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<?x?x13xf32> {
  %cst = "tf.Const"() <{value = dense<16000> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Mfcc"(%arg0, %cst) {dct_coefficient_count = 13 : i64, filterbank_channel_count = 40 : i64, lower_frequency_limit = 2.000000e+01 : f32, upper_frequency_limit = 4.000000e+03 : f32} : (tensor<*xf32>, tensor<i32>) -> tensor<?x?x13xf32>
  return %0 : tensor<?x?x13xf32>
}
