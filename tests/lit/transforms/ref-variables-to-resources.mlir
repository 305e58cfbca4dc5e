// RUN: tf-opt %s -tf-ref-variables-to-resources -split-input-file -verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines

// A variable gives its value to an op that only reads it.
// CHECK-LABEL: func.func @read() -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("v")
// CHECK-NEXT:  %outputs_2, %control_3 = tf_executor.island wraps "tf.Neg"(%outputs_0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_2 : tensor<f32>
func.func @read() -> tensor<f32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// A shared name and a container stay, and so does the device.
// CHECK-LABEL: func.func @shared() -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "c", shared_name = "other"}> {allowed_devices = [], debug_name = "", device = "/CPU:0"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) {device = "/CPU:0"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("v")
// CHECK-NEXT:  tf_executor.fetch %outputs_0 : tensor<f32>
func.func @shared() -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{container = "c", shape = #tf_type.shape<>, shared_name = "other"}> {device = "/CPU:0"} : () -> tensor<!tf_type.f32ref> loc("v")
    tf_executor.fetch %v : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// An assignment gives the value that the variable has after it.
// CHECK-LABEL: func.func @assign(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set/write")
// CHECK-NEXT:  %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("set")
// CHECK-NEXT:  tf_executor.fetch %outputs_1 : tensor<f32>
func.func @assign(%x: tensor<f32>) -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch %set : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// What only waits for a write does not read the variable, and the write keeps the name.
// CHECK-LABEL: func.func @awaited(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  tf_executor.fetch %control_0 : !tf_executor.control
func.func @awaited(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch %set_done : !tf_executor.control
  }
  return
}

// A write to the result of a write waits for it.
// CHECK-LABEL: func.func @chained(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.AssignAddVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("add")
// CHECK-NEXT:  %control_1 = tf_executor.island(%control_0) wraps "tf.AssignSubVariableOp"(%outputs, %arg0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("sub")
// CHECK-NEXT:  tf_executor.fetch %control_1 : !tf_executor.control
func.func @chained(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %add, %add_done = tf_executor.island wraps "tf.AssignAdd"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("add")
    %sub, %sub_done = tf_executor.island wraps "tf.AssignSub"(%add, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("sub")
    tf_executor.fetch %sub_done : !tf_executor.control
  }
  return
}

// Other writers have a resource form named after them.
// CHECK-LABEL: func.func @optimizer(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.ResourceApplyGradientDescent"(%outputs, %arg0, %arg0) <{use_locking = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>, tensor<f32>) -> () loc("step")
// CHECK-NEXT:  tf_executor.fetch %control_0 : !tf_executor.control
func.func @optimizer(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %step, %step_done = tf_executor.island wraps "tf.ApplyGradientDescent"(%v, %x, %x) {use_locking = true} : (tensor<!tf_type.f32ref>, tensor<f32>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("step")
    tf_executor.fetch %step_done : !tf_executor.control
  }
  return
}

// One that has a result keeps it.
// CHECK-LABEL: func.func @count_up() -> tensor<i32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<i32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.ResourceCountUpTo"(%outputs) {T = i32, limit = 9 : i64} : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_0 : tensor<i32>
func.func @count_up() -> tensor<i32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.int32ref> loc("v")
    %y, %y_done = tf_executor.island wraps "tf.CountUpTo"(%v) {limit = 9 : i64} : (tensor<!tf_type.int32ref>) -> tensor<i32> loc("y")
    tf_executor.fetch %y : tensor<i32>
  }
  return %g : tensor<i32>
}

// CHECK-LABEL: func.func @is_initialized() -> tensor<i1> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.VarIsInitializedOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<i1> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_0 : tensor<i1>
func.func @is_initialized() -> tensor<i1> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %y, %y_done = tf_executor.island wraps "tf.IsVariableInitialized"(%v) : (tensor<!tf_type.f32ref>) -> tensor<i1> loc("y")
    tf_executor.fetch %y : tensor<i1>
  }
  return %g : tensor<i1>
}

