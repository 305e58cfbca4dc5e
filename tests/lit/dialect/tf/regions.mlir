// Control flow with regions. What is printed reads back the same.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func @if(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    %0 = "tf.IfRegion"(%arg1) <{_then_func_name = "negate", is_stateless = true}> ({
// CHECK-NEXT:      %1 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg0) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<*xf32>
func.func @if(%x: tensor<f32>, %p: tensor<i1>) {
  %0 = "tf.IfRegion"(%p) <{is_stateless = true, _then_func_name = "negate"}> ({
    %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%n) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func.func @if_without_results(%arg0: tensor<i1>) {
// CHECK-NEXT:    "tf.IfRegion"(%arg0) <{is_stateless = false}> ({
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"() : () -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> ()
func.func @if_without_results(%p: tensor<i1>) {
  "tf.IfRegion"(%p) <{is_stateless = false}> ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// CHECK-LABEL: func.func @case(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    %0 = "tf.CaseRegion"(%arg1) <{is_stateless = true}> ({
// CHECK-NEXT:      "tf.Yield"(%arg0) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg0) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg0) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<i32>) -> tensor<f32>
func.func @case(%x: tensor<f32>, %i: tensor<i32>) {
  %0 = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @while(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    %0 = "tf.WhileRegion"(%arg0) <{is_stateless = true, parallel_iterations = 1 : i64, shape_invariant}> ({
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT:      "tf.Yield"(%arg1) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT:      "tf.Yield"(%arg2) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<f32>) -> tensor<f32>
func.func @while(%x: tensor<f32>, %p: tensor<i1>) {
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true, parallel_iterations = 1, shape_invariant}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @condition_passes_its_arguments_on(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    %0 = "tf.WhileRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT:      "tf.Yield"(%arg1, %arg2) : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>):
// CHECK-NEXT:      "tf.Yield"(%arg2) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<f32>) -> tensor<f32>
func.func @condition_passes_its_arguments_on(%x: tensor<f32>, %p: tensor<i1>) {
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p, %a) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @unknown_op_with_an_empty_block() {
// CHECK-NEXT:    "tf.Novel"() ({
// CHECK-NEXT:    ^bb0:
// CHECK-NEXT:    }, {
// CHECK-NEXT:    }) : () -> ()
func.func @unknown_op_with_an_empty_block() {
  "tf.Novel"() ({
  ^bb0:
  }, {}) : () -> ()
  return
}
