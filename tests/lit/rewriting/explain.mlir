// RUN: tf-opt %s --load %S/Inputs/declarative.py -p explained -o %t \
// RUN:   -explain-patterns=shared,other,crossed,scale,fused,scael 2>&1 | FileCheck %s

// CHECK:      explain.mlir:{{[0-9]+}}:{{[0-9]+}}: remark: node 'shared' (Mul) in function 'f': gelu does not match:
// CHECK-NEXT: node 'shared' (Mul) in function 'f': swish does not match: node 's' (Sigmoid) is also used by node 'other' (Neg)
// CHECK-NEXT: node 'other' (Neg) in function 'f': gelu does not match: node 'other' (Neg) is no Mul
// CHECK-NEXT: node 'other' (Neg) in function 'f': swish does not match: node 'other' (Neg) is no Mul
// CHECK:      node 'crossed' (Mul) in function 'f': swish does not match: 'x' would be both argument 0 and argument 1
// CHECK-NEXT: node 'scale' (Mul) in function 'f': gelu does not match: node 'half' (Const) is 0.4, not 0.5
// CHECK:      node 'block/fused' (Mul) in function 'f': swish matches
// CHECK:      warning: no pattern was tried on a node called 'scael'
// CHECK-NEXT: hint: did you mean 'scale'

func.func @f(%x: tensor<f32>, %z: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) {
  %s = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32> loc("s")
  %shared = "tf.Mul"(%x, %s) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("shared")
  %other = "tf.Neg"(%s) : (tensor<f32>) -> tensor<f32> loc("other")
  %t = "tf.Sigmoid"(%z) : (tensor<f32>) -> tensor<f32> loc("t")
  %crossed = "tf.Mul"(%t, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("crossed")
  %half = "tf.Const"() <{value = dense<0.4> : tensor<f32>}> : () -> tensor<f32> loc("half")
  %h = "tf.Mul"(%x, %half) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("h")
  %e = "tf.Erfc"(%x) : (tensor<f32>) -> tensor<f32> loc("e")
  %scale = "tf.Mul"(%h, %e) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("scale")
  %u = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32> loc("u")
  %fused = "tf.Mul"(%u, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("block/fused")
  return %shared, %other, %crossed, %scale, %fused : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>
}
