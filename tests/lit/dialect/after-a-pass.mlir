// After a pass, every op is held to its shape rule, also those that TensorFlow does not check.
// RUN: not tf-opt %s --load %S/Inputs/shape_breakers.py -p flip-keep-dims 2>&1 | FileCheck %s --check-prefix=STALE
// RUN: not tf-opt %s --load %S/Inputs/shape_breakers.py -p swap-operands 2>&1 | FileCheck %s --check-prefix=CONFLICT

// STALE: error: node 'total' (Sum) in function 'columns': result 0 is typed tensor<3xf32>, but it is a tensor<1x3xf32>
// STALE: the pass 'flip-keep-dims' left the module invalid
func.func private @columns(%x: tensor<2x3xf32>) -> tensor<3xf32> {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %total = "tf.Sum"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32> loc("total")
  return %total : tensor<3xf32>
}

// CONFLICT: error: node 'product' (MatMul): inner sizes 4 and 2 must be equal
// CONFLICT: input 0 is tensor<3x4xf32>, from argument 1
// CONFLICT: the pass 'swap-operands' left the module invalid
func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %product = "tf.MatMul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32> loc("product")
  return %product : tensor<2x4xf32>
}
