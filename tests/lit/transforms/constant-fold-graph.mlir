// RUN: tf-opt -p tf-constant-fold %s | FileCheck %s

// CHECK-LABEL: func.func @constant_waits_for_what_its_operand_did(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32> loc("neg")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<i32>
func.func @constant_waits_for_what_its_operand_did() -> tensor<i32> {
  %graph = tf_executor.graph {
    %effect = tf_executor.island wraps "tf.Acme"() : () -> () loc("effect")
    %c, %c_done = tf_executor.island(%effect) wraps "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32> loc("c")
    %neg, %neg_done = tf_executor.island wraps "tf.Neg"(%c) : (tensor<i32>) -> tensor<i32> loc("neg")
    tf_executor.fetch %neg : tensor<i32>
  }
  return %graph : tensor<i32>
}

// CHECK-LABEL: func.func @size_waits_for_the_effect_behind_its_operand(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<3xf32> loc("x")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("size")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<i32>
func.func @size_waits_for_the_effect_behind_its_operand() -> tensor<i32> {
  %graph = tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<3xf32> loc("x")
    %y, %y_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<3xf32>) -> tensor<3xf32> loc("y")
    %size, %size_done = tf_executor.island wraps "tf.Size"(%y) : (tensor<3xf32>) -> tensor<i32> loc("size")
    tf_executor.fetch %size : tensor<i32>
  }
  return %graph : tensor<i32>
}

// CHECK-LABEL: func.func @control_user_waits_for_the_same_effect(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("before")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("after")
// CHECK-NEXT: tf_executor.fetch %control_0 : !tf_executor.control
func.func @control_user_waits_for_the_same_effect() {
  tf_executor.graph {
    %before = tf_executor.island wraps "tf.Acme"() : () -> () loc("before")
    %c, %c_done = tf_executor.island(%before) wraps "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32> loc("c")
    %neg, %neg_done = tf_executor.island wraps "tf.Neg"(%c) : (tensor<i32>) -> tensor<i32> loc("neg")
    %after = tf_executor.island(%neg_done) wraps "tf.Acme"() : () -> () loc("after")
    tf_executor.fetch %after : !tf_executor.control
  }
  return
}

// The constant must stay dead on the branch that is not taken.
// CHECK-LABEL: func.func @constant_stays_in_its_branch(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32> loc("c")
// CHECK-NEXT: %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %outputs, %arg0 : tensor<i32> loc("switch")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<i32>) -> tensor<i32> loc("switch/pivot")
// CHECK-NEXT: %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32> loc("neg")
// CHECK-NEXT: %output, %value_index, %control_5 = tf_executor.Merge %falseOutput, %outputs_3 : tensor<i32> loc("merge")
// CHECK-NEXT: tf_executor.fetch %output : tensor<i32>
func.func @constant_stays_in_its_branch(%p: tensor<i1>) -> tensor<i32> {
  %graph = tf_executor.graph {
    %c, %c_done = tf_executor.island wraps "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32> loc("c")
    %f, %t, %f_done = tf_executor.Switch %c, %p : tensor<i32> loc("switch")
    %neg, %neg_done = tf_executor.island wraps "tf.Neg"(%t) : (tensor<i32>) -> tensor<i32> loc("neg")
    %merge, %index, %merge_done = tf_executor.Merge %f, %neg : tensor<i32> loc("merge")
    tf_executor.fetch %merge : tensor<i32>
  }
  return %graph : tensor<i32>
}

