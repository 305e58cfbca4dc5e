// RUN: tf-opt -p tf-dce %s | FileCheck %s

// CHECK-LABEL: func.func @chain_of_pure_ops(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @chain_of_pure_ops(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Exp"(%a) : (tensor<f32>) -> tensor<f32>
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @read_of_a_variable(
// CHECK-NEXT: return
func.func @read_of_a_variable(%v: tensor<!tf_type.resource>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @placeholder(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @placeholder(%x: tensor<f32>) -> tensor<f32> {
  %p = "tf.Placeholder"() : () -> tensor<f32>
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @call_without_effects(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @call_without_effects(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) <{f = @quiet}> : (tensor<f32>) -> tensor<f32>
  return %x : tensor<f32>
}

func.func private @quiet(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @call_with_an_effect(
// CHECK-NEXT: "tf.PartitionedCall"() <{f = @noisy}> : () -> ()
// CHECK-NEXT: return
func.func @call_with_an_effect() {
  "tf.PartitionedCall"() <{f = @noisy}> : () -> ()
  return
}

func.func private @noisy() {
  "tf.Acme"() : () -> ()
  return
}

// CHECK-LABEL: func.func @random_op_and_its_operand(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<f32>) -> tensor<0xi32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%0) : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT: return
func.func @random_op_and_its_operand(%x: tensor<f32>) {
  %shape = "tf.Shape"(%x) : (tensor<f32>) -> tensor<0xi32>
  %r = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @write(
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT: return
func.func @write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @unknown_op(
// CHECK-NEXT: %0 = "tf.Acme"() : () -> tensor<f32>
// CHECK-NEXT: return
func.func @unknown_op() {
  %y = "tf.Acme"() : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @no_op_that_is_no_target(
// CHECK-NEXT: "tf.NoOp"() : () -> () loc("target")
// CHECK-NEXT: return
func.func @no_op_that_is_no_target()
    attributes {tf.entry_function = {control_outputs = "target", inputs = "", outputs = ""}} {
  "tf.NoOp"() : () -> () loc("idle")
  "tf.NoOp"() : () -> () loc("target")
  return
}

// CHECK-LABEL: func.func @loop_that_nothing_needs(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: tf_executor.fetch %arg0 : tensor<f32>
func.func @loop_that_nothing_needs(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %next, %token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32> loc("enter")
    %v, %index, %v_done = tf_executor.Merge %enter, %next : tensor<f32> loc("v")
    %go, %go_done = tf_executor.island wraps "tf.IsNan"(%v) : (tensor<f32>) -> tensor<i1> loc("go")
    %cond, %cond_done = tf_executor.LoopCond %go : tensor<i1> loc("cond")
    %out, %in, %out_done = tf_executor.Switch %v, %cond : tensor<f32> loc("out")
    tf_executor.NextIteration.Sink [%token] %in : tensor<f32>
    %exit, %exit_done = tf_executor.Exit %out : tensor<f32> loc("exit")
    tf_executor.fetch %x : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @node_that_is_only_waited_for(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("t")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %arg0 : tensor<f32>
func.func @node_that_is_only_waited_for(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %t, %t_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("t")
    %effect = tf_executor.island(%t_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %x : tensor<f32>
  }
  return %graph : tensor<f32>
}

// With no declared outputs, whatever nothing consumes is an output.
// CHECK-LABEL: func.func @main(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<f32> loc("x")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Tanh"(%outputs) : (tensor<f32>) -> tensor<f32> loc("t")
// CHECK-NEXT: tf_executor.fetch
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<f32> loc("x")
    %t, %t_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("t")
    tf_executor.fetch
  }
  return
}
