// RUN: tf-opt -split-input-file -p tf-executor-graph-pruning %s | FileCheck %s --match-full-lines

// A node goes with all that only it needs.
// CHECK-LABEL: func.func @unused_chain(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @unused_chain(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A control edge makes its source run.
// CHECK-LABEL: func.func @awaited(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island(%control) wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_0 : tensor<f32>
func.func @awaited(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %y, %y_done = tf_executor.island(%a_done) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A target needs no result.
// CHECK-LABEL: func.func @target(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control : !tf_executor.control
func.func @target(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %idle_done = tf_executor.island wraps "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %set_done : !tf_executor.control
  }
  return
}

// -----

// A session does not run a write that nothing fetches.
// CHECK-LABEL: func.func @unfetched_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch %arg1 : tensor<f32>
func.func @unfetched_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A library function does, and so needs the write's inputs.
// CHECK-LABEL: func.func private @library_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %outputs) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %arg1 : tensor<f32>
func.func private @library_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %n, %n_done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %n) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A read changes nothing, even in a library function.
// CHECK-LABEL: func.func private @library_read(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch %arg1 : tensor<f32>
func.func private @library_read(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %read, %read_done = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A call writes if its callee does.
// CHECK-LABEL: func.func private @library_calls(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.StatefulPartitionedCall"(%arg0, %arg1) <{f = @writes}> : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %arg1 : tensor<f32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @writes(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @pure(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    return
func.func private @library_calls(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %writes_done = tf_executor.island wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @writes} : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %pure_done = tf_executor.island wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @pure} : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}
func.func private @writes(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}
func.func private @pure(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  return
}

// -----

// The nodes of a loop use each other, but nothing uses the loop.
// CHECK-LABEL: func.func @unused_loop(%arg0: tensor<i1>) -> tensor<i1> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch %arg0 : tensor<i1>
func.func @unused_loop(%p: tensor<i1>) -> tensor<i1> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<i1>
    %enter, %enter_done = tf_executor.Enter %p frame "loop" : tensor<i1>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<i1>
    %go, %go_done = tf_executor.LoopCond %m : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<i1>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<i1>
    %out, %out_done = tf_executor.Exit %s_false : tensor<i1>
    tf_executor.fetch %p : tensor<i1>
  }
  return %result : tensor<i1>
}

// -----

// The body is needed by way of the back edge.
// CHECK-LABEL: func.func @used_loop(%arg0: tensor<i1>) -> tensor<i1> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %output, %token, %control = tf_executor.NextIteration.Source : tensor<i1>
// CHECK-NEXT:      %output_0, %control_1 = tf_executor.Enter %arg0 frame "loop" : tensor<i1>
// CHECK-NEXT:      %output_2, %value_index, %control_3 = tf_executor.Merge %output_0, %output : tensor<i1>
// CHECK-NEXT:      %output_4, %control_5 = tf_executor.LoopCond %output_2 : tensor<i1>
// CHECK-NEXT:      %falseOutput, %trueOutput, %control_6 = tf_executor.Switch %output_2, %output_4 : tensor<i1>
// CHECK-NEXT:      %outputs, %control_7 = tf_executor.island wraps "tf.LogicalNot"(%trueOutput) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:      tf_executor.NextIteration.Sink[%token] %outputs : tensor<i1>
// CHECK-NEXT:      %output_8, %control_9 = tf_executor.Exit %falseOutput : tensor<i1>
// CHECK-NEXT:      tf_executor.fetch %output_8 : tensor<i1>
func.func @used_loop(%p: tensor<i1>) -> tensor<i1> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<i1>
    %enter, %enter_done = tf_executor.Enter %p frame "loop" : tensor<i1>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<i1>
    %go, %go_done = tf_executor.LoopCond %m : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<i1>
    %not, %not_done = tf_executor.island wraps "tf.LogicalNot"(%s_true) : (tensor<i1>) -> tensor<i1>
    %idle, %idle_done = tf_executor.island wraps "tf.Identity"(%s_true) : (tensor<i1>) -> tensor<i1>
    tf_executor.NextIteration.Sink [%next_token] %not : tensor<i1>
    %out, %out_done = tf_executor.Exit %s_false : tensor<i1>
    tf_executor.fetch %out : tensor<i1>
  }
  return %result : tensor<i1>
}

// -----

// An island runs as a whole.
// CHECK-LABEL: func.func @whole_island(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island {
// CHECK-NEXT:        %1 = "tf.Sin"(%outputs) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %2 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %2 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch %outputs_0 : tensor<f32>
func.func @whole_island(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %y, %y_done = tf_executor.island {
      %unused = "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
      %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %n : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// An entry function that declares nothing keeps everything.
// CHECK-LABEL: func.func @undeclared() attributes {tf.entry_function = {control_outputs = "", inputs = "", outputs = ""}} {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
func.func @undeclared() attributes {tf.entry_function = {control_outputs = "", inputs = "", outputs = ""}} {
  tf_executor.graph {
    %k, %k_done = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

// Any other function without results needs nothing.
// CHECK-LABEL: func.func @no_results() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch
func.func @no_results() {
  tf_executor.graph {
    %k, %k_done = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    tf_executor.fetch
  }
  return
}
