// A random op draws the same numbers before and after a pass, so it raises no false alarm.
// RUN: tf-opt %s -p tf-canonicalize,tf-cse,tf-dce -verify-values 2>&1 | FileCheck %s
// CHECK-NOT:     warning
// CHECK-COUNT-2: "tf.RandomUniform"

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %shape = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<4xf32> loc("first")
  %1 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<4xf32> loc("second")
  %2 = "tf.Identity"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.AddN"(%0, %1, %2) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}
