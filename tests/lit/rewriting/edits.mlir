// RUN: tf-opt --load %S/Inputs/edits.py -p edit %s | FileCheck %s

// CHECK-LABEL: func.func @op_waits_for_an_effect_inserted_before_it(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.IsFinite"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: %control_1 = tf_executor.island(%control) wraps "tf.Assert"(%outputs, %arg0) <{summarize = 3 : i64}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT: %outputs_2, %control_3 = tf_executor.island(%control, %control_1) wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_2 : tensor<f32>
func.func @op_waits_for_an_effect_inserted_before_it(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %y, %y_done = tf_executor.island(%first) wraps "tf.Neg"(%x) {_do = "assert_before"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @users_wait_for_an_effect_inserted_after_it(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.IsFinite"(%outputs) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: %control_2 = tf_executor.island wraps "tf.Assert"(%outputs_0, %outputs) <{summarize = 3 : i64}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Tanh"(%outputs) : (tensor<f32>) -> tensor<f32> loc("z")
// CHECK-NEXT: tf_executor.fetch %outputs_3 : tensor<f32>
func.func @users_wait_for_an_effect_inserted_after_it(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) {_do = "assert_after"} : (tensor<f32>) -> tensor<f32> loc("y")
    %z, %z_done = tf_executor.island wraps "tf.Tanh"(%y) : (tensor<f32>) -> tensor<f32> loc("z")
    tf_executor.fetch %z : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @output_waits_for_an_effect_inserted_after_it(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y/value")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.IsFinite"(%outputs) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: %control_2 = tf_executor.island wraps "tf.Assert"(%outputs_0, %outputs) <{summarize = 3 : i64}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_3 : tensor<f32>
func.func @output_waits_for_an_effect_inserted_after_it(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) {_do = "assert_after"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @effect_outlives_the_op(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.IsFinite"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: %control_0 = tf_executor.island wraps "tf.Assert"(%outputs, %arg0) <{summarize = 3 : i64}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_1 : tensor<f32>
func.func @effect_outlives_the_op(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) {_do = "assert_and_skip"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @effect_at_the_end_of_a_replacement(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Abs"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.IsFinite"(%outputs) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: %control_2 = tf_executor.island wraps "tf.Assert"(%outputs_0, %outputs) <{summarize = 3 : i64}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_3 : tensor<f32>
func.func @effect_at_the_end_of_a_replacement(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) {_do = "replace_and_assert"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @moving_uses_is_as_safe_as_replacing(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Abs"(%arg0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %control_1 = tf_executor.island(%control_0) wraps "tf.Acme"() : () -> () loc("second")
// CHECK-NEXT: tf_executor.fetch %outputs, %control_1 : tensor<f32>, !tf_executor.control
func.func @moving_uses_is_as_safe_as_replacing(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %y, %y_done = tf_executor.island(%first) wraps "tf.Neg"(%x) {_do = "move_uses_and_erase", device = "/GPU:0"} : (tensor<f32>) -> tensor<f32> loc("y")
    %second = tf_executor.island(%y_done) wraps "tf.Acme"() : () -> () loc("second")
    tf_executor.fetch %y, %second : tensor<f32>, !tf_executor.control
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @fetched_identity_cannot_be_skipped(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @fetched_identity_cannot_be_skipped(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Identity"(%x) {_do = "skip"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @erased_op_passes_on_its_control_edge(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @erased_op_passes_on_its_control_edge(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %gone = tf_executor.island(%first) wraps "tf.Acme"() {_do = "erase"} : () -> () loc("gone")
    %y, %y_done = tf_executor.island(%gone) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @assert_behind_an_operand_that_is_changed(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control) wraps "tf.Mul"(%arg0, %outputs) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_1 : tensor<f32>
func.func @assert_behind_an_operand_that_is_changed(%x: tensor<f32>, %ok: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %check = tf_executor.island wraps "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %two, %two_done = tf_executor.island(%check) wraps "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32> loc("two")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%x, %two) {_do = "change_operand"} : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @first_new_op_waits(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island wraps "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island wraps "tf.Mul"(%outputs, %outputs_1) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_3 : tensor<f32>
func.func @first_new_op_waits(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %y, %y_done = tf_executor.island(%first) wraps "tf.Neg"(%x) {_do = "expand"} : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @new_constant_is_in_the_frame(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %output, %control = tf_executor.Enter %arg0 frame "loop" : tensor<f32> loc("inside")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Exp"(%output) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island wraps "tf.Mul"(%outputs, %outputs_1) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %output_5, %control_6 = tf_executor.Exit %outputs_3 : tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %output_5 : tensor<f32>
func.func @new_constant_is_in_the_frame(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %inside, %inside_done = tf_executor.Enter %x frame "loop" : tensor<f32> loc("inside")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%inside) {_do = "expand"} : (tensor<f32>) -> tensor<f32> loc("y")
    %out, %out_done = tf_executor.Exit %y : tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @inserted_constant_is_in_the_frame(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %output, %control = tf_executor.Enter %arg0 frame "loop" : tensor<f32> loc("inside")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island wraps "tf.Mul"(%output, %outputs) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: %output_3, %control_4 = tf_executor.Exit %outputs_1 : tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %output_3 : tensor<f32>
func.func @inserted_constant_is_in_the_frame(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %inside, %inside_done = tf_executor.Enter %x frame "loop" : tensor<f32> loc("inside")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%inside, %inside) {_do = "change_operand"} : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    %out, %out_done = tf_executor.Exit %y : tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// Were the new op called y, y:0 would be its other result.
// CHECK-LABEL: func.func @fetched_name_keeps_its_port(
// CHECK-NEXT: %0:2 = "tf.IdentityN"(%arg0, %arg0) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT: %1 = "tf.Identity"(%0#1) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: return %1 : tensor<f32>
func.func @fetched_name_keeps_its_port(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %y = "tf.Neg"(%x) {_do = "reorder_results"} : (tensor<f32>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}

// Alone in its island, the call would not wait for all its inputs.
// CHECK-LABEL: func.func @no_op_beside_a_call_stays(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island {
// CHECK-NEXT: "tf.NoOp"() : () -> ()
// CHECK-NEXT: %1 = "tf.PartitionedCall"(%arg0) <{f = @noisy}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: tf_executor.yield %1 : tensor<f32>
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @no_op_beside_a_call_stays(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island {
      "tf.NoOp"() {_do = "erase"} : () -> ()
      %0 = "tf.PartitionedCall"(%x) <{f = @noisy}> : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %0 : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

func.func private @noisy(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Acme"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
