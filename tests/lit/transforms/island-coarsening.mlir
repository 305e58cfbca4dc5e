// RUN: tf-opt -split-input-file -p tf-executor-island-coarsening %s | FileCheck %s --match-full-lines

// Only what is used outside the merged island is yielded.
// CHECK-LABEL: func.func @chain(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island {
// CHECK-NEXT:        %1 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.Sin"(%1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %2 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @chain(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Islands that wait for nothing run together.
// CHECK-LABEL: func.func @independent(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0:2 = tf_executor.graph {
// CHECK-NEXT:      %outputs:2, %control = tf_executor.island {
// CHECK-NEXT:        %1 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %1, %2 : tensor<f32>, tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs#0, %outputs#1 : tensor<f32>, tensor<f32>
func.func @independent(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %result0, %result1 = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %a, %b : tensor<f32>, tensor<f32>
  }
  return %result0, %result1 : tensor<f32>, tensor<f32>
}

// -----

// A control edge inside the island becomes the order of its ops, and two targets become one.
// CHECK-LABEL: func.func @control_edge(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island {
// CHECK-NEXT:        "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:        "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:        tf_executor.yield
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %control : !tf_executor.control
func.func @control_edge(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %bump_done = tf_executor.island(%set_done) wraps "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %set_done, %bump_done : !tf_executor.control, !tf_executor.control
  }
  return
}

// -----

// Merging must not make an idle write run.
// CHECK-LABEL: func.func @idle_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island {
// CHECK-NEXT:        %1 = "tf.Exp"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.Sin"(%1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %2 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @idle_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Two users of one output of a Switch are live together.
// CHECK-LABEL: func.func @same_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island {
// CHECK-NEXT:        %1 = "tf.Exp"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.Sin"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %3 = "tf.AddV2"(%1, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %3 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      %output, %value_index, %control_1 = tf_executor.Merge %falseOutput, %outputs : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
func.func @same_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%s_true) : (tensor<f32>) -> tensor<f32>
    %sum, %sum_done = tf_executor.island wraps "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %sum : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The users of different outputs never are.
// CHECK-LABEL: func.func @other_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Exp"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.Sin"(%falseOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_3 = tf_executor.Merge %outputs, %outputs_1 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
func.func @other_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%s_false) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %a, %b : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// An island in a branch stays apart from one that always runs.
// CHECK-LABEL: func.func @outside_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.AddV2"(%outputs, %trueOutput) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_3 = tf_executor.Merge %falseOutput, %outputs_1 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
func.func @outside_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.AddV2"(%a, %s_true) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %b : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Merging across the Merge would close a cycle.
// CHECK-LABEL: func.func @around_merge(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_0 = tf_executor.Merge %outputs : (tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.AddV2"(%outputs, %output) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_1 : tensor<f32>
func.func @around_merge(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %a : tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.AddV2"(%a, %m) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The merged island keeps the control edges from outside, each once.
// CHECK-LABEL: func.func @outer_control(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %1 = tf_executor.ControlTrigger 
// CHECK-NEXT:      %outputs, %control = tf_executor.island(%1) {
// CHECK-NEXT:        %2 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %3 = "tf.Sin"(%2) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %3 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @outer_control(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %trigger_done = tf_executor.ControlTrigger 
    %a, %a_done = tf_executor.island(%trigger_done) wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island(%trigger_done) wraps "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A control edge from an argument is only an attribute, so it becomes a use of the argument.
// CHECK-LABEL: func.func private @argument_control(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> attributes {tf.input_names = ["v", "x"]} {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island {
// CHECK-NEXT:        "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:        %1 = "tf.Identity"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %2 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func private @argument_control(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> attributes {tf.input_names = ["v", "x"]} {
  %result = tf_executor.graph {
    %bump_done = tf_executor.island wraps "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %read, %read_done = tf_executor.island(%bump_done) wraps "tf.ReadVariableOp"(%v) {tf.argument_controls = ["x"]} : (tensor<!tf_type.resource>) -> tensor<f32>
    tf_executor.fetch %read : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Targets that can be run apart keep their islands.
// CHECK-LABEL: func.func @separate_targets(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) attributes {tf.entry_function = {control_outputs = "init,train", inputs = "v,x", outputs = ""}} {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("init")
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32> loc("n")
// CHECK-NEXT:      %control_1 = tf_executor.island wraps "tf.AssignAddVariableOp"(%arg0, %outputs) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("train")
// CHECK-NEXT:      tf_executor.fetch %control, %control_1 : !tf_executor.control, !tf_executor.control
func.func @separate_targets(%v: tensor<!tf_type.resource>, %x: tensor<f32>) attributes {tf.entry_function = {control_outputs = "init,train", inputs = "v,x", outputs = ""}} {
  tf_executor.graph {
    %init_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("init")
    %n, %n_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("n")
    %train_done = tf_executor.island wraps "tf.AssignAddVariableOp"(%v, %n) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("train")
    tf_executor.fetch %init_done, %train_done : !tf_executor.control, !tf_executor.control
  }
  return
}
