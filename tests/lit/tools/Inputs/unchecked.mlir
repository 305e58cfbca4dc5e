// RUN: tf-opt %s -p tf-dce,tf-remove-unused-functions | FileCheck %s --check-prefixes=CHECK,DCE
// RUN: tf-opt %s | FileCheck %s --check-prefixes=CHECK,PLAIN

// CHECK: stale
func.func @same(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("dense/minus") // CHECK-NEXT: stale
  %1 = "tf.Mul"(%0, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// OTHER: This prefix is not in a RUN line.
func.func private @removed() {
  return
}
