// A pass that folds by types does not believe one that its operands contradict.
// RUN: tf-opt %s -p tf-constant-fold -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @contradicted_by_its_operands
// CHECK:       dense<3> : tensor<1xi32>
func.func @contradicted_by_its_operands(%x: tensor<2x3xf32>) -> tensor<1xi32> {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  // expected-warning @+2 {{result 0 is typed tensor<2xf32>, but it is a tensor<3xf32>}}
  // expected-warning @+1 {{its type says that output 0 is tensor<2xf32>, but it is tensor<3xf32>}}
  %sum = "tf.Sum"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xf32>
  %shape = "tf.Shape"(%sum) : (tensor<2xf32>) -> tensor<1xi32>
  return %shape : tensor<1xi32>
}

// -----

// Each op is sound by itself, so the verifier has nothing to say.
// CHECK-LABEL: @contradicted_further_up
// CHECK:       dense<2> : tensor<1xi32>
func.func @contradicted_further_up(%x: tensor<2xf32>) -> tensor<1xi32> {
  %vague = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  // expected-warning @+1 {{its type says that output 0 is tensor<5xf32>, but it is tensor<2xf32>}}
  %abs = "tf.Abs"(%vague) : (tensor<*xf32>) -> tensor<5xf32>
  %shape = "tf.Shape"(%abs) : (tensor<5xf32>) -> tensor<1xi32>
  return %shape : tensor<1xi32>
}