// CHECK-LABEL: func.func @dead_branch(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("switch")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Neg"(%outputs) : (tensor<f32>) -> tensor<f32> loc("neg")
// CHECK-NEXT: %outputs_2, %control_3 = tf_executor.island wraps "tf.Identity"(%outputs_0) : (tensor<f32>) -> tensor<f32> loc("merge")
// CHECK-NEXT: tf_executor.fetch %outputs_2 : tensor<f32>
func.func @dead_branch(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("p")
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %effect, %effect_done = tf_executor.island wraps "tf.Acme"(%f) : (tensor<f32>) -> tensor<f32> loc("effect")
    %neg, %neg_done = tf_executor.island wraps "tf.Neg"(%t) : (tensor<f32>) -> tensor<f32> loc("neg")
    %merge, %index, %merge_done = tf_executor.Merge %effect, %neg : tensor<f32> loc("merge")
    tf_executor.fetch %merge : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @index_of_a_decided_merge(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("switch")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("merge")
// CHECK-NEXT: %outputs_2, %control_3 = tf_executor.island(%control_1) wraps "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32> loc("merge/value_index")
// CHECK-NEXT: tf_executor.fetch %outputs_2 : tensor<i32>
func.func @index_of_a_decided_merge(%x: tensor<f32>) -> tensor<i32> {
  %graph = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("p")
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %merge, %index, %merge_done = tf_executor.Merge %f, %t : tensor<f32> loc("merge")
    tf_executor.fetch %index : tensor<i32>
  }
  return %graph : tensor<i32>
}

// CHECK-LABEL: func.func @loop_in_a_dead_branch(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("switch")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<f32>) -> tensor<f32> loc("merge")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<f32>
func.func @loop_in_a_dead_branch(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("p")
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %next, %token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %f frame "loop" : tensor<f32> loc("enter")
    %v, %v_index, %v_done = tf_executor.Merge %enter, %next : tensor<f32> loc("v")
    %go, %go_done = tf_executor.island wraps "tf.Acme"(%v) : (tensor<f32>) -> tensor<i1> loc("go")
    %cond, %cond_done = tf_executor.LoopCond %go : tensor<i1> loc("cond")
    %out, %in, %out_done = tf_executor.Switch %v, %cond : tensor<f32> loc("out")
    tf_executor.NextIteration.Sink [%token] %in : tensor<f32>
    %exit, %exit_done = tf_executor.Exit %out : tensor<f32> loc("exit")
    %merge, %index, %merge_done = tf_executor.Merge %exit, %t : tensor<f32> loc("merge")
    tf_executor.fetch %merge : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @effect_that_only_fed_the_dead_branch_still_runs(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("switch_x")
// CHECK-NEXT: %outputs_2, %control_3 = tf_executor.island(%control) wraps "tf.Identity"(%outputs_0) : (tensor<f32>) -> tensor<f32> loc("merge")
// CHECK-NEXT: tf_executor.fetch %outputs_2 : tensor<f32>
func.func @effect_that_only_fed_the_dead_branch_still_runs(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("p")
    %y, %y_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
    %xf, %xt, %xf_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch_x")
    %yf, %yt, %yf_done = tf_executor.Switch %y, %p : tensor<f32> loc("switch_y")
    %merge, %index, %merge_done = tf_executor.Merge %yf, %xt : tensor<f32> loc("merge")
    tf_executor.fetch %merge : tensor<f32>
  }
  return %graph : tensor<f32>
}

// Fetching a dead value is an error in TensorFlow, and stays one.
// CHECK-LABEL: func.func @fetch_of_a_dead_value(
// CHECK: %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %arg0, %outputs : tensor<f32> loc("switch")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island wraps "tf.Neg"(%falseOutput) : (tensor<f32>) -> tensor<f32> loc("neg")
// CHECK-NEXT: tf_executor.fetch %outputs_1 : tensor<f32>
func.func @fetch_of_a_dead_value(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %p, %p_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("p")
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %neg, %neg_done = tf_executor.island wraps "tf.Neg"(%f) : (tensor<f32>) -> tensor<f32> loc("neg")
    tf_executor.fetch %neg : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @unknown_predicate(
// CHECK: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32> loc("switch")
// CHECK-NEXT: %output, %value_index, %control_0 = tf_executor.Merge %falseOutput, %trueOutput : tensor<f32> loc("merge")
// CHECK-NEXT: tf_executor.fetch %output : tensor<f32>
func.func @unknown_predicate(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %merge, %index, %merge_done = tf_executor.Merge %f, %t : tensor<f32> loc("merge")
    tf_executor.fetch %merge : tensor<f32>
  }
  return %graph : tensor<f32>
}

// An island of several ops keeps waiting for an input that it stops using.
// CHECK-LABEL: func.func @island_of_several_ops(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<3xf32> loc("x")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island(%control) {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<-3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: tf_executor.yield %cst : tensor<i32>
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<i32>
func.func @island_of_several_ops() -> tensor<i32> {
  %graph = tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<3xf32> loc("x")
    %y, %y_done = tf_executor.island {
      %0 = "tf.Size"(%x) : (tensor<3xf32>) -> tensor<i32>
      %1 = "tf.Neg"(%0) : (tensor<i32>) -> tensor<i32>
      tf_executor.yield %1 : tensor<i32>
    }
    tf_executor.fetch %y : tensor<i32>
  }
  return %graph : tensor<i32>
}

// CHECK-LABEL: func.func private @late_argument(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island(%control) wraps "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("size")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<i32>
func.func private @late_argument(%x: tensor<3xf32>) -> tensor<i32> {
  %graph = tf_executor.graph {
    %size, %size_done = tf_executor.island wraps "tf.Size"(%x) : (tensor<3xf32>) -> tensor<i32> loc("size")
    tf_executor.fetch %size : tensor<i32>
  }
  return %graph : tensor<i32>
}

// With no declared outputs, unconsumed nodes are the outputs, and a Placeholder can still be fed.
// CHECK-LABEL: func.func @main(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<3xf32> loc("x")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32> loc("size")
// CHECK-NEXT: tf_executor.fetch
func.func @main() {
  tf_executor.graph {
    %x, %x_done = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<3xf32> loc("x")
    %size, %size_done = tf_executor.island wraps "tf.Size"(%x) : (tensor<3xf32>) -> tensor<i32> loc("size")
    tf_executor.fetch
  }
  return
}
