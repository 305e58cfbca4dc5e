// RUN: tf-opt -split-input-file -p tf-functionalize-control-flow,tf-executor-to-functional-conversion %s | FileCheck %s --match-full-lines

// The branches and the If are named after the scope, and the Merge keeps its name.
// CHECK-LABEL: func.func @simple(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @cond_else, is_stateless = true, then_branch = @cond_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("cond/If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32> loc("cond/Merge")
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @cond_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @cond_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @simple(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Neg"(%s_false) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %a, %b : tensor<f32> loc("cond/Merge")
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A value that reaches a branch without a Switch is passed in too.
// CHECK-LABEL: func.func @captured(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg2, %arg0, %arg1) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @captured(%x: tensor<f32>, %y: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.AddV2"(%s_true, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %a : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A control edge alone puts a node in a branch.
// CHECK-LABEL: func.func @by_control_edge(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    return %cst : tensor<f32>
func.func @by_control_edge(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %pivot, %pivot_done = tf_executor.island wraps "tf.Identity"(%s_true) : (tensor<f32>) -> tensor<f32>
    %k, %k_done = tf_executor.island(%pivot_done) wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %k : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The control result of a Switch is live on both branches.
// CHECK-LABEL: func.func @switch_control(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    "tf.NoOp"() {device = ""} : () -> ()
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    return %cst : tensor<f32>
func.func @switch_control(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %k, %k_done = tf_executor.island(%s_done) wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    tf_executor.fetch %k : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Each branch gives the position of its input to the Merge.
// CHECK-LABEL: func.func @value_index(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<i32> {
// CHECK-NEXT:    %0:2 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> (tensor<i32>, tensor<f32>) loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    return %1 : tensor<i32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
// CHECK-NEXT:    return %cst, %arg0 : tensor<i32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
// CHECK-NEXT:    return %cst, %arg0 : tensor<i32>, tensor<f32>
func.func @value_index(%x: tensor<f32>, %p: tensor<i1>) -> tensor<i32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_true, %s_false : tensor<f32>
    tf_executor.fetch %m_index : tensor<i32>
  }
  return %result : tensor<i32>
}

// -----

// The inner predicate is passed to the outer branch.
// CHECK-LABEL: func.func @nested(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0, %arg2) <{else_branch = @outer_else, is_stateless = true, then_branch = @outer_then}> {device = ""} : (tensor<i1>, tensor<f32>, tensor<i1>) -> tensor<f32> loc("outer/If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32> loc("outer/Merge")
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer_else(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer_then(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @outer_inner_else, is_stateless = true, then_branch = @outer_inner_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("outer/inner/If")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer_inner_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer_inner_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @nested(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %inner_false, %inner_true, %inner_done = tf_executor.Switch %s_true, %q : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%inner_true) : (tensor<f32>) -> tensor<f32>
    %first, %first_index, %first_done = tf_executor.Merge %inner_false, %a : tensor<f32> loc("outer/inner/Merge")
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %first : tensor<f32> loc("outer/Merge")
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// One Merge may end two conditionals.
// CHECK-LABEL: func.func @shared_merge(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0, %arg2) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>, tensor<i1>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else_1, is_stateless = true, then_branch = @if_then_1}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If_1")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else_1(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then_1(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @shared_merge(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %inner_false, %inner_true, %inner_done = tf_executor.Switch %s_true, %q : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%inner_true) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%inner_false) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %a, %b : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Two predicates make two Ifs.
// CHECK-LABEL: func.func @two_predicates(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i1>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @a_else, is_stateless = true, then_branch = @a_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("a/If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32> loc("a/Merge")
// CHECK-NEXT:    %2 = "tf.If"(%arg2, %arg0) <{else_branch = @b_else, is_stateless = true, then_branch = @b_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("b/If")
// CHECK-NEXT:    %3 = "tf.Identity"(%2) {device = ""} : (tensor<f32>) -> tensor<f32> loc("b/Merge")
// CHECK-NEXT:    return %1, %3 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @a_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @a_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @b_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @b_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @two_predicates(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> (tensor<f32>, tensor<f32>) {
  %result0, %result1 = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %first, %first_index, %first_done = tf_executor.Merge %s_false, %s_true : tensor<f32> loc("a/Merge")
    %t_false, %t_true, %t_done = tf_executor.Switch %x, %q : tensor<f32>
    %second, %second_index, %second_done = tf_executor.Merge %t_false, %t_true : tensor<f32> loc("b/Merge")
    tf_executor.fetch %first, %second : tensor<f32>, tensor<f32>
  }
  return %result0, %result1 : tensor<f32>, tensor<f32>
}

// -----

// Equal constants are one predicate.
// CHECK-LABEL: func.func @equal_constants(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
// CHECK-NEXT:    %0 = "tf.If"(%cst, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @equal_constants(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    %q, %q_done = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %t_false, %t_true, %t_done = tf_executor.Switch %x, %q : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%t_true) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %a : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A node that needs both branches never runs.
// CHECK-LABEL: func.func @both_branches(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @both_branches(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %never, %never_done = tf_executor.island wraps "tf.AddV2"(%s_false, %s_true) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %never, %s_false, %s_true : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A read makes the If stateful.
// CHECK-LABEL: func.func @reading_branch(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>, %arg2: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg2, %arg1, %arg0) <{else_branch = @if_else, is_stateless = false, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>, tensor<!tf_type.resource>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> tensor<f32> attributes {tf.signature.is_stateful} {
// CHECK-NEXT:    %0 = "tf.ReadVariableOp"(%arg1) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @reading_branch(%v: tensor<!tf_type.resource>, %x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %pivot, %pivot_done = tf_executor.island wraps "tf.Identity"(%s_true) : (tensor<f32>) -> tensor<f32>
    %read, %read_done = tf_executor.island(%pivot_done) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %read : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A write that nothing fetches must not start to run with its branch.
// CHECK-LABEL: func.func @idle_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>, %arg2: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg2, %arg1) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @idle_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %s_true) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %s_true : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A ref cannot be passed, so the branch names the same variable.
// CHECK-LABEL: func.func @ref_in_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = false, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.signature.is_stateful} {
// CHECK-NEXT:    %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>, shared_name = "v"}> : () -> tensor<!tf_type.f32ref> loc("v")
// CHECK-NEXT:    %1 = "tf.Assign"(%0, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:    %2 = "tf.Identity"(%1) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT:    return %2 : tensor<f32>
func.func @ref_in_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %ref, %ref_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
    %r_false, %r_true, %r_done = tf_executor.Switch %ref, %p : tensor<!tf_type.f32ref>
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%r_true, %s_true) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %value, %value_done = tf_executor.island wraps "tf.Identity"(%set) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %value : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A new function does not take the name of another.
// CHECK-LABEL: func.func @name_taken(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then_1}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then_1(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @name_taken(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %s_true : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}
func.func private @if_then() {
  return
}

