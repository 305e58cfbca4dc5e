// DEFINE: %{npz} = %python %S/Inputs/npz.py

// RUN: %{npz} %t.npz "i=int32(-1)"
// RUN: not tf-translate -run %s -inputs %t.npz 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: %{npz} %t.npz "i=int32(3)"
// RUN: not tf-translate -run %s -inputs %t.npz 2>&1 | FileCheck %s --check-prefix=RANGE

func.func @main(%i: tensor<i32>) -> tensor<f32> attributes {tf.entry_function = {inputs = "i", outputs = "item"}} {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %items = "tf.Const"() <{value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %fits = "tf.GreaterEqual"(%i, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  // ASSERT: errors.mlir:13:3: error: node 'check' (Assert): assertion failed: [-1]
  "tf.Assert"(%fits, %i) : (tensor<i1>, tensor<i32>) -> () loc("check")
  // RANGE: errors.mlir:15:8: error: node 'item' (Gather): index 3 is not in [0, 3)
  %0 = "tf.Gather"(%items, %i) : (tensor<3xf32>, tensor<i32>) -> tensor<f32> loc("item")
  return %0 : tensor<f32>
}
