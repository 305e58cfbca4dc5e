// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s

// With weights it is a MatMul, which the runtime runs faster. Between activations it stays.
// CHECK-NOT: warning
// CHECK:     = MatMul (
// CHECK:     = Einsum <equation: string = "abde,acde->adbc">
func.func @main(%x: tensor<?x?x2xf32>) -> tensor<?x1x?x?xf32> {
  %w = "tf.Const"() <{value = dense<[[[1.0, 2.0, 3.0]], [[4.0, 5.0, 6.0]]]> : tensor<2x1x3xf32>}> : () -> tensor<2x1x3xf32>
  %0 = "tf.Einsum"(%x, %w) <{equation = "abc,cde->abde"}> : (tensor<?x?x2xf32>, tensor<2x1x3xf32>) -> tensor<?x?x1x3xf32>
  %1 = "tf.Einsum"(%0, %0) <{equation = "abde,acde->adbc"}> : (tensor<?x?x1x3xf32>, tensor<?x?x1x3xf32>) -> tensor<?x1x?x?xf32>
  return %1 : tensor<?x1x?x?xf32>
}