// -----

// Folding can leave only the dead half of a conditional. The write that it follows still runs.
// CHECK-LABEL: func.func @half_folded(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
// CHECK-NEXT:    "tf.If"(%cst, %arg1) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> () loc("If")
// CHECK-NEXT:    %0 = "tf.Identity"(%arg1) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.Identity"(%arg0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.Exp"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return
func.func @half_folded(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %p, %p_done = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p, %set_done : tensor<f32>
    %dead, %dead_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %x, %dead : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A result needs no Merge if a constant predicate always computes it.
// CHECK-LABEL: func.func @always_computed(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @always_computed(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %y, %y_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The value index may go through a Switch on the same predicate.
// CHECK-LABEL: func.func @switched_index(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<i32> {
// CHECK-NEXT:    %0:2 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> (tensor<i32>, tensor<f32>) loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    %2 = "tf.If"(%arg1, %1) <{else_branch = @if_else_1, is_stateless = true, then_branch = @if_then_1}> {device = ""} : (tensor<i1>, tensor<i32>) -> tensor<i32> loc("If_1")
// CHECK-NEXT:    %3 = "tf.Identity"(%2) {device = ""} : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    return %3 : tensor<i32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = ""} : () -> tensor<i32>
// CHECK-NEXT:    return %cst, %arg0 : tensor<i32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> (tensor<i32>, tensor<f32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> {device = ""} : () -> tensor<i32>
// CHECK-NEXT:    return %cst, %arg0 : tensor<i32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else_1(%arg0: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:    return %arg0 : tensor<i32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then_1(%arg0: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    return %0 : tensor<i32>
func.func @switched_index(%x: tensor<f32>, %p: tensor<i1>) -> tensor<i32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_true, %s_false : tensor<f32>
    %t_false, %t_true, %t_done = tf_executor.Switch %m_index, %p : tensor<i32>
    %n, %n_done = tf_executor.island wraps "tf.Neg"(%t_true) : (tensor<i32>) -> tensor<i32>
    %y, %y_index, %y_done = tf_executor.Merge %t_false, %n : tensor<i32>
    tf_executor.fetch %y : tensor<i32>
  }
  return %result : tensor<i32>
}