// A ref is read when its user runs, after the writes that the user waits for.
// CHECK-LABEL: func.func @late_read(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y/read")
// CHECK-NEXT:  %outputs_3, %control_4 = tf_executor.island(%control_0) wraps "tf.Neg"(%outputs_1) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_3 : tensor<f32>
func.func @late_read(%x: tensor<f32>) -> tensor<f32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Neg"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// So is an Identity of a ref, which shares the variable's memory.
// CHECK-LABEL: func.func @late_read_of_view(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>> loc("v/read/handle")
// CHECK-NEXT:  %control_2 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.ReadVariableOp"(%outputs_0) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y/read")
// CHECK-NEXT:  %outputs_5, %control_6 = tf_executor.island(%control_2) wraps "tf.Neg"(%outputs_3) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_5 : tensor<f32>
func.func @late_read_of_view(%x: tensor<f32>) -> tensor<f32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %view, %view_done = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("v/read")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Neg"(%view) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// An op that waits for no write takes the value as it is.
// CHECK-LABEL: func.func @early_read(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("v")
// CHECK-NEXT:  %outputs_2, %control_3 = tf_executor.island wraps "tf.Identity"(%outputs_0) : (tensor<f32>) -> tensor<f32> loc("v/read")
// CHECK-NEXT:  %outputs_4, %control_5 = tf_executor.island wraps "tf.Neg"(%outputs_2) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  %control_6 = tf_executor.island(%control_5) wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  tf_executor.fetch %control_6 : !tf_executor.control
func.func @early_read(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %view, %view_done = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("v/read")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%view) : (tensor<f32>) -> tensor<f32> loc("y")
    %set, %set_done = tf_executor.island(%y_done) wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch %set_done : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @ref_identity(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>> loc("same/handle")
// CHECK-NEXT:  %control_2 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs_0, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  tf_executor.fetch %control_2 : !tf_executor.control
func.func @ref_identity(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %same, %same_done = tf_executor.island wraps "tf.RefIdentity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<!tf_type.f32ref> loc("same")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%same, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch %set_done : !tf_executor.control
  }
  return
}

// The handle takes the branch that the ref took, and is read only there.
// CHECK-LABEL: func.func @branch(%arg0: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %outputs, %arg0 : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("switch/handle")
// CHECK-NEXT:  %outputs_1, %control_2 = tf_executor.island wraps "tf.ReadVariableOp"(%trueOutput) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("switch")
// CHECK-NEXT:  %outputs_3, %control_4 = tf_executor.island wraps "tf.Neg"(%outputs_1) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_3 : tensor<f32>
func.func @branch(%p: tensor<i1>) -> tensor<f32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %no, %yes, %s = tf_executor.Switch %v, %p : tensor<!tf_type.f32ref> loc("switch")
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%yes) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// A Merge cannot wait for one of its inputs, so the handle waits before it.
// CHECK-LABEL: func.func @merge(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %outputs, %arg1 : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("switch/handle")
// CHECK-NEXT:  %control_1 = tf_executor.island wraps "tf.AssignVariableOp"(%trueOutput, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  %outputs_2, %control_3 = tf_executor.island(%control_1) wraps "tf.Identity"(%trueOutput) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>> loc("y/handle")
// CHECK-NEXT:  %output, %value_index, %control_4 = tf_executor.Merge %falseOutput, %outputs_2 : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("y/handle")
// CHECK-NEXT:  %outputs_5, %control_6 = tf_executor.island wraps "tf.ReadVariableOp"(%output) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_5 : tensor<f32>
func.func @merge(%x: tensor<f32>, %p: tensor<i1>) -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %no, %yes, %s = tf_executor.Switch %v, %p : tensor<!tf_type.f32ref> loc("switch")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%yes, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    %y, %index, %m = tf_executor.Merge %no, %set : tensor<!tf_type.f32ref> loc("y")
    tf_executor.fetch %y : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// CHECK-LABEL: func.func @loop(%arg0: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %output, %token, %control = tf_executor.NextIteration.Source : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("next/handle")
