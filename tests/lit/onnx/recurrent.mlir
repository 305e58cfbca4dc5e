// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Loops over time steps, as Keras writes them, become ONNX's recurrent layers.
func.func @main(%arg0: tensor<3x2x1xf32>, %arg1: tensor<3x2x1xf32>, %arg2: tensor<3x2x1xf32>, %arg3: tensor<4x2x1xf32>, %arg4: tensor<3x2x1xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4", outputs = "both,both_1,reversed,plain,short,masked"}} {
  // Two directions over one sequence are one op.
  // CHECK:      = LSTM {{.*}}direction: string = "bidirectional"
  // CHECK-NEXT: = Gather <
  // CHECK-NEXT: = Gather <
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.TensorListFromTensor"(%arg0, %cst_1) : (tensor<3x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %1:4 = "tf.While"(%cst_0, %0, %cst, %cst) <{body = @lstm, cond = @below_3_for_lstm, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>)
  %cst_2 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tf.ReverseV2"(%arg0, %cst_2) : (tensor<3x2x1xf32>, tensor<1xi32>) -> tensor<3x2x1xf32>
  %cst_3 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_4 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_5 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tf.TensorListFromTensor"(%2, %cst_5) : (tensor<3x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %4:4 = "tf.While"(%cst_4, %3, %cst_3, %cst_3) <{body = @lstm, cond = @below_3_for_lstm, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>)

  // A reversed sequence, and a state to start from.
  // CHECK-NEXT: = GRU {{.*}}direction: string = "reverse"{{.*}}linear_before_reset: int = 1
  // CHECK-NEXT: = Squeeze (
  %cst_6 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tf.ReverseV2"(%arg1, %cst_6) : (tensor<3x2x1xf32>, tensor<1xi32>) -> tensor<3x2x1xf32>
  %cst_7 = "tf.Const"() <{value = dense<[[2.500000e-01, 1.000000e+00], [-5.000000e-01, 5.000000e-01]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_8 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_9 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tf.TensorListFromTensor"(%5, %cst_9) : (tensor<3x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %7:3 = "tf.While"(%cst_8, %6, %cst_7) <{body = @gru, cond = @below_3, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>)

  // A plain cell.
  // CHECK-NEXT: = RNN {{.*}}direction: string = "forward"
  // CHECK-NEXT: = Squeeze (
  %cst_10 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_11 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_12 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tf.TensorListFromTensor"(%arg2, %cst_12) : (tensor<3x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %9:3 = "tf.While"(%cst_11, %8, %cst_10) <{body = @plain, cond = @below_3, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>)

  // This loop stops before the end of its sequence.
  // CHECK:      = Loop (
  %cst_13 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_14 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_15 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %10 = "tf.TensorListFromTensor"(%arg3, %cst_15) : (tensor<4x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %11:3 = "tf.While"(%cst_14, %10, %cst_13) <{body = @plain, cond = @below_3, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>)

  // This one keeps its state at some steps.
  // CHECK:      = Loop (
  %cst_16 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %cst_17 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_18 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %12 = "tf.TensorListFromTensor"(%arg4, %cst_18) : (tensor<3x2x1xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x1xf32>>>
  %13:3 = "tf.While"(%cst_17, %12, %cst_16) <{body = @masked, cond = @below_3, is_stateless = true, parallel_iterations = 10 : i64}> {output_shapes = []} : (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>)
  return %1#2, %4#2, %7#2, %9#2, %11#2, %13#2 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}
func.func private @below_3_for_lstm(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> tensor<i1> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Less"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @lstm(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.TensorListGetItem"(%arg1, %arg0, %cst_0) : (tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<i32>, tensor<2xi32>) -> tensor<2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[-7.500000e-01, -5.000000e-01, 1.000000e+00, -2.500000e-01, 2.500000e-01, -5.000000e-01, -1.000000e+00, -2.500000e-01]]> : tensor<1x8xf32>}> : () -> tensor<1x8xf32>
  %2 = "tf.MatMul"(%1, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x1xf32>, tensor<1x8xf32>) -> tensor<2x8xf32>
  %cst_2 = "tf.Const"() <{value = dense<[[2.500000e-01, -2.500000e-01, 7.500000e-01, -5.000000e-01, 2.500000e-01, 7.500000e-01, 1.000000e+00, -2.500000e-01], [-1.000000e+00, 5.000000e-01, 2.500000e-01, 7.500000e-01, -2.500000e-01, -5.000000e-01, -1.000000e+00, -2.500000e-01]]> : tensor<2x8xf32>}> : () -> tensor<2x8xf32>
  %3 = "tf.MatMul"(%arg2, %cst_2) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %4 = "tf.AddV2"(%2, %3) : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %cst_3 = "tf.Const"() <{value = dense<[5.000000e-01, 7.500000e-01, 7.500000e-01, -7.500000e-01, 2.500000e-01, 7.500000e-01, -5.000000e-01, -5.000000e-01]> : tensor<8xf32>}> : () -> tensor<8xf32>
  %5 = "tf.BiasAdd"(%4, %cst_3) <{data_format = "NHWC"}> : (tensor<2x8xf32>, tensor<8xf32>) -> tensor<2x8xf32>
  %cst_4 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %6:4 = "tf.Split"(%cst_4, %5) : (tensor<i32>, tensor<2x8xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>)
  %7 = "tf.Sigmoid"(%6#1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %8 = "tf.Mul"(%7, %arg3) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %9 = "tf.Sigmoid"(%6#0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %10 = "tf.Tanh"(%6#2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %11 = "tf.Mul"(%9, %10) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %12 = "tf.AddV2"(%8, %11) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %13 = "tf.Sigmoid"(%6#3) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %14 = "tf.Tanh"(%12) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %15 = "tf.Mul"(%13, %14) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %arg1, %15, %12 : tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>, tensor<2x2xf32>
}
func.func private @below_3(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>) -> tensor<i1> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Less"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @gru(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.TensorListGetItem"(%arg1, %arg0, %cst_0) : (tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<i32>, tensor<2xi32>) -> tensor<2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[7.500000e-01, 2.500000e-01, 2.500000e-01, 5.000000e-01, 2.500000e-01, 1.000000e+00]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tf.MatMul"(%1, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x1xf32>, tensor<1x6xf32>) -> tensor<2x6xf32>
  %cst_2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %3:3 = "tf.Split"(%cst_2, %2) : (tensor<i32>, tensor<2x6xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>)
  %cst_3 = "tf.Const"() <{value = dense<[[7.500000e-01, -1.000000e+00, -7.500000e-01, 2.500000e-01, 7.500000e-01, -1.000000e+00], [5.000000e-01, 7.500000e-01, 7.500000e-01, 7.500000e-01, -7.500000e-01, 2.500000e-01]]> : tensor<2x6xf32>}> : () -> tensor<2x6xf32>
  %4 = "tf.MatMul"(%arg2, %cst_3) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  %cst_4 = "tf.Const"() <{value = dense<[7.500000e-01, -5.000000e-01, -7.500000e-01, -2.500000e-01, -1.000000e+00, -7.500000e-01]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %5 = "tf.BiasAdd"(%4, %cst_4) <{data_format = "NHWC"}> : (tensor<2x6xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  %cst_5 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %6:3 = "tf.Split"(%cst_5, %5) : (tensor<i32>, tensor<2x6xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>)
  %7 = "tf.AddV2"(%3#0, %6#0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %8 = "tf.Sigmoid"(%7) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %9 = "tf.AddV2"(%3#1, %6#1) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %10 = "tf.Sigmoid"(%9) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %11 = "tf.Mul"(%8, %arg2) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %cst_6 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %12 = "tf.Sub"(%cst_6, %8) : (tensor<f32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %13 = "tf.Mul"(%10, %6#2) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %14 = "tf.AddV2"(%3#2, %13) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %15 = "tf.Tanh"(%14) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %16 = "tf.Mul"(%12, %15) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %17 = "tf.AddV2"(%11, %16) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %arg1, %17 : tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>
}
func.func private @plain(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.TensorListGetItem"(%arg1, %arg0, %cst_0) : (tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<i32>, tensor<2xi32>) -> tensor<2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[7.500000e-01, 5.000000e-01]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %2 = "tf.MatMul"(%1, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %cst_2 = "tf.Const"() <{value = dense<[[7.500000e-01, 7.500000e-01], [1.000000e+00, -5.000000e-01]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tf.MatMul"(%arg2, %cst_2) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = "tf.AddV2"(%2, %3) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %5 = "tf.Tanh"(%4) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %arg1, %5 : tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>
}
func.func private @masked(%arg0: tensor<i32>, %arg1: tensor<!tf_type.variant<tensor<2x1xf32>>>, %arg2: tensor<2x2xf32>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.TensorListGetItem"(%arg1, %arg0, %cst_0) : (tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<i32>, tensor<2xi32>) -> tensor<2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Greater"(%1, %cst_1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xi1>
  %cst_2 = "tf.Const"() <{value = dense<[[-2.500000e-01, 2.500000e-01]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %3 = "tf.MatMul"(%1, %cst_2) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %cst_3 = "tf.Const"() <{value = dense<[[-5.000000e-01, 1.000000e+00], [-1.000000e+00, 7.500000e-01]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tf.MatMul"(%arg2, %cst_3) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %5 = "tf.AddV2"(%3, %4) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %6 = "tf.Tanh"(%5) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %7 = "tf.SelectV2"(%2, %6, %arg2) : (tensor<2x1xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %arg1, %7 : tensor<i32>, tensor<!tf_type.variant<tensor<2x1xf32>>>, tensor<2x2xf32>
}
