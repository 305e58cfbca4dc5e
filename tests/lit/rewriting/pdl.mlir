// RUN: tf-opt -p 'apply-pdl{pdl_file="%S/Inputs/neg_abs.pdl.mlir"}' %s | FileCheck %s
// RUN: not tf-opt -p 'apply-pdl{pdl_file=absent.mlir}' %s 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not tf-opt -p apply-pdl %s 2>&1 | FileCheck %s --check-prefix=NONE

// ABSENT: absent.mlir: error: cannot read the patterns: No such file or directory
// NONE: error: tf-apply-pdl: the module has no pdl.pattern

// CHECK-LABEL: func.func @plain(
// CHECK-NEXT: %0 = "tf.Abs"(%arg0) : (tensor<2xf32>) -> tensor<2xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @plain(%x: tensor<2xf32>) -> tensor<2xf32> {
  %neg = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("neg")
  %y = "tf.Abs"(%neg) : (tensor<2xf32>) -> tensor<2xf32> loc("y")
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @graph(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Abs"(%arg0) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<2xf32>
func.func @graph(%x: tensor<2xf32>) -> tensor<2xf32> {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %neg, %neg_done = tf_executor.island(%first) wraps "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("neg")
    %y, %y_done = tf_executor.island wraps "tf.Abs"(%neg) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32> loc("y")
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %graph : tensor<2xf32>
}

// CHECK-LABEL: func.func @no_match(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.Abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %1 : tensor<2xf32>
func.func @no_match(%x: tensor<2xf32>) -> tensor<2xf32> {
  %t = "tf.Tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Abs"(%t) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
