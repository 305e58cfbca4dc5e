// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for resizing, cropping, coding and boxes.

// CHECK-LABEL: func.func @resize(%arg0: tensor<?x4x5x3xf32>) -> tensor<?x8x9x3xf32> {
func.func @resize(%arg0: tensor<?x4x5x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[8, 9]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%arg0, %cst) : (tensor<?x4x5x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @resize_to_unknown_size(%arg0: tensor<2x4x5x3xf32>, %arg1: tensor<2xi32>) -> tensor<2x?x?x3xf32> {
func.func @resize_to_unknown_size(%arg0: tensor<2x4x5x3xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
  %0 = "tf.ResizeNearestNeighbor"(%arg0, %arg1) : (tensor<2x4x5x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @crop_and_resize(%arg0: tensor<?x4x5x3xf32>, %arg1: tensor<6x4xf32>, %arg2: tensor<?xi32>) -> tensor<6x7x8x3xf32> {
func.func @crop_and_resize(%arg0: tensor<?x4x5x3xf32>, %arg1: tensor<6x4xf32>, %arg2: tensor<?xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[7, 8]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.CropAndResize"(%arg0, %arg1, %arg2, %cst) {T = f32} : (tensor<?x4x5x3xf32>, tensor<6x4xf32>, tensor<?xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @glimpse(%arg0: tensor<2x6x6x3xf32>, %arg1: tensor<?x2xf32>) -> tensor<2x4x5x3xf32> {
func.func @glimpse(%arg0: tensor<2x6x6x3xf32>, %arg1: tensor<?x2xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ExtractGlimpseV2"(%arg0, %cst, %arg1) : (tensor<2x6x6x3xf32>, tensor<2xi32>, tensor<?x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @rgb_to_hsv_has_three_channels(%arg0: tensor<2x?xf32>) -> tensor<2x3xf32> {
func.func @rgb_to_hsv_has_three_channels(%arg0: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.RGBToHSV"(%arg0) : (tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @decode_png(%arg0: tensor<4x5x3xui8>) -> tensor<?x?x3xui8> {
func.func @decode_png(%arg0: tensor<4x5x3xui8>) -> tensor<*xui8> {
  %0 = "tf.EncodePng"(%arg0) : (tensor<4x5x3xui8>) -> tensor<*x!tf_type.string>
  %1 = "tf.DecodePng"(%0) <{channels = 3 : i64}> : (tensor<*x!tf_type.string>) -> tensor<*xui8>
  return %1 : tensor<*xui8>
}

// CHECK-LABEL: func.func @suppression_keeps_some(%arg0: tensor<6x4xf32>, %arg1: tensor<6xf32>) -> tensor<?xi32> {
func.func @suppression_keeps_some(%arg0: tensor<6x4xf32>, %arg1: tensor<6xf32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.NonMaxSuppressionV3"(%arg0, %arg1, %cst, %cst_0, %cst_1) : (tensor<6x4xf32>, tensor<6xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @padded_suppression(%arg0: tensor<?x4xf32>, %arg1: tensor<?xf32>) -> (tensor<3xi32>, tensor<i32>) {
func.func @padded_suppression(%arg0: tensor<?x4xf32>, %arg1: tensor<?xf32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %selected_indices, %valid_outputs = "tf.NonMaxSuppressionV4"(%arg0, %arg1, %cst, %cst_0, %cst_1) <{pad_to_max_output_size = true}> : (tensor<?x4xf32>, tensor<?xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %selected_indices, %valid_outputs : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: func.func @combined_suppression(%arg0: tensor<2x?x1x4xf32>, %arg1: tensor<2x?x3xf32>) -> (tensor<2x5x4xf32>, tensor<2x5xf32>, tensor<2x5xf32>, tensor<2xi32>) {
func.func @combined_suppression(%arg0: tensor<2x?x1x4xf32>, %arg1: tensor<2x?x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xi32>) {
  %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0:4 = "tf.CombinedNonMaxSuppression"(%arg0, %arg1, %cst, %cst_0, %cst_1, %cst_2) : (tensor<2x?x1x4xf32>, tensor<2x?x3xf32>, tensor<i32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xi32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xi32>
}
