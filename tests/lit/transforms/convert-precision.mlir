// RUN: tf-opt -p 'tf-convert-precision{keep=head,Tanh}' -verify-values %s | FileCheck %s
// RUN: tf-opt -p 'tf-convert-precision{to=bfloat16 keep=haed}' %s 2>&1 | FileCheck %s --check-prefix=BRAIN

// bfloat16 has the range of float32.
// BRAIN: warning: tf-convert-precision: no op, node or scope is called 'haed'
// BRAIN-LABEL: func.func @weights_that_would_overflow(
// BRAIN: "tf.MatMul"({{.*}}) -> tensor<2x2xbf16>

// CHECK-LABEL: func.func @dense_layer(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf16>}> : () -> tensor<2x2xf16> loc("w/float16")
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %cst) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16> loc("product")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[5.000000e-01, 2.500000e-01]> : tensor<2xf16>}> : () -> tensor<2xf16> loc("b/float16")
// CHECK-NEXT: %2 = "tf.BiasAdd"(%1, %cst_0) <{data_format = "NHWC"}> : (tensor<2x2xf16>, tensor<2xf16>) -> tensor<2x2xf16> loc("biased")
// CHECK-NEXT: %3 = "tf.Relu"(%2) : (tensor<2x2xf16>) -> tensor<2x2xf16> loc("relu")
// CHECK-NEXT: %4 = "tf.Cast"(%3) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32> loc("relu/restored")
// CHECK-NEXT: return %4 : tensor<2x2xf32>
func.func @dense_layer(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc("w")
  %b = "tf.Const"() <{value = dense<[0.5, 0.25]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("b")
  %product = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("product")
  %biased = "tf.BiasAdd"(%product, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32> loc("biased")
  %relu = "tf.Relu"(%biased) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("relu")
  return %relu : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @fetched_name_stays_float32(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16> loc("y/float16")
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<2x2xf32>
func.func @fetched_name_stays_float32(%x: tensor<2x2xf32>) -> tensor<2x2xf32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("y")
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @sensitive_op(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: %3 = "tf.Softmax"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: %4 = "tf.Cast"(%3) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %5 = "tf.MatMul"(%4, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %6 = "tf.Cast"(%5) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: return %6 : tensor<2x2xf32>
func.func @sensitive_op(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = "tf.Softmax"(%p) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.MatMul"(%s, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @light_ops_on_an_input(
// CHECK: %0 = "tf.Mul"(%arg0, %cst) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
// CHECK-NEXT: %1 = "tf.Relu"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %1 : tensor<2x2xf32>
func.func @light_ops_on_an_input(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %m = "tf.Mul"(%x, %half) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %y = "tf.Relu"(%m) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @light_op_with_a_float32_operand(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: %3 = "tf.AddV2"(%2, %arg0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %3 : tensor<2x2xf32>
func.func @light_op_with_a_float32_operand(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.AddV2"(%p, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @weights_that_would_overflow(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %0 : tensor<2x2xf32>
func.func @weights_that_would_overflow(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 70000.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %y = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @mask_stays_float32_until_the_softmax(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<-1.000000e+09> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: %3 = "tf.Mul"(%arg1, %cst) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
// CHECK-NEXT: %4 = "tf.AddV2"(%2, %3) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: %5 = "tf.Softmax"(%4) : (tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: %6 = "tf.Cast"(%5) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %7 = "tf.MatMul"(%6, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %8 = "tf.Cast"(%7) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: return %8 : tensor<2x2xf32>
func.func @mask_stays_float32_until_the_softmax(%x: tensor<2x2xf32>, %mask: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %huge = "tf.Const"() <{value = dense<-1.0e9> : tensor<f32>}> : () -> tensor<f32>
  %scores = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %penalty = "tf.Mul"(%mask, %huge) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %masked = "tf.AddV2"(%scores, %penalty) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %p = "tf.Softmax"(%masked) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.MatMul"(%p, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @huge_values_reach_a_product(
// CHECK: %0 = "tf.Mul"(%arg0, %cst) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %arg0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %1 : tensor<2x2xf32>
func.func @huge_values_reach_a_product(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %huge = "tf.Const"() <{value = dense<1.0e9> : tensor<f32>}> : () -> tensor<f32>
  %scaled = "tf.Mul"(%x, %huge) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %y = "tf.MatMul"(%scaled, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @epsilon_that_would_vanish(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<9.99999996E-13> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: %3 = "tf.Maximum"(%2, %cst) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %3 : tensor<2x2xf32>
func.func @epsilon_that_would_vanish(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %epsilon = "tf.Const"() <{value = dense<1.0e-12> : tensor<f32>}> : () -> tensor<f32>
  %p = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.Maximum"(%p, %epsilon) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @infinity_fits(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<0xFC00> : tensor<f16>}> : () -> tensor<f16>
// CHECK-NEXT: %2 = "tf.Maximum"(%1, %cst) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
// CHECK-NEXT: %3 = "tf.Cast"(%2) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: return %3 : tensor<2x2xf32>
func.func @infinity_fits(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %lowest = "tf.Const"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %p = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tf.Maximum"(%p, %lowest) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @embedding(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT{LITERAL}: %cst_0 = "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf16>}> : () -> tensor<2x2xf16>
// CHECK-NEXT: %0 = "tf.GatherV2"(%cst_0, %arg0, %cst) <{batch_dims = 0 : i64}> : (tensor<2x2xf16>, tensor<3xi32>, tensor<i32>) -> tensor<3x2xf16>
// CHECK-NEXT: %1 = "tf.Cast"(%0) <{Truncate = false}> : (tensor<3x2xf16>) -> tensor<3x2xf32>
// CHECK-NEXT: return %1 : tensor<3x2xf32>
func.func @embedding(%ids: tensor<3xi32>) -> tensor<3x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.GatherV2"(%w, %ids, %axis) : (tensor<2x2xf32>, tensor<3xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @batch_norm_keeps_its_statistics(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf16>
// CHECK-NEXT: %1 = "tf.Cast"(%arg1) <{Truncate = false}> : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf16>
// CHECK-NEXT: %2 = "tf.Conv2D"(%0, %1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x2x2x2xf16>, tensor<1x1x2x2xf16>) -> tensor<1x2x2x2xf16>
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%2, %arg2, %arg2, %arg2, %arg2) <{data_format = "NHWC", epsilon = 9.99999974E-5 : f32, exponential_avg_factor = 1.000000e+00 : f32, is_training = false}> : (tensor<1x2x2x2xf16>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf16>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
// CHECK-NEXT: %3 = "tf.Cast"(%y) <{Truncate = false}> : (tensor<1x2x2x2xf16>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT: return %3 : tensor<1x2x2x2xf32>
func.func @batch_norm_keeps_its_statistics(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x2x2xf32>, %v: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %c = "tf.Conv2D"(%x, %w) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32>
  %y, %a, %b, %d, %e, %f = "tf.FusedBatchNormV3"(%c, %v, %v, %v, %v) <{is_training = false}> : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %y : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @variable_stays_float32(
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg1) : (tensor<!tf_type.resource>) -> tensor<2x2xf32>
// CHECK-NEXT: %1 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %2 = "tf.Cast"(%0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %3 = "tf.MatMul"(%1, %2) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
// CHECK-NEXT: %4 = "tf.Cast"(%3) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT: return %4 : tensor<2x2xf32>
func.func @variable_stays_float32(%x: tensor<2x2xf32>, %v: tensor<!tf_type.resource>) -> tensor<2x2xf32> {
  %w = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<2x2xf32>
  %y = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @other_dtypes(
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %arg0) : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
// CHECK-NEXT: return %0 : tensor<2x2xf64>
func.func @other_dtypes(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  return %y : tensor<2x2xf64>
}

// CHECK-LABEL: func.func @kept_scope(
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %arg0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("head/dense")
// CHECK-NEXT: return %0 : tensor<2x2xf32>
func.func @kept_scope(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("head/dense")
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @kept_op(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) <{Truncate = false}> : (tensor<2x2xf32>) -> tensor<2x2xf16>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %0) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16> loc("header")
// CHECK-NEXT: %2 = "tf.Cast"(%1) <{Truncate = false}> : (tensor<2x2xf16>) -> tensor<2x2xf32> loc("header/restored")
// CHECK-NEXT: %3 = "tf.Tanh"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %3 : tensor<2x2xf32>
func.func @kept_op(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("header")
  %y = "tf.Tanh"(%p) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @graph(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT{LITERAL}: %outputs, %control_0 = tf_executor.island wraps "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc("w")
// CHECK-NEXT: %output, %control_1 = tf_executor.Enter %arg0 frame "loop" : tensor<2x2xf32> loc("inside")
// CHECK-NEXT: %output_2, %control_3 = tf_executor.Enter %outputs frame "loop" constant  : tensor<2x2xf32> loc("weights")
// CHECK-NEXT: %outputs_4, %control_5 = tf_executor.island(%control_3) wraps "tf.Cast"(%output) <{Truncate = false}> {device = "/GPU:0"} : (tensor<2x2xf32>) -> tensor<2x2xf16> loc("inside/float16")
// CHECK-NEXT{LITERAL}: %outputs_6, %control_7 = tf_executor.island(%control_3) wraps "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf16>}> {device = "/GPU:0"} : () -> tensor<2x2xf16> loc("weights/float16")
// CHECK-NEXT: %outputs_8, %control_9 = tf_executor.island wraps "tf.MatMul"(%outputs_4, %outputs_6) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> {device = "/GPU:0"} : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16> loc("product")
// CHECK-NEXT: %outputs_10, %control_11 = tf_executor.island wraps "tf.Cast"(%outputs_8) <{Truncate = false}> {device = "/GPU:0"} : (tensor<2x2xf16>) -> tensor<2x2xf32> loc("product/restored")
// CHECK-NEXT: %output_12, %control_13 = tf_executor.Exit %outputs_10 : tensor<2x2xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %output_12, %control : tensor<2x2xf32>, !tf_executor.control
func.func @graph(%x: tensor<2x2xf32>) -> tensor<2x2xf32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %w, %w_done = tf_executor.island wraps "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc("w")
    %inside, %inside_done = tf_executor.Enter %x frame "loop" : tensor<2x2xf32> loc("inside")
    %weights, %weights_done = tf_executor.Enter %w frame "loop" constant : tensor<2x2xf32> loc("weights")
    %product, %product_done = tf_executor.island wraps "tf.MatMul"(%inside, %weights) {device = "/GPU:0"} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc("product")
    %y, %y_done = tf_executor.Exit %product : tensor<2x2xf32> loc("y")
    tf_executor.fetch %y, %first : tensor<2x2xf32>, !tf_executor.control
  }
  return %graph : tensor<2x2xf32>
}
