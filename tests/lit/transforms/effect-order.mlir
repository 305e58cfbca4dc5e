// RUN: tf-opt -split-input-file -p tf-executor-break-up-islands %s | FileCheck %s --match-full-lines

// Pure ops need no order.
// CHECK-LABEL: func.func @pure(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0:2 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs, %outputs_0 : tensor<f32>, tensor<f32>
func.func @pure(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// -----

// A write waits for the write before it.
// CHECK-LABEL: func.func @write_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %control_0 = tf_executor.island(%control) wraps "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_0 : !tf_executor.control
func.func @write_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// -----

// A read waits for the write before it.
// CHECK-LABEL: func.func @write_read(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island(%control) wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs, %control : tensor<f32>, !tf_executor.control
func.func @write_read(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return %read : tensor<f32>
}

// -----

// A write waits for all the reads before it, which do not wait for each other.
// CHECK-LABEL: func.func @reads_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      %control_2 = tf_executor.island(%control, %control_1) wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_2 : !tf_executor.control
func.func @reads_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %first = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %second = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// -----

// A write needs no control edge from a read whose value it takes.
// CHECK-LABEL: func.func @read_feeds_write(%arg0: tensor<!tf_type.resource>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %outputs) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_0 : !tf_executor.control
func.func @read_feeds_write(%v: tensor<!tf_type.resource>) {
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %read) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// -----

// A result is ready only when the effects are over, since a caller may rely on data alone.
// CHECK-LABEL: func.func @unrelated_result(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island(%control) wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island wraps "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island(%control) wraps "tf.Identity"(%outputs_1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_3, %control : tensor<f32>, !tf_executor.control
func.func @unrelated_result(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// Naming a variable happens at no one moment, so nothing waits for it.
// CHECK-LABEL: func.func @handle(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_0 : !tf_executor.control
func.func @handle(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// -----

// Random ops share a generator's state.
// CHECK-LABEL: func.func @random(%arg0: tensor<0xi32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.RandomUniform"(%arg0) : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island(%control) wraps "tf.RandomUniform"(%arg0) : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_0, %control_1 : tensor<f32>, !tf_executor.control
func.func @random(%shape: tensor<0xi32>) -> tensor<f32> {
  %first = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32>
  %second = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32>
  return %second : tensor<f32>
}

// -----

// An unknown op may do anything.
// CHECK-LABEL: func.func @unknown_op(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %control_0 = tf_executor.island(%control) wraps "tf.AcmeLog"(%arg1) : (tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_1 = tf_executor.island(%control_0) wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs, %control_0 : tensor<f32>, !tf_executor.control
func.func @unknown_op(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  "tf.AcmeLog"(%x) : (tensor<f32>) -> ()
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return %read : tensor<f32>
}

// -----

// A call of a pure function takes no part in the order.
// CHECK-LABEL: func.func @pure_call(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.StatefulPartitionedCall"(%arg1) <{f = @negate}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %control_1 = tf_executor.island(%control) wraps "tf.AssignAddVariableOp"(%arg0, %outputs) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_1 : !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @negate(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @pure_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %call = "tf.StatefulPartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%v, %call) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// The results of a call may come before its end, so a write that takes one still waits for it.
// CHECK-LABEL: func.func @writing_call(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.StatefulPartitionedCall"(%arg0, %arg1) <{f = @store}> : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %control_0 = tf_executor.island(%control) wraps "tf.AssignAddVariableOp"(%arg0, %outputs) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_0 : !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @store(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs, %control : tensor<f32>, !tf_executor.control
func.func @writing_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %call = "tf.StatefulPartitionedCall"(%v, %x) {f = @store} : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%v, %call) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}
func.func private @store(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return %x : tensor<f32>
}

// -----

// A graph may order a write by its results alone, so what follows waits for those too.
// CHECK-LABEL: func.func @graph_call(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.StatefulPartitionedCall"(%arg0, %arg1) <{f = @store_in_graph}> : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %control_2 = tf_executor.island(%control, %control_1) wraps "tf.NoOp"() : () -> ()
// CHECK-NEXT:      %control_3 = tf_executor.island(%control_2) wraps "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      tf_executor.fetch %control_3 : !tf_executor.control
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @store_in_graph(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @graph_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %call = "tf.StatefulPartitionedCall"(%v, %x) {f = @store_in_graph} : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}
func.func private @store_in_graph(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// An Identity of a ref shares the variable's memory, so its user is done before the next write.
// CHECK-LABEL: func.func @view_then_write(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island wraps "tf.Sin"(%outputs_0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_4, %control_5 = tf_executor.island(%control_1, %control_3) wraps "tf.Assign"(%outputs, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      tf_executor.fetch %control_5 : !tf_executor.control
func.func @view_then_write(%x: tensor<f32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %use = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32>
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

// It also waits for the write before it.
// CHECK-LABEL: func.func @write_then_view(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island(%control_1) wraps "tf.Assign"(%outputs, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_4, %control_5 = tf_executor.island(%control_3) wraps "tf.Sin"(%outputs_0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_4, %control_3 : tensor<f32>, !tf_executor.control
func.func @write_then_view(%x: tensor<f32>) -> tensor<f32> {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  %use = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32>
  return %use : tensor<f32>
}

// -----

// A Reshape of a view is a view.
// CHECK-LABEL: func.func @reshaped_view(%arg0: tensor<f32>, %arg1: tensor<0xi32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island wraps "tf.Reshape"(%outputs_0, %arg1) : (tensor<f32>, tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_4, %control_5 = tf_executor.island wraps "tf.Sin"(%outputs_2) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_6, %control_7 = tf_executor.island(%control_1, %control_3, %control_5) wraps "tf.Assign"(%outputs, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      tf_executor.fetch %control_7 : !tf_executor.control
func.func @reshaped_view(%x: tensor<f32>, %shape: tensor<0xi32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %same = "tf.Reshape"(%view, %shape) : (tensor<f32>, tensor<0xi32>) -> tensor<f32>
  %use = "tf.Sin"(%same) : (tensor<f32>) -> tensor<f32>
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

// The result of arithmetic is a copy, whose users are free.
// CHECK-LABEL: func.func @copy_of_view(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island wraps "tf.Sin"(%outputs_0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_4, %control_5 = tf_executor.island wraps "tf.Exp"(%outputs_2) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_6, %control_7 = tf_executor.island(%control_1, %control_3) wraps "tf.Assign"(%outputs, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      tf_executor.fetch %control_7 : !tf_executor.control
func.func @copy_of_view(%x: tensor<f32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %copy = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32>
  %use = "tf.Exp"(%copy) : (tensor<f32>) -> tensor<f32>
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

// With ref variables in the module, an argument of a library function may be a view.
// CHECK-LABEL: func.func private @view_argument(%arg0: tensor<f32>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>, shared_name = "v"}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island(%control) wraps "tf.Assign"(%outputs_0, %arg1) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      tf_executor.fetch %control_3 : !tf_executor.control
func.func private @view_argument(%x: tensor<f32>, %y: tensor<f32>) {
  %use = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v"} : () -> tensor<!tf_type.f32ref>
  %set = "tf.Assign"(%ref, %y) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

// An argument of a public function is fed, and so is never a view.
// CHECK-LABEL: func.func @fed_argument(%arg0: tensor<f32>, %arg1: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_0, %control_1 = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      %outputs_2, %control_3 = tf_executor.island wraps "tf.Assign"(%outputs_0, %arg1) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT:      tf_executor.fetch %control_3 : !tf_executor.control
func.func @fed_argument(%x: tensor<f32>, %y: tensor<f32>) {
  %use = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %set = "tf.Assign"(%ref, %y) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

// All of an island waits for its control operands.
// CHECK-LABEL: func.func @island_controls(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island(%control) wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island wraps "tf.AddV2"(%outputs, %outputs_1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_3 : tensor<f32>
func.func @island_controls(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %y, %y_done = tf_executor.island(%set_done) {
      %k = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
      %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
      %sum = "tf.AddV2"(%k, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      tf_executor.yield %sum : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// Waiting for an island is waiting for its effects.
// CHECK-LABEL: func.func @island_awaited(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %control_0 = tf_executor.island(%control) wraps "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs, %control_1 = tf_executor.island(%control_0) wraps "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs : tensor<f32>
func.func @island_awaited(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %both_done = tf_executor.island {
      "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
      "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
      tf_executor.yield
    }
    %read, %read_done = tf_executor.island(%both_done) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
    tf_executor.fetch %read : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The results of an island come after its effects.
// CHECK-LABEL: func.func @island_result(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %outputs_1 : tensor<f32>
func.func @island_result(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %y, %y_done = tf_executor.island {
      %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
      tf_executor.yield %n : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A constant is dead with its island.
// CHECK-LABEL: func.func @island_in_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island(%control_0) wraps "tf.Neg"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_5 = tf_executor.Merge %falseOutput, %outputs_1 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
func.func @island_in_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %y, %y_done = tf_executor.island {
      %k = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
      %n = "tf.Neg"(%s_true) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %k : tensor<f32>
    }
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %y : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}