// CHECK-NEXT:  %outputs, %control_0 = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %output_1, %control_2 = tf_executor.Enter %outputs frame "f" : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("enter/handle")
// CHECK-NEXT:  %output_3, %control_4 = tf_executor.Enter %arg0 frame "f" constant  : tensor<i1> loc("go")
// CHECK-NEXT:  %output_5, %value_index, %control_6 = tf_executor.Merge %output_1, %output : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("merge/handle")
// CHECK-NEXT:  %falseOutput, %trueOutput, %control_7 = tf_executor.Switch %output_5, %output_3 : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("switch/handle")
// CHECK-NEXT:  tf_executor.NextIteration.Sink[%token] %trueOutput : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("next/handle")
// CHECK-NEXT:  %output_8, %control_9 = tf_executor.Exit %falseOutput : tensor<!tf_type.resource<tensor<f32>>> {T = !tf_type.resource} loc("y/handle")
// CHECK-NEXT:  %outputs_10, %control_11 = tf_executor.island wraps "tf.ReadVariableOp"(%output_8) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y")
// CHECK-NEXT:  tf_executor.fetch %outputs_10 : tensor<f32>
func.func @loop(%p: tensor<i1>) -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %next, %token, %n = tf_executor.NextIteration.Source : tensor<!tf_type.f32ref> loc("next")
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %in, %e = tf_executor.Enter %v frame "f" : tensor<!tf_type.f32ref> loc("enter")
    %go, %e2 = tf_executor.Enter %p frame "f" constant : tensor<i1> loc("go")
    %each, %index, %m = tf_executor.Merge %in, %next : tensor<!tf_type.f32ref> loc("merge")
    %no, %yes, %s = tf_executor.Switch %each, %go : tensor<!tf_type.f32ref> loc("switch")
    tf_executor.NextIteration.Sink[%token] %yes : tensor<!tf_type.f32ref> loc("next")
    %y, %done = tf_executor.Exit %no : tensor<!tf_type.f32ref> loc("y")
    tf_executor.fetch %y : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// Without declared outputs, a node that nothing uses may be one.
// CHECK-LABEL: func.func @main(%arg0: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  %control_0 = tf_executor.island wraps "tf.AssignVariableOp"(%outputs, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set/write")
// CHECK-NEXT:  %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.ReadVariableOp"(%outputs) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("set")
// CHECK-NEXT:  tf_executor.fetch
func.func @main(%x: tensor<f32>) {
  tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch
  }
  return
}

// No checkpoint holds a temporary variable.
// CHECK-LABEL: func.func @temporary(%arg0: tensor<f32>) -> tensor<!tf_type.f32ref> {
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.TemporaryVariable"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
// CHECK-NEXT:  %outputs_0, %control_1 = tf_executor.island wraps "tf.Assign"(%outputs, %arg0) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
// CHECK-NEXT:  tf_executor.fetch %outputs_0 : tensor<!tf_type.f32ref>
func.func @temporary(%x: tensor<f32>) -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.TemporaryVariable"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
    tf_executor.fetch %set : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// -----

// A plain function stays one.
// CHECK-LABEL: func.func @plain(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  "tf.AssignVariableOp"(%0, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
// CHECK-NEXT:  %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("y/read")
// CHECK-NEXT:  %2 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:  return %2 : tensor<f32>
func.func @plain(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
  %set = "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  %y = "tf.Neg"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}

// -----

func.func @no_resource_form() -> tensor<f32> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    // expected-error @+1 {{cannot convert this use of a ref variable: the op has no form that takes a resource variable}}
    %y, %y_done = tf_executor.island wraps "tf.DestroyTemporaryVariable"(%v) {var_name = "v"} : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// -----

func.func @mixed_refs(%other: tensor<!tf_type.f32ref>) -> tensor<!tf_type.f32ref> {
  %g = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
    // expected-error @+1 {{cannot convert this use of a ref variable: one of its refs is not a variable}}
    %y, %index, %m = tf_executor.Merge %v, %other : tensor<!tf_type.f32ref> loc("y")
    tf_executor.fetch %y : tensor<!tf_type.f32ref>
  }
  return %g : tensor<!tf_type.f32ref>
}

// -----

// A region becomes a function, which names the variable itself.
// CHECK-LABEL: func.func @region(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  "tf.If"(%arg0, %arg1) <{else_branch = @if_else, is_stateless = false, then_branch = @if_then}> : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT:  %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %2 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %2 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_then(%arg0: tensor<f32>) {
// CHECK-NEXT:  %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> {allowed_devices = [], debug_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v/handle")
// CHECK-NEXT:  "tf.AssignVariableOp"(%0, %arg0) <{validate_shape = true}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @if_else(%arg0: tensor<f32>) {
// CHECK-NEXT:  return
// CHECK-NEXT:  }
func.func @region(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VariableV2"() <{shape = #tf_type.shape<>}>
      : () -> tensor<!tf_type.f32ref> loc("v")
  "tf.IfRegion"(%p) <{is_stateless = false}> ({
    %set = "tf.Assign"(%v, %x)
        : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  %y = "tf.Neg"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return %y : tensor<f32>
}
