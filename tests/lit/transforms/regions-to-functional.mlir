// RUN: tf-opt -split-input-file -p tf-region-control-flow-to-functional %s | FileCheck %s --match-full-lines

// Both functions take all that either region captures, but each gets its own copy of a constant.
// CHECK-LABEL: func.func @conditional(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %0 = "tf.If"(%arg0, %arg1, %arg2) <{else_branch = @choose_else, is_stateless = true, then_branch = @choose_then}> {device = "/CPU:0"} : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32> loc("choose")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @choose_then(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %0 = "tf.Mul"(%arg0, %cst) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @choose_else(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @conditional(%p: tensor<i1>, %x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %two = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %result = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    %product = "tf.Mul"(%x, %two) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%product) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<f32>) -> ()
  }) {device = "/CPU:0"} : (tensor<i1>) -> tensor<f32> loc("choose")
  return %result : tensor<f32>
}

// -----

// TensorFlow notes what the functions were called.
// CHECK-LABEL: func.func @named_branches(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @no, is_stateless = false, then_branch = @yes}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @yes(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @no(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @named_branches(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %result = "tf.IfRegion"(%p) <{_else_func_name = "no", _then_func_name = "yes", is_stateless = false}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return %result : tensor<f32>
}

// -----

// A loop passes on what it captures. Its condition gives the boolean alone.
// CHECK-LABEL: func.func @loop(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0:2 = "tf.While"(%arg0, %arg1) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 3 : i64}> : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:    return %0#0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.Less"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>, %arg1: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0, %arg1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @loop(%x: tensor<f32>, %limit: tensor<f32>) -> tensor<f32> {
  %result = "tf.WhileRegion"(%x) <{is_stateless = true, parallel_iterations = 3 : i64}> ({
  ^bb0(%a: tensor<f32>):
    %less = "tf.Less"(%a, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%less, %a) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    %next = "tf.Exp"(%b) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%next) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return %result : tensor<f32>
}

// -----

// What an inner region captures is passed through the outer one.
// CHECK-LABEL: func.func @nested(%arg0: tensor<i32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Case"(%arg0, %arg0, %arg1) <{branches = [@outer_branch0], is_stateless = true}> : (tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<f32> loc("outer")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @inner_branch0(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer_branch0(%arg0: tensor<i32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Case"(%arg0, %arg1) <{branches = [@inner_branch0], is_stateless = true}> : (tensor<i32>, tensor<f32>) -> tensor<f32> loc("inner")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @nested(%i: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  %result = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
    %inner = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
      "tf.Yield"(%x) : (tensor<f32>) -> ()
    }) : (tensor<i32>) -> tensor<f32> loc("inner")
    "tf.Yield"(%inner) : (tensor<f32>) -> ()
  }) : (tensor<i32>) -> tensor<f32> loc("outer")
  return %result : tensor<f32>
}
