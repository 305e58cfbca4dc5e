// RUN: tf-opt -p tf-strip-training,tf-canonicalize %s | FileCheck %s
// RUN: tf-opt -p tf-standard-pipeline %s | FileCheck %s --check-prefix=PIPELINE

// PIPELINE-LABEL: func.func @keep_prob(
// PIPELINE-NEXT: return %arg0

// CHECK-LABEL: func.func @keep_prob(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @keep_prob(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %keep = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %sum = "tf.AddV2"(%keep, %noise) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %mask = "tf.Floor"(%sum) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %scaled = "tf.RealDiv"(%x, %keep) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%scaled, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @range_of_the_noise_is_spelt_out(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @range_of_the_noise_is_spelt_out(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %range = "tf.Sub"(%one, %zero) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %wide = "tf.Mul"(%noise, %range) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %moved = "tf.Add"(%wide, %zero) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %sum = "tf.Add"(%one, %moved) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %mask = "tf.Floor"(%sum) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%x, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @rate(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @rate(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %rate = "tf.Sub"(%one, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %kept = "tf.GreaterEqual"(%noise, %rate) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  %mask = "tf.Cast"(%kept) : (tensor<?x3xi1>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%x, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @select(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @select(%x: tensor<?x3xf32>, %seed: tensor<2xi32>) -> tensor<?x3xf32> {
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.StatelessRandomUniform"(%shape, %seed) : (tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  %kept = "tf.GreaterEqual"(%noise, %zero) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  %y = "tf.SelectV2"(%kept, %x, %zero) : (tensor<?x3xi1>, tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @below_keep_prob(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @below_keep_prob(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %keep = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %kept = "tf.Less"(%noise, %keep) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  %mask = "tf.Cast"(%kept) : (tensor<?x3xi1>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%mask, %x) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @mask_of_another_shape_still_broadcasts(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %0 = "tf.Fill"(%cst, %cst_0) : (tensor<2xi32>, tensor<f32>) -> tensor<2x1xf32>
// CHECK-NEXT: %1 = "tf.Mul"(%arg0, %0) : (tensor<3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %1 : tensor<2x3xf32>
func.func @mask_of_another_shape_still_broadcasts(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %shape = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %keep = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<2x1xf32>
  %sum = "tf.AddV2"(%noise, %keep) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %mask = "tf.Floor"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %y = "tf.Mul"(%x, %mask) : (tensor<3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @noise_with_another_user_stays(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %arg0, %1 : tensor<?x3xf32>, tensor<?x3xf32>
func.func @noise_with_another_user_stays(%x: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %keep = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %sum = "tf.AddV2"(%noise, %keep) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %mask = "tf.Floor"(%sum) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%x, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y, %noise : tensor<?x3xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @dropout_that_is_on(
// CHECK: %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: %2 = "tf.AddV2"(%1, %cst) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
// CHECK-NEXT: %3 = "tf.Floor"(%2) : (tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT: %4 = "tf.Mul"(%arg0, %3) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %4 : tensor<?x3xf32>
func.func @dropout_that_is_on(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %keep = "tf.Const"() <{value = dense<0.9> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %sum = "tf.AddV2"(%noise, %keep) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %mask = "tf.Floor"(%sum) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %y = "tf.Mul"(%x, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @rate_is_an_input(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: %2 = "tf.GreaterEqual"(%1, %arg1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
// CHECK-NEXT: return %2 : tensor<?x3xi1>
func.func @rate_is_an_input(%x: tensor<?x3xf32>, %rate: tensor<f32>) -> tensor<?x3xi1> {
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %kept = "tf.GreaterEqual"(%noise, %rate) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  return %kept : tensor<?x3xi1>
}

// CHECK-LABEL: func.func @noise_of_another_range(
// CHECK: %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.RandomUniform"(%0) : (tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: %2 = "tf.Mul"(%1, %cst) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
// CHECK-NEXT: %3 = "tf.Less"(%2, %cst_0) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
// CHECK-NEXT: return %3 : tensor<?x3xi1>
func.func @noise_of_another_range(%x: tensor<?x3xf32>) -> tensor<?x3xi1> {
  %two = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %keep = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %wide = "tf.Mul"(%noise, %two) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %kept = "tf.Less"(%wide, %keep) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  return %kept : tensor<?x3xi1>
}

// CHECK-LABEL: func.func @normal_noise(
// CHECK: %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.RandomStandardNormal"(%0) : (tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: %2 = "tf.GreaterEqual"(%1, %cst) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
// CHECK-NEXT: return %2 : tensor<?x3xi1>
func.func @normal_noise(%x: tensor<?x3xf32>) -> tensor<?x3xi1> {
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %shape = "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  %noise = "tf.RandomStandardNormal"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32>
  %kept = "tf.GreaterEqual"(%noise, %zero) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  return %kept : tensor<?x3xi1>
}

// CHECK-LABEL: func.func @graph(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.Identity"(%arg0) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<?x3xf32>
func.func @graph(%x: tensor<?x3xf32>) -> tensor<?x3xf32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %keep, %keep_done = tf_executor.island wraps "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("keep")
    %shape, %shape_done = tf_executor.island wraps "tf.Shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32> loc("shape")
    %noise, %noise_done = tf_executor.island(%first) wraps "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<?x3xf32> loc("noise")
    %sum, %sum_done = tf_executor.island wraps "tf.AddV2"(%keep, %noise) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32> loc("sum")
    %mask, %mask_done = tf_executor.island wraps "tf.Floor"(%sum) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("mask")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%x, %mask) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32> loc("y")
    tf_executor.fetch %y : tensor<?x3xf32>
  }
  return %graph : tensor<?x3xf32>
}
