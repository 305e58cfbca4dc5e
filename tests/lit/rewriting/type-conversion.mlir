// RUN: tf-opt --load %S/Inputs/edits.py -p half %s | FileCheck %s

// xDSL's TypeConversionPattern, from f32 to f16.

// CHECK-LABEL: func.func @graph(%arg0: tensor<2xf16>) -> tensor<2xf16> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Neg"(%arg0) {device = "/GPU:0"} : (tensor<2xf16>) -> tensor<2xf16> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<2xf16>
func.func @graph(%x: tensor<2xf32>) -> tensor<2xf32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %y, %y_done = tf_executor.island(%first) wraps "tf.Neg"(%x) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32> loc("y")
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %graph : tensor<2xf32>
}

// CHECK-LABEL: func.func @constant() -> tensor<2xf16> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[1.500000e+00, 9.997550e-02]> : tensor<2xf16>}> : () -> tensor<2xf16>
// CHECK-NEXT: return %cst : tensor<2xf16>
func.func @constant() -> tensor<2xf32> {
  %c = "tf.Const"() <{value = dense<[1.5, 0.1]> : tensor<2xf32>}> : () -> tensor<2xf32>
  return %c : tensor<2xf32>
}

// CHECK-LABEL: func.func @float_attribute(%arg0: tensor<f16>) -> tensor<f16> {
// CHECK-NEXT: %0 = "tf.LeakyRelu"(%arg0) <{alpha = 1.000000e-01 : f32}> : (tensor<f16>) -> tensor<f16>
// CHECK-NEXT: return %0 : tensor<f16>
func.func @float_attribute(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.LeakyRelu"(%x) <{alpha = 0.1 : f32}> : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @variable(%arg0: tensor<f16>) {
// CHECK-NEXT: %0 = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f16>>>
// CHECK-NEXT: "tf.AssignVariableOp"(%0, %arg0) : (tensor<!tf_type.resource<tensor<f16>>>, tensor<f16>) -> ()
// CHECK-NEXT: return
func.func @variable(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @branches(%arg0: tensor<f16>, %arg1: tensor<i1>) -> tensor<f16> {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f16> loc("switch")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<f16>) -> tensor<f16> loc("pivot")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Const"() <{value = dense<2.000000e+00> : tensor<f16>}> : () -> tensor<f16> loc("two")
// CHECK-NEXT: %output, %value_index, %control_3 = tf_executor.Merge %falseOutput, %outputs_1 : tensor<f16> loc("m")
// CHECK-NEXT: tf_executor.fetch %output : tensor<f16>
func.func @branches(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %f, %t, %f_done = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    %pivot, %pivot_done = tf_executor.island wraps "tf.Identity"(%t) : (tensor<f32>) -> tensor<f32> loc("pivot")
    %two, %two_done = tf_executor.island(%pivot_done) wraps "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32> loc("two")
    %m, %index, %m_done = tf_executor.Merge %f, %two : tensor<f32> loc("m")
    tf_executor.fetch %m : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @loop(%arg0: tensor<f16>) -> tensor<f16> {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %output, %token, %control = tf_executor.NextIteration.Source : tensor<f16>
// CHECK-NEXT: %output_0, %control_1 = tf_executor.Enter %arg0 frame "loop" : tensor<f16> loc("enter")
// CHECK-NEXT: %output_2, %value_index, %control_3 = tf_executor.Merge %output_0, %output : tensor<f16> loc("v")
// CHECK-NEXT: %outputs, %control_4 = tf_executor.island wraps "tf.IsNan"(%output_2) : (tensor<f16>) -> tensor<i1> loc("go")
// CHECK-NEXT: %output_5, %control_6 = tf_executor.LoopCond %outputs : tensor<i1> loc("cond")
// CHECK-NEXT: %falseOutput, %trueOutput, %control_7 = tf_executor.Switch %output_2, %output_5 : tensor<f16> loc("out")
// CHECK-NEXT: tf_executor.NextIteration.Sink[%token] %trueOutput : tensor<f16>
// CHECK-NEXT: %output_8, %control_9 = tf_executor.Exit %falseOutput : tensor<f16> loc("exit")
// CHECK-NEXT: tf_executor.fetch %output_8 : tensor<f16>
func.func @loop(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %next, %token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32> loc("enter")
    %v, %index, %v_done = tf_executor.Merge %enter, %next : tensor<f32> loc("v")
    %go, %go_done = tf_executor.island wraps "tf.IsNan"(%v) : (tensor<f32>) -> tensor<i1> loc("go")
    %cond, %cond_done = tf_executor.LoopCond %go : tensor<i1> loc("cond")
    %out, %in, %out_done = tf_executor.Switch %v, %cond : tensor<f32> loc("out")
    tf_executor.NextIteration.Sink [%token] %in : tensor<f32>
    %exit, %exit_done = tf_executor.Exit %out : tensor<f32> loc("exit")
    tf_executor.fetch %exit : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @other_types(
// CHECK-NEXT: %0 = "tf.Neg"(%arg0) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @other_types(%x: tensor<i32>) -> tensor<i32> {
  %y = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}
