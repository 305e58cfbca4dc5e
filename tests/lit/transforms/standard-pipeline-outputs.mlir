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

// -----

// A summary observes a value, which is still the output.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT:    %0 = "tf.Relu"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %y, %y_done = tf_executor.island wraps "tf.Relu"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    %tag, %tag_done = tf_executor.island wraps "tf.Const"() {value = dense<"y"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string> loc("tag")
    %log, %log_done = tf_executor.island wraps "tf.ScalarSummary"(%tag, %y) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string> loc("log")
    tf_executor.fetch
  }
  return
}

// -----

// A derivative that no optimizer applies is served.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "energy,force"}} {
// CHECK-NEXT:    %0 = "tf.Square"(%arg0) : (tensor<f32>) -> tensor<f32> loc("energy")
// CHECK-NEXT:    %1 = "tf.Mul"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
// CHECK-NEXT:    %2 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32> loc("force")
// CHECK-NEXT:    return %0, %2 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %energy, %energy_done = tf_executor.island wraps "tf.Square"(%x) : (tensor<f32>) -> tensor<f32> loc("energy")
    %slope, %slope_done = tf_executor.island wraps "tf.Mul"(%x, %energy) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
    %force, %force_done = tf_executor.island wraps "tf.Neg"(%slope) : (tensor<f32>) -> tensor<f32> loc("force")
    tf_executor.fetch
  }
  return
}

// -----

// What follows from a gradient that is applied belongs to training.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "loss"}} {
// CHECK-NEXT:    %0 = "tf.Square"(%arg0) : (tensor<f32>) -> tensor<f32> loc("loss")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %w, %w_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("w")
    %loss, %loss_done = tf_executor.island wraps "tf.Square"(%x) : (tensor<f32>) -> tensor<f32> loc("loss")
    %slope, %slope_done = tf_executor.island wraps "tf.Mul"(%x, %loss) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
    %norm, %norm_done = tf_executor.island wraps "tf.Abs"(%slope) : (tensor<f32>) -> tensor<f32> loc("norm")
    %step, %step_done = tf_executor.island wraps "tf.AssignAdd"(%w, %slope) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("step")
    tf_executor.fetch
  }
  return
}

// -----

// A Merge inside a branch does not end that branch.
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
    %q, %q_done = tf_executor.island wraps "tf.IsNan"(%s_true) : (tensor<f32>) -> tensor<i1> loc("q")
    %t_false, %t_true, %t_done = tf_executor.Switch %s_true, %q : tensor<f32> loc("t")
    %inner, %inner_index, %inner_done = tf_executor.Merge %t_false, %t_true : tensor<f32> loc("inner")
    %sometimes, %sometimes_done = tf_executor.island wraps "tf.Exp"(%inner) : (tensor<f32>) -> tensor<f32> loc("sometimes")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch
  }
  return
}

// -----

// Of a graph that trains, the output is what the loss compares with the labels.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "logit"}} {
// CHECK-NEXT:    %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("w")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
// CHECK-NEXT:    %2 = "tf.Mul"(%arg0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("logit")
// CHECK-NEXT:    return %2 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %label, %label_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("label")
    %w, %w_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("w")
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%w) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
    %logit, %logit_done = tf_executor.island wraps "tf.Mul"(%x, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("logit")
    %flat, %flat_done = tf_executor.island wraps "tf.Abs"(%logit) : (tensor<f32>) -> tensor<f32> loc("loss/flat")
    %error, %error_done = tf_executor.island wraps "tf.Sub"(%flat, %label) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("loss/error")
    %slope, %slope_done = tf_executor.island wraps "tf.Mul"(%x, %error) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
    %step, %step_done = tf_executor.island wraps "tf.AssignAdd"(%w, %slope) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("step")
    tf_executor.fetch
  }
  return
}

// -----

// If it has a prediction of its own, that is the output.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "probability"}} {
// CHECK-NEXT:    %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("w")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
// CHECK-NEXT:    %2 = "tf.Mul"(%arg0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("logit")
// CHECK-NEXT:    %3 = "tf.Sigmoid"(%2) : (tensor<f32>) -> tensor<f32> loc("probability")
// CHECK-NEXT:    return %3 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %label, %label_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("label")
    %w, %w_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("w")
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%w) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
    %logit, %logit_done = tf_executor.island wraps "tf.Mul"(%x, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("logit")
    %probability, %probability_done = tf_executor.island wraps "tf.Sigmoid"(%logit) : (tensor<f32>) -> tensor<f32> loc("probability")
    %loss, %loss_done = tf_executor.island wraps "tf.Sub"(%logit, %label) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("loss")
    %slope, %slope_done = tf_executor.island wraps "tf.Mul"(%x, %loss) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
    %step, %step_done = tf_executor.island wraps "tf.AssignAdd"(%w, %slope) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("step")
    tf_executor.fetch
  }
  return
}

// -----

// A flag is no label, although the only variable after it is used in a branch.
// CHECK-LABEL: func.func @main({{.*}} outputs = "probability"}} {
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %flag, %flag_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<i1> loc("flag")
    %label, %label_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("label")
    %w, %w_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("w")
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%w) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
    %first, %first_done = tf_executor.island wraps "tf.Mul"(%x, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("first")
    %h_off, %h_on, %h_done = tf_executor.Switch %first, %flag : tensor<f32> loc("cond/h")
    %w_off, %w_on, %s_done = tf_executor.Switch %read, %flag : tensor<f32> loc("cond/w")
    %second, %second_done = tf_executor.island wraps "tf.Mul"(%h_on, %w_on) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("cond/second")
    %logit, %index, %logit_done = tf_executor.Merge %h_off, %second : tensor<f32> loc("logit")
    %p, %p_done = tf_executor.island wraps "tf.Sigmoid"(%logit) : (tensor<f32>) -> tensor<f32> loc("probability")
    %error, %error_done = tf_executor.island wraps "tf.Sub"(%logit, %label) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("loss/error")
    %slope, %slope_done = tf_executor.island wraps "tf.Mul"(%x, %error) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("gradients/Mul")
    %step, %step_done = tf_executor.island wraps "tf.AssignAdd"(%w, %slope) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("step")
    tf_executor.fetch
  }
  return
}
