// RUN: tf-opt -split-input-file -p tf-executor-to-functional-conversion,tf-inline,tf-executor-break-up-islands %s | FileCheck %s --match-full-lines

// Through a plain function and back, outputs and targets wait for no more than they did.

// Fetching `y` runs neither target.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "init,train", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("init")
// CHECK-NEXT:      %control_1 = tf_executor.island wraps "tf.AssignAddVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train")
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:      tf_executor.fetch %outputs_2, %control_0, %control_1 : tensor<f32>, !tf_executor.control, !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "init,train", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
    %init_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("init")
    %train_done = tf_executor.island wraps "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train")
    %y, %y_done = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
    tf_executor.fetch %y, %init_done, %train_done : tensor<f32>, !tf_executor.control, !tf_executor.control
  }
  return %result : tensor<f32>
}

// -----

// One output is guarded by an Assert and the other is not.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>, %arg1: tensor<i1>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "a,b"}} {
// CHECK-NEXT:    %0:2 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island(%control) wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_3, %outputs_1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#0, %0#1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>, %p: tensor<i1>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "a,b"}} {
  %result0, %result1 = tf_executor.graph {
    %check_done = tf_executor.island wraps "tf.Assert"(%p, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %a, %a_done = tf_executor.island(%check_done) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
    %b, %b_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32> loc("b")
    tf_executor.fetch %a, %b : tensor<f32>, tensor<f32>
  }
  return %result0, %result1 : tensor<f32>, tensor<f32>
}

// -----

// A write that follows a read of another end stays after it.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "train", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:      %control_2 = tf_executor.island(%control_1) wraps "tf.AssignAddVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("step")
// CHECK-NEXT:      %control_3 = tf_executor.island(%control_2) wraps "tf.NoOp"() : () -> () loc("train")
// CHECK-NEXT:      tf_executor.fetch %outputs_0, %control_3 : tensor<f32>, !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "train", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
    %y, %y_done = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
    %step_done = tf_executor.island(%y_done) wraps "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("step")
    %train_done = tf_executor.island(%step_done) wraps "tf.NoOp"() : () -> () loc("train")
    tf_executor.fetch %y, %train_done : tensor<f32>, !tf_executor.control
  }
  return %result : tensor<f32>
}

// -----

// Both outputs wait for an Assert that both need.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>, %arg1: tensor<i1>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "a,b"}} {
// CHECK-NEXT:    %0:2 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.Exp"(%outputs) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island(%control) wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_5, %control_6 = tf_executor.island(%control) wraps "tf.Identity"(%outputs_1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_3, %outputs_5, %control : tensor<f32>, tensor<f32>, !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#0, %0#1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>, %p: tensor<i1>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "a,b"}} {
  %result0, %result1 = tf_executor.graph {
    %check_done = tf_executor.island wraps "tf.Assert"(%p, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %a, %a_done = tf_executor.island(%check_done) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
    %b, %b_done = tf_executor.island wraps "tf.Exp"(%a) : (tensor<f32>) -> tensor<f32> loc("b")
    tf_executor.fetch %a, %b : tensor<f32>, tensor<f32>
  }
  return %result0, %result1 : tensor<f32>, tensor<f32>
}

// -----

// The ops of an inlined call are for whom the call was.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "train", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignAddVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train/bump")
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:      %control_3 = tf_executor.island(%control_0) wraps "tf.NoOp"() : () -> () loc("train")
// CHECK-NEXT:      tf_executor.fetch %outputs_1, %control_3 : tensor<f32>, !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "train", inputs = "x", outputs = "y"}} {
  %result = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
    %train_done = tf_executor.island wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @step} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train")
    %y, %y_done = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
    tf_executor.fetch %y, %train_done : tensor<f32>, !tf_executor.control
  }
  return %result : tensor<f32>
}
func.func private @step(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("bump")
  return
}

// -----

// An effect that does not say whom it is for is ordered with all others.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "init", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("init/op")
// CHECK-NEXT:      %control_1 = tf_executor.island(%control_0) wraps "tf.AssignAddVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("added")
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island(%control_1) wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:      %control_4 = tf_executor.island(%control_0, %control_1) wraps "tf.NoOp"() : () -> () loc("init")
// CHECK-NEXT:      tf_executor.fetch %outputs_2, %control_4, %control_1 : tensor<f32>, !tf_executor.control, !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "init", inputs = "x", outputs = "y"}} {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
  "tf.AssignVariableOp"(%v, %x) {tf.needed_by = ["init"]} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("init")
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("added")
  %y = "tf.ReadVariableOp"(%v) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}
