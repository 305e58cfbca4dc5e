// Every op without a kernel is listed before anything runs, also in a branch that is not taken.
// RUN: rm -f %t.npz
// RUN: not tf-translate -run %s -o %t.npz 2>&1 | FileCheck %s
// RUN: not test -e %t.npz

// CHECK:      unsupported.mlir:10:8: error: 3 ops cannot be run
// CHECK:        2 x Acme, such as node 'first': it has no kernel
// CHECK-NEXT:   1 x Other, such as node 'inner' in function 'rare': it has no kernel
func.func @main(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %0 = "tf.Acme"(%x) : (tensor<f32>) -> tensor<f32> loc("first")
  %1 = "tf.Acme"(%0) : (tensor<f32>) -> tensor<f32> loc("second")
  %2 = "tf.If"(%p, %1) <{then_branch = @usual, else_branch = @rare, is_stateless = false}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}
func.func private @usual(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
func.func private @rare(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Other"(%x) : (tensor<f32>) -> tensor<f32> loc("inner")
  return %0 : tensor<f32>
}
