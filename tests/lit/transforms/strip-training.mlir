// RUN: tf-opt -p tf-strip-training %s | FileCheck %s

// CHECK-LABEL: func.func @check_numerics(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @check_numerics(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.CheckNumerics"(%x) <{message = "x"}> : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @check_numerics_v2(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @check_numerics_v2(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.CheckNumericsV2"(%x) {message = "x"} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @stop_gradient(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @stop_gradient(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StopGradient"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @prevent_gradient(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @prevent_gradient(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.PreventGradient"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @debug_identity(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @debug_identity(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.DebugIdentityV2"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @custom_gradient(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @custom_gradient(%x: tensor<f32>) -> tensor<f32> {
  %t = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %y, %unused = "tf.IdentityN"(%t, %x) {_gradient_op_type = "CustomGradient-1"} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @identity_n_without_a_gradient(
// CHECK-NEXT: %0:2 = "tf.IdentityN"(%arg0, %arg0) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT: return %0#0 : tensor<f32>
func.func @identity_n_without_a_gradient(%x: tensor<f32>) -> tensor<f32> {
  %y, %z = "tf.IdentityN"(%x, %x) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @assert_and_its_condition(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @assert_and_its_condition(%x: tensor<f32>) -> tensor<f32> {
  %ok = "tf.IsFinite"(%x) : (tensor<f32>) -> tensor<i1>
  "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> ()
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @assert_whose_condition_is_returned(
// CHECK-NEXT: %0 = "tf.IsFinite"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: return %0 : tensor<i1>
func.func @assert_whose_condition_is_returned(%x: tensor<f32>) -> tensor<i1> {
  %ok = "tf.IsFinite"(%x) : (tensor<f32>) -> tensor<i1>
  "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> ()
  return %ok : tensor<i1>
}

// CHECK-LABEL: func.func @assert_on_the_result_of_an_effect(
// CHECK-NEXT: %0 = "tf.Acme"(%arg0) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @assert_on_the_result_of_an_effect(%x: tensor<f32>) -> tensor<f32> {
  %ok = "tf.Acme"(%x) : (tensor<f32>) -> tensor<i1>
  "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> ()
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @unread_summary(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @unread_summary(%x: tensor<f32>, %tag: tensor<!tf_type.string>) -> tensor<f32> {
  %s = "tf.ScalarSummary"(%tag, %x) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string>
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @returned_summary(
// CHECK-NEXT: %0 = "tf.ScalarSummary"(%arg1, %arg0) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string>
// CHECK-NEXT: return %0 : tensor<!tf_type.string>
func.func @returned_summary(%x: tensor<f32>, %tag: tensor<!tf_type.string>) -> tensor<!tf_type.string> {
  %s = "tf.ScalarSummary"(%tag, %x) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string>
  return %s : tensor<!tf_type.string>
}

// CHECK-LABEL: func.func @merged_summaries(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @merged_summaries(%x: tensor<f32>, %tag: tensor<!tf_type.string>) -> tensor<f32> {
  %a = "tf.ScalarSummary"(%tag, %x) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string>
  %b = "tf.HistogramSummary"(%tag, %x) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string>
  %m = "tf.MergeSummary"(%a, %b) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @summary_write_and_its_writer(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @summary_write_and_its_writer(%x: tensor<f32>, %tag: tensor<!tf_type.string>, %step: tensor<i64>) -> tensor<f32> {
  %writer = "tf.SummaryWriter"() : () -> tensor<!tf_type.resource>
  "tf.WriteScalarSummary"(%writer, %step, %tag, %x) : (tensor<!tf_type.resource>, tensor<i64>, tensor<!tf_type.string>, tensor<f32>) -> ()
  "tf.FlushSummaryWriter"(%writer) : (tensor<!tf_type.resource>) -> ()
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @other_effects(
// CHECK-NEXT: "tf.PrintV2"(%arg0) : (tensor<!tf_type.string>) -> ()
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %arg2) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
// CHECK-NEXT: return
func.func @other_effects(%text: tensor<!tf_type.string>, %v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.PrintV2"(%text) : (tensor<!tf_type.string>) -> ()
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @fetched_marker_becomes_an_identity(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<f32>) -> tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @fetched_marker_becomes_an_identity(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "out"}} {
  %graph = tf_executor.graph {
    %out, %out_done = tf_executor.island wraps "tf.StopGradient"(%x) : (tensor<f32>) -> tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @check_of_a_ref_stays_a_snapshot(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Identity"(%arg0) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("checked")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @check_of_a_ref_stays_a_snapshot(%ref: tensor<!tf_type.f32ref>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %checked, %checked_done = tf_executor.island wraps "tf.CheckNumerics"(%ref) <{message = ""}> : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("checked")
    tf_executor.fetch %checked : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @user_of_an_assert_waits_for_earlier_effects(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island(%control) wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<f32>
func.func @user_of_an_assert_waits_for_earlier_effects(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<f32> loc("y")
    %ok, %ok_done = tf_executor.island wraps "tf.IsFinite"(%y) : (tensor<f32>) -> tensor<i1> loc("ok")
    %check = tf_executor.island wraps "tf.Assert"(%ok, %y) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %out, %out_done = tf_executor.island(%check) wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @assert_that_joins_edges_becomes_a_no_op(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("a")
// CHECK-NEXT: %control_0 = tf_executor.island wraps "tf.Acme"() : () -> () loc("b")
// CHECK-NEXT: %control_1 = tf_executor.island(%control, %control_0) wraps "tf.NoOp"() : () -> () loc("check")
// CHECK-NEXT: %outputs, %control_2 = tf_executor.island(%control_1) wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @assert_that_joins_edges_becomes_a_no_op(%x: tensor<f32>, %ok: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %a = tf_executor.island wraps "tf.Acme"() : () -> () loc("a")
    %b = tf_executor.island wraps "tf.Acme"() : () -> () loc("b")
    %check = tf_executor.island(%a, %b) wraps "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %out, %out_done = tf_executor.island(%check) wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @assert_that_is_a_target_becomes_a_no_op(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.NoOp"() : () -> () loc("check")
// CHECK-NEXT: tf_executor.fetch %control : !tf_executor.control
func.func @assert_that_is_a_target_becomes_a_no_op(%x: tensor<f32>, %ok: tensor<i1>)
    attributes {tf.entry_function = {control_outputs = "check", inputs = "x,ok", outputs = ""}} {
  tf_executor.graph {
    %check = tf_executor.island wraps "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    tf_executor.fetch %check : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @user_of_an_assert_stays_in_its_branch(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg1, %arg1 : tensor<i1> loc("switch")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<i1>) -> tensor<i1> loc("switch/pivot")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs_1 : tensor<f32>
func.func @user_of_an_assert_stays_in_its_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %f, %t, %f_done = tf_executor.Switch %p, %p : tensor<i1> loc("switch")
    %check = tf_executor.island wraps "tf.Assert"(%t, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %out, %out_done = tf_executor.island(%check) wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("out")
    tf_executor.fetch %out : tensor<f32>
  }
  return %graph : tensor<f32>
}

// With no declared outputs, what only a summary consumed is kept: it may be the model.
// CHECK-LABEL: func.func @main(
// CHECK-NEXT: tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32> loc("logits")
// CHECK-NEXT: tf_executor.fetch
func.func @main(%x: tensor<f32>) {
  tf_executor.graph {
    %logits, %logits_done = tf_executor.island wraps "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32> loc("logits")
    %tag, %tag_done = tf_executor.island wraps "tf.Const"() <{value = dense<"y"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string> loc("tag")
    %s, %s_done = tf_executor.island wraps "tf.HistogramSummary"(%tag, %logits) : (tensor<!tf_type.string>, tensor<f32>) -> tensor<!tf_type.string> loc("s")
    %m, %m_done = tf_executor.island wraps "tf.MergeSummary"(%s) : (tensor<!tf_type.string>) -> tensor<!tf_type.string> loc("m")
    tf_executor.fetch
  }
  return
}

// TensorFlow has yet to differentiate this function, so the marker counts.
// CHECK-LABEL: func.func private @differentiated(
// CHECK-NEXT: %0 = "tf.StopGradient"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func private @differentiated(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StopGradient"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

func.func @gradient(%x: tensor<f32>) -> tensor<f32> {
  %slope = "tf.SymbolicGradient"(%x, %x) {f = @differentiated} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %slope : tensor<f32>
}
