// RUN: tf-opt -split-input-file -p tf-functionalize-control-flow,tf-executor-to-functional-conversion %s | FileCheck %s --match-full-lines

// The nodes before the Switch make the condition, and those after it the body.
// CHECK-LABEL: func.func @simple(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.While"(%arg0) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>) -> tensor<f32> loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @simple(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    %step, %step_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Two constant Enters of one value share an argument.
// CHECK-LABEL: func.func @invariant(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0:2 = "tf.While"(%arg0, %arg1) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>, %arg1: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.Mul"(%0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1, %arg1 : tensor<f32>, tensor<f32>
func.func @invariant(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %b, %b_done = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    %sum, %sum_done = tf_executor.island wraps "tf.AddV2"(%s_true, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %step, %step_done = tf_executor.island wraps "tf.Mul"(%sum, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A write that the back edge waits for is in the body.
// CHECK-LABEL: func.func @write_in_body(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0:2 = "tf.While"(%arg1, %arg0) <{body = @while_body, cond = @while_cond, is_stateless = false, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>, tensor<!tf_type.resource>) -> (tensor<f32>, tensor<!tf_type.resource>) loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> (tensor<f32>, tensor<!tf_type.resource>) attributes {tf.signature.is_stateful} {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg1, %arg0) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    return %arg0, %arg1 : tensor<f32>, tensor<!tf_type.resource>
func.func @write_in_body(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %handle, %handle_done = tf_executor.Enter %v frame "loop" constant : tensor<!tf_type.resource>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%handle, %s_true) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.NextIteration.Sink [%next_token] %s_true, %set_done : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A write that the test waits for is in the condition alone.
// CHECK-LABEL: func.func @write_in_condition(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0:2 = "tf.While"(%arg1, %arg0) <{body = @while_body, cond = @while_cond, is_stateless = false, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>, tensor<!tf_type.resource>) -> (tensor<f32>, tensor<!tf_type.resource>) loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> tensor<i1> attributes {tf.signature.is_stateful} {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg1, %arg0) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:    return %1 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource>) -> (tensor<f32>, tensor<!tf_type.resource>) {
// CHECK-NEXT:    return %arg0, %arg1 : tensor<f32>, tensor<!tf_type.resource>
func.func @write_in_condition(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %handle, %handle_done = tf_executor.Enter %v frame "loop" constant : tensor<!tf_type.resource>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%handle, %m) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %test, %test_done = tf_executor.island(%set_done) wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The loop waits for what its Enters wait for.
// CHECK-LABEL: func.func @after_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    %0 = "tf.While"(%arg1) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>) -> tensor<f32> loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @after_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x, %set_done frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A conditional in the body is an If in the body's function.
// CHECK-LABEL: func.func @conditional_in_loop(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0:2 = "tf.While"(%arg0, %arg1) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>) loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0#0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>, %arg1: tensor<i1>) -> (tensor<f32>, tensor<i1>) {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    return %0, %arg1 : tensor<f32>, tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @conditional_in_loop(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %flag, %flag_done = tf_executor.Enter %p frame "loop" constant : tensor<i1>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    %c_false, %c_true, %c_done = tf_executor.Switch %s_true, %flag : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%c_true) : (tensor<f32>) -> tensor<f32>
    %step, %step_index, %step_done = tf_executor.Merge %c_false, %a : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A loop is in the branch of its Enters.
// CHECK-LABEL: func.func @loop_in_conditional(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.While"(%arg0) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>) -> tensor<f32> loc("While")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @loop_in_conditional(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %c_false, %c_true, %c_done = tf_executor.Switch %x, %p : tensor<f32>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %c_true frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    %y, %y_index, %y_done = tf_executor.Merge %c_false, %out : tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A frame inside another is a While in the outer body.
// CHECK-LABEL: func.func @nested(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.While"(%arg0) <{body = @while_body, cond = @while_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>) -> tensor<f32> loc("While")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_cond(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @while_body(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.While"(%arg0) <{body = @inner_body, cond = @inner_cond, is_stateless = true, parallel_iterations = 10 : i64, shape_invariant}> {device = ""} : (tensor<f32>) -> tensor<f32> loc("inner/While")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @inner_cond(%arg0: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:    %0 = "tf.IsNan"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    return %0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @inner_body(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @nested(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    %next2, %next2_token, %next2_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter2, %enter2_done = tf_executor.Enter %s_true frame "inner" : tensor<f32>
    %m2, %m2_index, %m2_done = tf_executor.Merge %enter2, %next2 : tensor<f32>
    %test2, %test2_done = tf_executor.island wraps "tf.IsNan"(%m2) : (tensor<f32>) -> tensor<i1>
    %go2, %go2_done = tf_executor.LoopCond %test2 : tensor<i1> loc("inner/LoopCond")
    %s2_false, %s2_true, %s2_done = tf_executor.Switch %m2, %go2 : tensor<f32>
    %step, %step_done = tf_executor.island wraps "tf.Exp"(%s2_true) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next2_token] %step : tensor<f32>
    %out2, %out2_done = tf_executor.Exit %s2_false : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %out2 : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}
