// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for Fourier transforms and audio.

// CHECK-LABEL: func.func @fft(%arg0: tensor<?x8xcomplex<f32>>) -> tensor<?x8xcomplex<f32>> {
func.func @fft(%arg0: tensor<?x8xcomplex<f32>>) -> tensor<*xcomplex<f32>> {
  %0 = "tf.FFT"(%arg0) : (tensor<?x8xcomplex<f32>>) -> tensor<*xcomplex<f32>>
  return %0 : tensor<*xcomplex<f32>>
}

// CHECK-LABEL: func.func @rfft_halves(%arg0: tensor<?x8xf32>) -> tensor<?x5xcomplex<f32>> {
func.func @rfft_halves(%arg0: tensor<?x8xf32>) -> tensor<*xcomplex<f32>> {
  %cst = "tf.Const"() <{value = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%arg0, %cst) : (tensor<?x8xf32>, tensor<1xi32>) -> tensor<*xcomplex<f32>>
  return %0 : tensor<*xcomplex<f32>>
}

// CHECK-LABEL: func.func @irfft_2d(%arg0: tensor<?x4x5xcomplex<f32>>) -> tensor<?x4x8xf32> {
func.func @irfft_2d(%arg0: tensor<?x4x5xcomplex<f32>>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[4, 8]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.IRFFT2D"(%arg0, %cst) : (tensor<?x4x5xcomplex<f32>>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @spectrogram(%arg0: tensor<100x2xf32>) -> tensor<2x9x17xf32> {
func.func @spectrogram(%arg0: tensor<100x2xf32>) -> tensor<*xf32> {
  %0 = "tf.AudioSpectrogram"(%arg0) {stride = 10 : i64, window_size = 20 : i64} : (tensor<100x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @mfcc(%arg0: tensor<1x?x65xf32>) -> tensor<1x?x10xf32> {
func.func @mfcc(%arg0: tensor<1x?x65xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<16000> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Mfcc"(%arg0, %cst) {dct_coefficient_count = 10 : i64} : (tensor<1x?x65xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
