// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @complex(
// CHECK-SAME:      %arg0: tensor<2x8xcomplex<f32>> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x8xcomplex<f32>> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[FFT:.*]] = "stablehlo.fft"(%arg0) <{fft_length = array<i64: 8>, fft_type = #stablehlo<fft_type FFT>}> : (tensor<2x8xcomplex<f32>>) -> tensor<2x8xcomplex<f32>>
// CHECK-NEXT:    return %[[FFT]] : tensor<2x8xcomplex<f32>>
// CHECK-NEXT:  }
func.func @complex(%arg0: tensor<2x8xcomplex<f32>>) -> tensor<2x8xcomplex<f32>> {
  %0 = "tf.FFT"(%arg0) : (tensor<2x8xcomplex<f32>>) -> tensor<2x8xcomplex<f32>>
  return %0 : tensor<2x8xcomplex<f32>>
}

// CHECK-LABEL: func.func @cropped(
// CHECK-SAME:      %arg0: tensor<2x6xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x3xcomplex<f32>> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 2, 4>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<2x6xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[FFT:.*]] = "stablehlo.fft"(%[[SLICE]]) <{fft_length = array<i64: 4>, fft_type = #stablehlo<fft_type RFFT>}> : (tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>>
// CHECK-NEXT:    return %[[FFT]] : tensor<2x3xcomplex<f32>>
// CHECK-NEXT:  }
func.func @cropped(%arg0: tensor<2x6xf32>) -> tensor<2x3xcomplex<f32>> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%arg0, %cst) : (tensor<2x6xf32>, tensor<1xi32>) -> tensor<2x3xcomplex<f32>>
  return %0 : tensor<2x3xcomplex<f32>>
}
