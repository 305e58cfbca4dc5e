// RUN: tf-opt -split-input-file -p tf-standard-pipeline %s | FileCheck %s --match-full-lines

// Each effect says which outputs and targets need it.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "init,train", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:    "tf.AssignVariableOp"(%0, %arg0) {tf.needed_by = ["init"]} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("init")
// CHECK-NEXT:    "tf.AssignAddVariableOp"(%0, %arg0) {tf.needed_by = ["train"]} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train")
// CHECK-NEXT:    %1 = "tf.ReadVariableOp"(%0) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %1 : tensor<f32>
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
// CHECK-NEXT:    "tf.Assert"(%arg1, %arg0) {tf.needed_by = ["a"]} : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    %1 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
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
// CHECK-NEXT:    %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:    %1 = "tf.ReadVariableOp"(%0) {tf.needed_by = ["train", "y"]} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:    "tf.AssignAddVariableOp"(%0, %arg0) {tf.needed_by = ["train"]} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("step")
// CHECK-NEXT:    "tf.NoOp"() : () -> () loc("train")
// CHECK-NEXT:    return %1 : tensor<f32>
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

// Nothing is said where every end needs every effect.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>, %arg1: tensor<i1>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "a,b"}} {
// CHECK-NEXT:    "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    %1 = "tf.Exp"(%0) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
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
// CHECK-NEXT:    %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
// CHECK-NEXT:    "tf.AssignAddVariableOp"(%0, %arg0) {tf.needed_by = ["train"]} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("train/bump")
// CHECK-NEXT:    %1 = "tf.ReadVariableOp"(%0) {tf.needed_by = ["y"]} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %1 : tensor<f32>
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
