// RUN: tf-opt -p tf-canonicalize %s | FileCheck %s

// In a graph of islands, a rewrite keeps the control edges, names and devices.

// CHECK-LABEL: func.func @control_user_waits_for_the_source(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("t")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %outputs, %control_0 : tensor<f32>, !tf_executor.control
func.func @control_user_waits_for_the_source(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %t, %t_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("t")
    %same, %same_done = tf_executor.island wraps "tf.Identity"(%t) : (tensor<f32>) -> tensor<f32> loc("same")
    %effect = tf_executor.island(%same_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %t, %effect : tensor<f32>, !tf_executor.control
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @identity_with_a_control_operand(
// CHECK: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("gated")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @identity_with_a_control_operand(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %gated, %gated_done = tf_executor.island(%effect) wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("gated")
    tf_executor.fetch %gated : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @no_op_cast_with_a_control_operand(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("gated")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @no_op_cast_with_a_control_operand(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %gated, %gated_done = tf_executor.island(%effect) wraps "tf.Cast"(%x) : (tensor<f32>) -> tensor<f32> loc("gated")
    tf_executor.fetch %gated : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @fetched_node_becomes_an_identity(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @fetched_node_becomes_an_identity(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "out:0"}} {
  %graph = tf_executor.graph {
    %out, %out_done = tf_executor.island wraps "tf.Cast"(%x) : (tensor<f32>) -> tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @placed_node_becomes_an_identity(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32> loc("moved")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @placed_node_becomes_an_identity(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %moved, %moved_done = tf_executor.island wraps "tf.Cast"(%x) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32> loc("moved")
    tf_executor.fetch %moved : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @replacement_keeps_name_device_and_control_edges(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("before")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Reshape"(%arg0, %arg1) {device = "/GPU:0"} : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: %control_1 = tf_executor.island(%control_0) wraps "tf.Acme"() : () -> () loc("after")
// CHECK-NEXT: tf_executor.fetch %outputs, %control_1 : tensor<*xf32>, !tf_executor.control
func.func @replacement_keeps_name_device_and_control_edges(%x: tensor<*xf32>, %shape: tensor<2xi32>) -> tensor<*xf32> {
  %graph = tf_executor.graph {
    %before = tf_executor.island wraps "tf.Acme"() : () -> () loc("before")
    %narrow, %narrow_done = tf_executor.island wraps "tf.Squeeze"(%x) {device = "/GPU:0"} : (tensor<*xf32>) -> tensor<*xf32> loc("narrow")
    %y, %y_done = tf_executor.island(%before) wraps "tf.Reshape"(%narrow, %shape) {device = "/GPU:0"} : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
    %after = tf_executor.island(%y_done) wraps "tf.Acme"() : () -> () loc("after")
    tf_executor.fetch %y, %after : tensor<*xf32>, !tf_executor.control
  }
  return %graph : tensor<*xf32>
}

// CHECK-LABEL: func.func @control_edge_of_a_skipped_op(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Reshape"(%arg0, %arg1) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<*xf32>
func.func @control_edge_of_a_skipped_op(%x: tensor<*xf32>, %shape: tensor<2xi32>) -> tensor<*xf32> {
  %graph = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %narrow, %narrow_done = tf_executor.island(%effect) wraps "tf.Squeeze"(%x) : (tensor<*xf32>) -> tensor<*xf32> loc("narrow")
    %y, %y_done = tf_executor.island wraps "tf.Reshape"(%narrow, %shape) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
    tf_executor.fetch %y : tensor<*xf32>
  }
  return %graph : tensor<*xf32>
}

// CHECK-LABEL: func.func @assert_behind_a_dropped_constant(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @assert_behind_a_dropped_constant(%x: tensor<f32>, %ok: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %check = tf_executor.island wraps "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %one, %one_done = tf_executor.island(%check) wraps "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("one")
    %y, %y_done = tf_executor.island wraps "tf.RealDiv"(%x, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// A control edge from the Switch itself would be live on both branches.
// CHECK-LABEL: func.func @pivot_of_a_branch(
// CHECK: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32> loc("f")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<f32>) -> tensor<f32> loc("pivot")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc("two")
// CHECK-NEXT: %output, %value_index, %control_3 = tf_executor.Merge %falseOutput, %outputs_1 : tensor<f32> loc("m")
// CHECK-NEXT: tf_executor.fetch %output : tensor<f32>
func.func @pivot_of_a_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("f")
    %pivot, %pivot_done = tf_executor.island wraps "tf.Identity"(%t) : (tensor<f32>) -> tensor<f32> loc("pivot")
    %two, %two_done = tf_executor.island(%pivot_done) wraps "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32> loc("two")
    %m, %index, %m_done = tf_executor.Merge %f, %two : tensor<f32> loc("m")
    tf_executor.fetch %m : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @identity_in_a_branch_that_is_no_pivot(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32> loc("switch")
// CHECK-NEXT: %output, %value_index, %control_0 = tf_executor.Merge %falseOutput, %trueOutput : tensor<f32> loc("m")
// CHECK-NEXT: tf_executor.fetch %output : tensor<f32>
func.func @identity_in_a_branch_that_is_no_pivot(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %same, %same_done = tf_executor.island wraps "tf.Identity"(%t) : (tensor<f32>) -> tensor<f32> loc("same")
    %m, %index, %m_done = tf_executor.Merge %f, %same : tensor<f32> loc("m")
    tf_executor.fetch %m : tensor<f32>
  }
  return %graph : tensor<f32>
}

// The result must stay dead when the branch is not taken.
// CHECK-LABEL: func.func @dropped_operand_was_in_a_branch(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc("one")
// CHECK-NEXT: %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %outputs, %arg1 : tensor<f32> loc("switch")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<f32>) -> tensor<f32> loc("switch/pivot")
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %output, %value_index, %control_5 = tf_executor.Merge %falseOutput, %outputs_3 : tensor<f32> loc("m")
// CHECK-NEXT: tf_executor.fetch %output : tensor<f32>
func.func @dropped_operand_was_in_a_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %one, %one_done = tf_executor.island wraps "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("one")
    %f, %t, %f_done = tf_executor.Switch %one, %p : tensor<f32> loc("switch")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%x, %t) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    %m, %index, %m_done = tf_executor.Merge %f, %y : tensor<f32> loc("m")
    tf_executor.fetch %m : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @new_constant_joins_the_frame(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32> loc("roll")
// CHECK-NEXT: %output, %control_0 = tf_executor.Enter %outputs frame "loop" constant  : tensor<3xi32> loc("order")
// CHECK-NEXT: %output_1, %control_2 = tf_executor.Enter %arg0 frame "loop" : tensor<2x3x4xf32> loc("inside")
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_0) wraps "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32> loc("y/perm")
// CHECK-NEXT: %outputs_5, %control_6 = tf_executor.island(%control_0) wraps "tf.Transpose"(%output_1, %outputs_3) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32> loc("y")
// CHECK-NEXT: %output_7, %control_8 = tf_executor.Exit %outputs_5 : tensor<4x2x3xf32> loc("out")
// CHECK-NEXT: tf_executor.fetch %output_7 : tensor<4x2x3xf32>
func.func @new_constant_joins_the_frame(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %graph = tf_executor.graph {
    %roll, %roll_done = tf_executor.island wraps "tf.Const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32> loc("roll")
    %order, %order_done = tf_executor.Enter %roll frame "loop" constant : tensor<3xi32> loc("order")
    %inside, %inside_done = tf_executor.Enter %x frame "loop" : tensor<2x3x4xf32> loc("inside")
    %t, %t_done = tf_executor.island wraps "tf.Transpose"(%inside, %order) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32> loc("t")
    %y, %y_done = tf_executor.island wraps "tf.Transpose"(%t, %order) : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32> loc("y")
    %out, %out_done = tf_executor.Exit %y : tensor<4x2x3xf32> loc("out")
    tf_executor.fetch %out : tensor<4x2x3xf32>
  }
  return %graph : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @no_op_that_relays_one_edge(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("second")
// CHECK-NEXT: tf_executor.fetch %control_0 : !tf_executor.control
func.func @no_op_that_relays_one_edge() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %relay = tf_executor.island(%first) wraps "tf.NoOp"() : () -> () loc("relay")
    %second = tf_executor.island(%relay) wraps "tf.Acme"() : () -> () loc("second")
    tf_executor.fetch %second : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @no_op_that_joins_two_edges(
// CHECK: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("a")
// CHECK-NEXT: %control_0 = tf_executor.island wraps "tf.Acme"() : () -> () loc("b")
// CHECK-NEXT: %control_1 = tf_executor.island(%control, %control_0) wraps "tf.NoOp"() : () -> () loc("join")
// CHECK-NEXT: %control_2 = tf_executor.island(%control_1) wraps "tf.Acme"() : () -> () loc("last")
// CHECK-NEXT: tf_executor.fetch %control_2 : !tf_executor.control
func.func @no_op_that_joins_two_edges() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.Acme"() : () -> () loc("a")
    %b = tf_executor.island wraps "tf.Acme"() : () -> () loc("b")
    %join = tf_executor.island(%a, %b) wraps "tf.NoOp"() : () -> () loc("join")
    %last = tf_executor.island(%join) wraps "tf.Acme"() : () -> () loc("last")
    tf_executor.fetch %last : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @no_op_that_is_a_target(
// CHECK: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.NoOp"() : () -> () loc("init")
// CHECK-NEXT: tf_executor.fetch %control_0 : !tf_executor.control
func.func @no_op_that_is_a_target() {
  tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %init = tf_executor.island(%effect) wraps "tf.NoOp"() : () -> () loc("init")
    tf_executor.fetch %init : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @control_edge_from_a_constant(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("second")
// CHECK-NEXT: tf_executor.fetch %control_0 : !tf_executor.control
func.func @control_edge_from_a_constant() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %c, %c_done = tf_executor.island(%first) wraps "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc("c")
    %second = tf_executor.island(%c_done) wraps "tf.Acme"() : () -> () loc("second")
    tf_executor.fetch %second : !tf_executor.control
  }
  return
}

// An IdentityN waits for all of its operands before it gives any.
// CHECK-LABEL: func.func @identity_n_after_an_effect(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
// CHECK-NEXT: %outputs_0:2, %control_1 = tf_executor.island wraps "tf.IdentityN"(%arg0, %outputs) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc("a")
// CHECK-NEXT: tf_executor.fetch %outputs_0#0, %outputs_0#1 : tensor<f32>, tensor<f32>
func.func @identity_n_after_an_effect(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %graph:2 = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
    %a, %b, %a_done = tf_executor.island wraps "tf.IdentityN"(%x, %y) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc("a")
    tf_executor.fetch %a, %b : tensor<f32>, tensor<f32>
  }
  return %graph#0, %graph#1 : tensor<f32>, tensor<f32>
}

// A control edge from a call does not wait for its results, so it cannot replace this one.
// CHECK-LABEL: func.func private @identity_of_the_result_of_a_call(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.PartitionedCall"(%arg0) <{f = @callee}> : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("ready")
// CHECK-NEXT: %control_2 = tf_executor.island(%control_1) wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %control_2 : !tf_executor.control
func.func private @identity_of_the_result_of_a_call(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.PartitionedCall"(%x) <{f = @callee}> : (tensor<f32>) -> tensor<f32> loc("y")
    %ready, %ready_done = tf_executor.island wraps "tf.Identity"(%y) : (tensor<f32>) -> tensor<f32> loc("ready")
    %effect = tf_executor.island(%ready_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %effect : !tf_executor.control
  }
  return
}

func.func private @callee(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// Once inlined, an argument may arrive late, so what waits for it must go on waiting.
// CHECK-LABEL: func.func private @identity_of_a_late_argument(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("ready")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %control_0 : !tf_executor.control
func.func private @identity_of_a_late_argument(%x: tensor<f32>) {
  tf_executor.graph {
    %ready, %ready_done = tf_executor.island wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("ready")
    %effect = tf_executor.island(%ready_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %effect : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @identity_of_a_feed(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %control : !tf_executor.control
func.func @identity_of_a_feed(%x: tensor<f32>) {
  tf_executor.graph {
    %ready, %ready_done = tf_executor.island wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("ready")
    %effect = tf_executor.island(%ready_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %effect : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @island_of_several_ops(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island {
// CHECK-NEXT: %1 = "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %2 = "tf.Exp"(%1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: tf_executor.yield %2 : tensor<f32>
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @island_of_several_ops(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
      %2 = "tf.Tanh"(%1) : (tensor<f32>) -> tensor<f32>
      %3 = "tf.Exp"(%2) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %3 : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// With no declared outputs, a node that nothing consumes is one.
// CHECK-LABEL: func.func @main(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<f32> loc("x")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("last")
// CHECK-NEXT: tf_executor.fetch
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<f32> loc("x")
    %inner, %inner_done = tf_executor.island wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("inner")
    %last, %last_done = tf_executor.island wraps "tf.Cast"(%inner) : (tensor<f32>) -> tensor<f32> loc("last")
    tf_executor.fetch
  }
  return
}
