// RUN: tf-opt -split-input-file -p tf-standard-pipeline %s 2>%t | FileCheck %s --match-full-lines

// What the pipeline takes as the outputs of a graph that declares none.

// Every value that nothing consumes is an output, and a Placeholder is an argument.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "a,b"}} {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    %1 = "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("b")
    tf_executor.fetch
  }
  return
}

// -----

// A Placeholder that nothing uses is neither.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %unused, %unused_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("unused")
    %y, %y_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// An assignment has a result, but is a step.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
    %assign, %assign_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("assign")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// So is the file name that a Saver gives once it has written the checkpoint.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %file, %file_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.string> loc("file")
    %names, %names_done = tf_executor.island wraps "tf.Const"() {value = dense<"x"> : tensor<1x!tf_type.string>} : () -> tensor<1x!tf_type.string> loc("names")
    %save_done = tf_executor.island wraps "tf.SaveV2"(%file, %names, %names, %x) : (tensor<!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>, tensor<f32>) -> () loc("save")
    %saved, %saved_done = tf_executor.island(%save_done) wraps "tf.Identity"(%file) : (tensor<!tf_type.string>) -> tensor<!tf_type.string> loc("saved")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// A value that only one branch computes cannot be returned.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %p, %p_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<i1> loc("p")
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32> loc("s")
    %sometimes, %sometimes_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32> loc("sometimes")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// Of a Merge, only the value is an output.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x,p", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}> {device = ""} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("If")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) {device = ""} : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %p, %p_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<i1> loc("p")
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32> loc("s")
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32> loc("a")
    %y, %y_index, %y_done = tf_executor.Merge %s_false, %a : tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// Declared outputs are left as they are.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "a"}} {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "a"}} {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("b")
    tf_executor.fetch %a : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A result that a constant predicate always computes needs no Merge.
// CHECK-LABEL: func.func @decided(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @decided(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1> loc("p")
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32> loc("s")
    %y, %y_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}
