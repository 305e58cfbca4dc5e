// One error lists each op that is left, and the output file stays as it was.
// RUN: echo before > %t.onnx
// RUN: not tf-translate -to-onnx %s -o %t.onnx 2>&1 | FileCheck %s
// RUN: grep before %t.onnx

// CHECK:     error: 5 ops cannot be converted to ONNX
// CHECK-DAG:   2 x Atan, such as node 'angle': ONNX Runtime has no Atan for float64
// CHECK-DAG:   1 x Transpose, such as node 'turn': its input 'perm' is not a constant
// CHECK-DAG:   1 x RandomUniform, such as node 'noise': its seed fixes numbers that ONNX cannot draw
// CHECK-DAG:   1 x Acme, such as node 'custom': it has no rule
func.func @main(%x: tensor<2x2xf64>, %order: tensor<2xi32>) -> (tensor<?x?xf64>, tensor<?x?xf32>) {
  %0 = "tf.Atan"(%x) : (tensor<2x2xf64>) -> tensor<2x2xf64> loc("angle")
  %1 = "tf.Atan"(%0) : (tensor<2x2xf64>) -> tensor<2x2xf64> loc("again")
  %2 = "tf.Acme"(%1) : (tensor<2x2xf64>) -> tensor<2x2xf64> loc("custom")
  %3 = "tf.Transpose"(%2, %order) : (tensor<2x2xf64>, tensor<2xi32>) -> tensor<?x?xf64> loc("turn")
  %4 = "tf.RandomUniform"(%order) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<2xi32>) -> tensor<?x?xf32> loc("noise")
  return %3, %4 : tensor<?x?xf64>, tensor<?x?xf32>
}
