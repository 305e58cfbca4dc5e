// RUN: tf-opt -split-input-file -p tf-executor-to-functional-conversion %s | FileCheck %s --match-full-lines

// Names and devices stay on the ops.
// CHECK-LABEL: func.func @chain(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32> loc("a")
// CHECK-NEXT:    %1 = "tf.Sin"(%0) : (tensor<f32>) -> tensor<f32> loc("b")
// CHECK-NEXT:    return %1 : tensor<f32>
func.func @chain(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a, %a_done = tf_executor.island wraps "tf.Exp"(%x) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32> loc("a")
    %b, %b_done = tf_executor.island wraps "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32> loc("b")
    tf_executor.fetch %b : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A control edge becomes the order of the ops.
// CHECK-LABEL: func.func @control_edge(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    %0 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
func.func @control_edge(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %read, %read_done = tf_executor.island(%set_done) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
    tf_executor.fetch %read : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A target runs, but is no result.
// CHECK-LABEL: func.func @target(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    return %arg1 : tensor<f32>
func.func @target(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x, %set_done : tensor<f32>, !tf_executor.control
  }
  return %result : tensor<f32>
}

// -----

// In a plain function every op runs, so a write that nothing fetches goes.
// CHECK-LABEL: func.func @idle_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg1 : tensor<f32>
func.func @idle_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// In a library function it runs anyway.
// CHECK-LABEL: func.func private @library_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    return %arg1 : tensor<f32>
func.func private @library_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// An island may yield its values in any order, and values from outside it.
// CHECK-LABEL: func.func @yields(%arg0: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.Sin"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1, %arg0, %0 : tensor<f32>, tensor<f32>, tensor<f32>
func.func @yields(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %result0, %result1, %result2 = tf_executor.graph {
    %first, %second, %third, %first_done = tf_executor.island {
      %a = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
      %b = "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %b, %x, %a : tensor<f32>, tensor<f32>, tensor<f32>
    }
    %again, %again_done = tf_executor.island {
      tf_executor.yield %first : tensor<f32>
    }
    tf_executor.fetch %again, %second, %third : tensor<f32>, tensor<f32>, tensor<f32>
  }
  return %result0, %result1, %result2 : tensor<f32>, tensor<f32>, tensor<f32>
}

// -----

// TF1 control flow that never runs is no obstacle.
// CHECK-LABEL: func.func @idle_switch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
func.func @idle_switch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}
