// RUN: tf-opt -split-input-file -p tf-inline %s | FileCheck %s --match-full-lines

// A node is named after its call.
// CHECK-LABEL: func.func @named(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("layer/neg")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @named(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.PartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32> loc("layer")
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// Without a name on the call, the callee's name in the library serves, and is made unique.
// CHECK-LABEL: func.func @unnamed(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("negate/neg")
// CHECK-NEXT:    %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32> loc("negate/neg_1")
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @unnamed(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.LegacyCall"(%x) {f = @negate0} : (tensor<f32>) -> tensor<f32>
  %b = "tf.LegacyCall"(%a) {f = @negate0} : (tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}
func.func private @negate0(%x: tensor<f32>) -> tensor<f32> attributes {tf._original_func_name = "negate"} {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// Only a node without a device takes the call's.
// CHECK-LABEL: func.func @devices(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.Exp"(%0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @devices(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @two, device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @two(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Exp"(%a) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}

// -----

// A callee may return its argument.
// CHECK-LABEL: func.func @passed_through(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @passed_through(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @same} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// -----

// The call knows a shape that the callee does not.
// CHECK-LABEL: func.func @known_shape(%arg0: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @known_shape(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @any_shape} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func private @any_shape(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = "tf.Neg"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// A function takes the value of a ref, which is read at the call.
// CHECK-LABEL: func.func @ref_operand() -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref> loc("v")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("layer/read")
// CHECK-NEXT:    %2 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32> loc("layer/neg")
// CHECK-NEXT:    return %2 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @ref_operand() -> tensor<f32> {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
  %y = "tf.StatefulPartitionedCall"(%ref) {f = @negate} : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("layer")
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// A variable that goes by its node's name keeps that name for its state.
// CHECK-LABEL: func.func @variable_name() -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>, shared_name = "v"}> : () -> tensor<!tf_type.f32ref> loc("layer/v")
// CHECK-NEXT:    %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("layer/read")
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @variable_name() -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"() {f = @variable} : () -> tensor<f32> loc("layer")
  return %y : tensor<f32>
}
func.func private @variable() -> tensor<f32> {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("v")
  %y = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("read")
  return %y : tensor<f32>
}

// -----

// A write of the callee runs although nothing fetches it.
// CHECK-LABEL: func.func @unfetched_write(%arg0: tensor<!tf_type.resource>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "tf.AssignVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT:    return %arg1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @unfetched_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%v, %x) {f = @store} : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @store(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %idle, %idle_done = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %x : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// In a graph, an operand that the callee ignores still decides whether the call runs.
// CHECK-LABEL: func.func @ignored_operand(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      %outputs, %control_0 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:      %outputs_3, %control_4 = tf_executor.island(%control_0) wraps "tf.Identity"(%trueOutput) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_5 = tf_executor.Merge %falseOutput, %outputs_1 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @ignored_operand(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %y, %y_done = tf_executor.island wraps "tf.StatefulPartitionedCall"(%s_true) {f = @one} : (tensor<f32>) -> tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %y : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}
func.func private @one(%x: tensor<f32>) -> tensor<f32> {
  %k = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  return %k : tensor<f32>
}

// -----

// A branch stays a function, and the calls in it are inlined.
// CHECK-LABEL: func.func @in_branch(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg1, %arg0) <{else_branch = @branch, is_stateless = true, then_branch = @branch}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @branch(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("negate/neg")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @in_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %y = "tf.If"(%p, %x) {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @branch(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// A public callee stays.
// CHECK-LABEL: func.func @public_callee(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @served(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @public_callee(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @served} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func @served(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A call may ask to stay.
// CHECK-LABEL: func.func @call_says_no(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @negate}> {_noinline = true} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @negate(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("neg")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @call_says_no(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @negate, _noinline = true} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// So may a function.
// CHECK-LABEL: func.func @callee_says_no(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @kept}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @kept(%arg0: tensor<f32>) -> tensor<f32> attributes {tf._noinline = true} {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @callee_says_no(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @kept} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @kept(%x: tensor<f32>) -> tensor<f32> attributes {tf._noinline = true} {
  return %x : tensor<f32>
}

// -----

// A recursive function would never end.
// CHECK-LABEL: func.func @recursive(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @again(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @recursive(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @again(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A function that only calls a recursive one is not recursive itself.
// CHECK-LABEL: func.func @above_recursion(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @again(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @above_recursion(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @start} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @start(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @again(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A callee with TF1 control flow is no straight line of ops.
// CHECK-LABEL: func.func @tf1_callee(%arg0: tensor<f32>, %arg1: tensor<i1>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg1, %arg0) <{f = @choose}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @choose(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg1, %arg0 : tensor<f32>
// CHECK-NEXT:      %output, %value_index, %control_0 = tf_executor.Merge %falseOutput, %trueOutput : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch %output : tensor<f32>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @tf1_callee(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%p, %x) {f = @choose} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @choose(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %s_true : tensor<f32>
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// A call in a function that is differentiated may have a gradient of its own.
// CHECK-LABEL: func.func @differentiated(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.SymbolicGradient"(%arg0, %arg0) <{f = @forward}> : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @forward(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @negate}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @negate(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("neg")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @differentiated(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.SymbolicGradient"(%x, %x) {f = @forward} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @forward(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("neg")
  return %y : tensor<f32>
}

