// RUN: tf-opt -tf-constant-fold %s | FileCheck %s --match-full-lines

// What folds through a kernel. An op that is left alone still gives the result, as %0.

// CHECK-LABEL: func.func @inverse() -> tensor<2x2xf32> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[[5.000000e-01, 0.000000e+00], [0.000000e+00, 2.500000e-01]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
func.func @inverse() -> tensor<2x2xf32> {
  %a = "tf.Const"() <{value = dense<[[2.0, 0.0], [0.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %y = "tf.MatrixInverse"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @singular_inverse() -> tensor<2x2xf32> {
// CHECK: return %0 : tensor<2x2xf32>
func.func @singular_inverse() -> tensor<2x2xf32> {
  %a = "tf.Const"() <{value = dense<1.0> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %y = "tf.MatrixInverse"(%a) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @gather_with_batch() -> tensor<2xi32> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
func.func @gather_with_batch() -> tensor<2xi32> {
  %a = "tf.Const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %b = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.GatherV2"(%a, %b, %c) <{batch_dims = 1 : i64}> : (tensor<2x2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @shift_is_clamped() -> tensor<i8> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<-128> : tensor<i8>}> : () -> tensor<i8>
func.func @shift_is_clamped() -> tensor<i8> {
  %a = "tf.Const"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>
  %b = "tf.Const"() <{value = dense<9> : tensor<i8>}> : () -> tensor<i8>
  %y = "tf.LeftShift"(%a, %b) : (tensor<i8>, tensor<i8>) -> tensor<i8>
  return %y : tensor<i8>
}

// CHECK-LABEL: func.func @subnormal_counts_as_zero() -> tensor<2xf32> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0.000000e+00, 1.000000e+03]> : tensor<2xf32>}> : () -> tensor<2xf32>
func.func @subnormal_counts_as_zero() -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[1.0e-40, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<1.0e3> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Mul"(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @subnormal_that_matters() -> tensor<f32> {
// CHECK: return %0 : tensor<f32>
func.func @subnormal_that_matters() -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<1.0e-40> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Log"(%a) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @sum_of_halves() -> tensor<f16> {
// CHECK: return %0 : tensor<f16>
func.func @sum_of_halves() -> tensor<f16> {
  %a = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %b = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Sum"(%a, %b) : (tensor<2xf16>, tensor<i32>) -> tensor<f16>
  return %y : tensor<f16>
}

// CHECK-LABEL: func.func @two_updates_of_one_element() -> tensor<2xi32> {
// CHECK: return %0 : tensor<2xi32>
func.func @two_updates_of_one_element() -> tensor<2xi32> {
  %a = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tf.Const"() <{value = dense<1> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %c = "tf.Const"() <{value = dense<[5, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<2xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @row_that_no_index_names() -> tensor<3xi32> {
// CHECK: return %0 : tensor<3xi32>
func.func @row_that_no_index_names() -> tensor<3xi32> {
  %a = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %b = "tf.Const"() <{value = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = "tf.DynamicStitch"(%a, %b) : (tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}

// CHECK-LABEL: func.func @convolution() -> tensor<1x1x1x1xf32> {
// CHECK: return %0 : tensor<1x1x1x1xf32>
func.func @convolution() -> tensor<1x1x1x1xf32> {
  %a = "tf.Const"() <{value = dense<1.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %b = "tf.Const"() <{value = dense<2.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %y = "tf.Conv2D"(%a, %b) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %y : tensor<1x1x1x1xf32>
}

// CHECK-LABEL: func.func @empty_result_with_a_huge_axis() -> tensor<0x2000000000xi8> {
// CHECK: return %0 : tensor<0x2000000000xi8>
func.func @empty_result_with_a_huge_axis() -> tensor<0x2000000000xi8> {
  %a = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
  %b = "tf.Const"() <{value = dense<2000000000> : tensor<i32>}> : () -> tensor<i32>
  %c = "tf.Const"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>
  %d = "tf.Const"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
  %y = "tf.OneHot"(%a, %b, %c, %d) : (tensor<0xi32>, tensor<i32>, tensor<i8>, tensor<i8>) -> tensor<0x2000000000xi8>
  return %y : tensor<0x2000000000xi8>
}
