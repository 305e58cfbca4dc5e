// RUN: tf-opt -p tf-cse -verify-values %s | FileCheck %s

// CHECK-LABEL: func.func @same_op(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("first")
// CHECK-NEXT: return %0, %0 : tensor<f32>, tensor<f32>
func.func @same_op(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %first = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("first")
  %second = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("second")
  return %first, %second : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @same_constant(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32> loc("first")
// CHECK-NEXT: return %cst, %cst : tensor<f32>, tensor<f32>
func.func @same_constant() -> (tensor<f32>, tensor<f32>) {
  %first = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("first")
  %second = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("second")
  return %first, %second : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @commutative_operands(
// CHECK-NEXT: %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %0 : tensor<f32>, tensor<f32>
func.func @commutative_operands(%x: tensor<f32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.AddV2"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %b = "tf.AddV2"(%y, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @users_of_merged_ops(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Exp"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1, %1 : tensor<f32>, tensor<f32>
func.func @users_of_merged_ops(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %c = "tf.Exp"(%a) : (tensor<f32>) -> tensor<f32>
  %d = "tf.Exp"(%b) : (tensor<f32>) -> tensor<f32>
  return %c, %d : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @calls_of_a_pure_function(
// CHECK-NEXT: %0 = "tf.PartitionedCall"(%arg0) <{f = @recursive}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %0 : tensor<f32>, tensor<f32>
func.func @calls_of_a_pure_function(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.PartitionedCall"(%x) <{f = @recursive}> : (tensor<f32>) -> tensor<f32>
  %b = "tf.PartitionedCall"(%x) <{f = @recursive}> : (tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

func.func private @recursive(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.PartitionedCall"(%x) <{f = @recursive}> : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @operands_in_another_order(
// CHECK-NEXT: %0 = "tf.Sub"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Sub"(%arg1, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @operands_in_another_order(%x: tensor<f32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Sub"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %b = "tf.Sub"(%y, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @strings_joined_in_another_order(
// CHECK-NEXT: %0 = "tf.Add"(%arg0, %arg1) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
// CHECK-NEXT: %1 = "tf.Add"(%arg1, %arg0) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
// CHECK-NEXT: return %0, %1 : tensor<!tf_type.string>, tensor<!tf_type.string>
func.func @strings_joined_in_another_order(%x: tensor<!tf_type.string>, %y: tensor<!tf_type.string>) -> (tensor<!tf_type.string>, tensor<!tf_type.string>) {
  %a = "tf.Add"(%x, %y) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  %b = "tf.Add"(%y, %x) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return %a, %b : tensor<!tf_type.string>, tensor<!tf_type.string>
}

// CHECK-LABEL: func.func @random(
// CHECK-NEXT: %0 = "tf.RandomUniform"(%arg0) : (tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%arg0) : (tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT: return %0, %1 : tensor<?xf32>, tensor<?xf32>
func.func @random(%size: tensor<1xi32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %a = "tf.RandomUniform"(%size) : (tensor<1xi32>) -> tensor<?xf32>
  %b = "tf.RandomUniform"(%size) : (tensor<1xi32>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func.func @reads_of_a_variable(
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @reads_of_a_variable(%v: tensor<!tf_type.resource>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %b = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @reads_of_a_ref(
// CHECK-NEXT: %0 = "tf.Identity"(%arg0) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Identity"(%arg0) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @reads_of_a_ref(%ref: tensor<!tf_type.f32ref>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %b = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @unknown_ops(
// CHECK-NEXT: %0 = "tf.Acme"() : () -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Acme"() : () -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @unknown_ops() -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Acme"() : () -> tensor<f32>
  %b = "tf.Acme"() : () -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// The effect is two calls down, inside a cycle.
// CHECK-LABEL: func.func @calls_with_an_effect(
// CHECK-NEXT: %0 = "tf.PartitionedCall"() <{f = @outer}> : () -> tensor<f32>
// CHECK-NEXT: %1 = "tf.PartitionedCall"() <{f = @outer}> : () -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @calls_with_an_effect() -> (tensor<f32>, tensor<f32>) {
  %a = "tf.PartitionedCall"() <{f = @outer}> : () -> tensor<f32>
  %b = "tf.PartitionedCall"() <{f = @outer}> : () -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

func.func private @outer() -> tensor<f32> {
  %y = "tf.PartitionedCall"() <{f = @inner}> : () -> tensor<f32>
  return %y : tensor<f32>
}

func.func private @inner() -> tensor<f32> {
  %y = "tf.PartitionedCall"() <{f = @outer}> : () -> tensor<f32>
  "tf.Acme"() : () -> ()
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @zeros_of_either_sign(
// CHECK-NEXT: %0 = "tf.LeakyRelu"(%arg0) <{alpha = 0.000000e+00 : f32}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.LeakyRelu"(%arg0) <{alpha = -0.000000e+00 : f32}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @zeros_of_either_sign(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.LeakyRelu"(%x) <{alpha = 0.0 : f32}> : (tensor<f32>) -> tensor<f32>
  %b = "tf.LeakyRelu"(%x) <{alpha = -0.0 : f32}> : (tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @other_devices(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Tanh"(%arg0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @other_devices(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Tanh"(%x) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
  %b = "tf.Tanh"(%x) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @other_result_types(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) : (tensor<f32>) -> tensor<i32>
// CHECK-NEXT: %1 = "tf.Cast"(%arg0) : (tensor<f32>) -> tensor<i64>
// CHECK-NEXT: return %0, %1 : tensor<i32>, tensor<i64>
func.func @other_result_types(%x: tensor<f32>) -> (tensor<i32>, tensor<i64>) {
  %a = "tf.Cast"(%x) : (tensor<f32>) -> tensor<i32>
  %b = "tf.Cast"(%x) : (tensor<f32>) -> tensor<i64>
  return %a, %b : tensor<i32>, tensor<i64>
}

// CHECK-LABEL: func.func @result_that_is_overwritten(
// CHECK-NEXT: %0 = "tf.ZerosLike"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT: %1 = "tf.ZerosLike"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT: %2 = "tf.InplaceAdd"(%1, %arg1, %arg0) : (tensor<1xf32>, tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT: return %0, %2 : tensor<1xf32>, tensor<1xf32>
func.func @result_that_is_overwritten(%x: tensor<1xf32>, %i: tensor<1xi32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %a = "tf.ZerosLike"(%x) : (tensor<1xf32>) -> tensor<1xf32>
  %b = "tf.ZerosLike"(%x) : (tensor<1xf32>) -> tensor<1xf32>
  %c = "tf.InplaceAdd"(%b, %i, %x) : (tensor<1xf32>, tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
  return %a, %c : tensor<1xf32>, tensor<1xf32>
}

// CHECK-LABEL: func.func @control_users_wait_for_the_first(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("first")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: tf_executor.fetch %outputs, %control_0 : tensor<f32>, !tf_executor.control
func.func @control_users_wait_for_the_first(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %first, %first_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("first")
    %second, %second_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("second")
    %effect = tf_executor.island(%first_done, %second_done) wraps "tf.Acme"() : () -> () loc("effect")
    tf_executor.fetch %second, %effect : tensor<f32>, !tf_executor.control
  }
  return %graph : tensor<f32>
}

// They may be in other branches or frames.
// CHECK-LABEL: func.func @other_control_operands(
// CHECK: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("early")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control) wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("late")
// CHECK-NEXT: tf_executor.fetch %outputs, %outputs_1 : tensor<f32>, tensor<f32>
func.func @other_control_operands(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %graph:2 = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %early, %early_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("early")
    %late, %late_done = tf_executor.island(%effect) wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("late")
    tf_executor.fetch %early, %late : tensor<f32>, tensor<f32>
  }
  return %graph#0, %graph#1 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @fetched_node(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("first")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("second")
// CHECK-NEXT: tf_executor.fetch %outputs, %outputs_0 : tensor<f32>, tensor<f32>
func.func @fetched_node(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>)
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "first,second"}} {
  %graph:2 = tf_executor.graph {
    %first, %first_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("first")
    %second, %second_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("second")
    tf_executor.fetch %first, %second : tensor<f32>, tensor<f32>
  }
  return %graph#0, %graph#1 : tensor<f32>, tensor<f32>
}
