// Inference goes into the regions of If, Case and While.
// RUN: tf-opt %s -p tf-shape-inference -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @branches_agree
// CHECK:       "tf.Neg"(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK:       }) : (tensor<i1>) -> tensor<2xf32>
func.func @branches_agree(%p: tensor<i1>, %v: tensor<2xf32>) {
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    %n = "tf.Neg"(%v) : (tensor<2xf32>) -> tensor<*xf32>
    "tf.Yield"(%n) : (tensor<*xf32>) -> ()
  }, {
    "tf.Yield"(%v) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @branches_differ
// CHECK:       }) : (tensor<i32>) -> tensor<?xf32>
func.func @branches_differ(%i: tensor<i32>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  %0 = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
    "tf.Yield"(%v) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%w) : (tensor<3xf32>) -> ()
  }) : (tensor<i32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @loop_keeps_its_shape
// CHECK:       ^bb0(%arg2: tensor<2xf32>):
// CHECK:       ^bb0(%arg2: tensor<2xf32>):
// CHECK-NEXT:    "tf.Neg"(%arg2) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK:       }) : (tensor<2xf32>) -> tensor<2xf32>
func.func @loop_keeps_its_shape(%p: tensor<i1>, %v: tensor<2xf32>) {
  %0 = "tf.WhileRegion"(%v) <{is_stateless = true}> ({
  ^bb0(%a: tensor<*xf32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<*xf32>):
    %n = "tf.Neg"(%b) : (tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%n) : (tensor<*xf32>) -> ()
  }) : (tensor<2xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @loop_grows
// CHECK:       ^bb0(%arg2: tensor<?xf32>):
// CHECK:       }) : (tensor<2xf32>) -> tensor<?xf32>
func.func @loop_grows(%p: tensor<i1>, %v: tensor<2xf32>) {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%v) <{is_stateless = true}> ({
  ^bb0(%a: tensor<*xf32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<*xf32>):
    %n = "tf.ConcatV2"(%b, %b, %axis) : (tensor<*xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
    "tf.Yield"(%n) : (tensor<*xf32>) -> ()
  }) : (tensor<2xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conflict_in_a_branch
// CHECK:       }) : (tensor<i1>) -> tensor<*xf32>
func.func @conflict_in_a_branch(%p: tensor<i1>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  %hidden = "tf.Identity"(%w) : (tensor<3xf32>) -> tensor<*xf32>
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    // expected-warning @+1 {{shapes [2] and [3] do not broadcast}}
    %n = "tf.Mul"(%v, %hidden) : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%n) : (tensor<*xf32>) -> ()
  }, {
    "tf.Yield"(%v) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return
}