// -----

// The calls of a function draw from one stream of a seeded op, where each copy would start anew.
// CHECK-LABEL: func.func @seeded_twice(%arg0: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @noise}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.StatefulPartitionedCall"(%arg0) <{f = @noise}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @noise(%arg0: tensor<0xi32>) -> tensor<f32> attributes {tf._noinline = true} {
// CHECK-NEXT:    %0 = "tf.RandomUniform"(%arg0) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @seeded_twice(%shape: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  %b = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
func.func private @noise(%shape: tensor<0xi32>) -> tensor<f32> {
  %y = "tf.RandomUniform"(%shape) {seed = 1, seed2 = 2} : (tensor<0xi32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// So they do if it is the caller that is copied.
// CHECK-LABEL: func.func @seeded_below(%arg0: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @noise}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.StatefulPartitionedCall"(%arg0) <{f = @noise}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @noise(%arg0: tensor<0xi32>) -> tensor<f32> attributes {tf._noinline = true} {
// CHECK-NEXT:    %0 = "tf.RandomUniform"(%arg0) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @seeded_below(%shape: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.StatefulPartitionedCall"(%shape) {f = @layer} : (tensor<0xi32>) -> tensor<f32>
  %b = "tf.StatefulPartitionedCall"(%shape) {f = @layer} : (tensor<0xi32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
func.func private @layer(%shape: tensor<0xi32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @noise(%shape: tensor<0xi32>) -> tensor<f32> {
  %y = "tf.RandomUniform"(%shape) {seed = 1, seed2 = 2} : (tensor<0xi32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// With one call there is one copy.
// CHECK-LABEL: func.func @seeded_once(%arg0: tensor<0xi32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.RandomUniform"(%arg0) <{seed = 1 : i64, seed2 = 2 : i64}> : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @seeded_once(%shape: tensor<0xi32>) -> tensor<f32> {
  %a = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  return %a : tensor<f32>
}
func.func private @noise(%shape: tensor<0xi32>) -> tensor<f32> {
  %y = "tf.RandomUniform"(%shape) {seed = 1, seed2 = 2} : (tensor<0xi32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// Without a seed, any stream is as good as another.
// CHECK-LABEL: func.func @unseeded(%arg0: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.RandomUniform"(%arg0) : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.RandomUniform"(%arg0) : (tensor<0xi32>) -> tensor<f32>
// CHECK-NEXT:    return %0, %1 : tensor<f32>, tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @unseeded(%shape: tensor<0xi32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  %b = "tf.StatefulPartitionedCall"(%shape) {f = @noise} : (tensor<0xi32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
func.func private @noise(%shape: tensor<0xi32>) -> tensor<f32> {
  %y = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A table without a name belongs to its node, so two copies would be two tables.
// CHECK-LABEL: func.func @unnamed_table() -> (tensor<!tf_type.resource>, tensor<!tf_type.resource>) {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"() <{f = @table}> : () -> tensor<!tf_type.resource>
// CHECK-NEXT:    %1 = "tf.StatefulPartitionedCall"() <{f = @table}> : () -> tensor<!tf_type.resource>
// CHECK-NEXT:    return %0, %1 : tensor<!tf_type.resource>, tensor<!tf_type.resource>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @table() -> tensor<!tf_type.resource> attributes {tf._noinline = true} {
// CHECK-NEXT:    %0 = "tf.MutableHashTableV2"() <{key_dtype = i64, value_dtype = i64}> : () -> tensor<!tf_type.resource>
// CHECK-NEXT:    return %0 : tensor<!tf_type.resource>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @unnamed_table() -> (tensor<!tf_type.resource>, tensor<!tf_type.resource>) {
  %a = "tf.StatefulPartitionedCall"() {f = @table} : () -> tensor<!tf_type.resource>
  %b = "tf.StatefulPartitionedCall"() {f = @table} : () -> tensor<!tf_type.resource>
  return %a, %b : tensor<!tf_type.resource>, tensor<!tf_type.resource>
}
func.func private @table() -> tensor<!tf_type.resource> {
  %t = "tf.MutableHashTableV2"() {key_dtype = i64, value_dtype = i64} : () -> tensor<!tf_type.resource>
  return %t : tensor<!tf_type.resource>
}
