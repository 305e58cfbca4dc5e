// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Dense layers.
func.func @main(%arg0: tensor<?x2xf32>, %arg1: tensor<?x2xf32>, %arg2: tensor<1x2xf32>, %arg3: tensor<?x?x2xf32>, %arg4: tensor<?x?x2xf32>, %arg5: tensor<?x2x2xf32>, %arg6: tensor<2x3x2xf32>) -> (tensor<?x4xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x2xf32>, tensor<3x2xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4,x5,x6", outputs = "biased,shared,shared_1,broadcast,tensordot,swapped,flattened,batch_moved"}} {
  %cst = "tf.Const"() <{value = dense<[[-5.000000e-01, 7.500000e-01, -5.000000e-01], [-2.500000e-01, 5.000000e-01, 2.500000e-01]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %cst_0 = "tf.Const"() <{value = dense<[-1.000000e+00, -1.000000e+00, 7.500000e-01]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[7.500000e-01, 7.500000e-01], [2.500000e-01, 7.500000e-01], [-5.000000e-01, -2.500000e-01], [7.500000e-01, -1.000000e+00]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>

  // A constant bias makes a Gemm.
  // CHECK:      = Gemm {{.*}}transB: int = 1
  %0 = "tf.MatMul"(%arg0, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}> : (tensor<?x2xf32>, tensor<4x2xf32>) -> tensor<?x4xf32>
  %cst_2 = "tf.Const"() <{value = dense<[-5.000000e-01, -1.000000e+00, -2.500000e-01, 1.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %1 = "tf.BiasAdd"(%0, %cst_2) <{data_format = "NHWC"}> : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>

  // The product is also wanted without the bias.
  // CHECK-NEXT: = MatMul (
  // CHECK-NEXT: = Add (
  %2 = "tf.MatMul"(%arg1, %cst) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %3 = "tf.BiasAdd"(%2, %cst_0) <{data_format = "NHWC"}> : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>

  // This bias adds rows, which Gemm's cannot.
  // CHECK-NEXT: = MatMul (
  // CHECK-NEXT: = Add (
  %4 = "tf.MatMul"(%arg2, %cst) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<1x2xf32>, tensor<2x3xf32>) -> tensor<1x3xf32>
  %cst_3 = "tf.Const"() <{value = dense<[[-7.500000e-01, -2.500000e-01, -2.500000e-01], [1.000000e+00, -7.500000e-01, 2.500000e-01]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %5 = "tf.AddV2"(%4, %cst_3) : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>

  // ONNX's MatMul takes any rank, so the Reshapes of tf.tensordot go.
  // CHECK-NEXT: = MatMul (
  %cst_4 = "tf.Const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tf.Reshape"(%arg3, %cst_4) : (tensor<?x?x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %7 = "tf.MatMul"(%6, %cst) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %8 = "tf.Shape"(%arg3) : (tensor<?x?x2xf32>) -> tensor<3xi32>
  %cst_5 = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_6 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %9 = "tf.GatherV2"(%8, %cst_5, %cst_6) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %cst_7 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_8 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %10 = "tf.ConcatV2"(%9, %cst_7, %cst_8) : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<3xi32>
  %11 = "tf.Reshape"(%7, %10) : (tensor<?x3xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>

  // The sizes come back in another order, so the last Reshape stays.
  // CHECK-NEXT: = Shape (
  // CHECK-NEXT: = Gather <
  // CHECK-NEXT: = Concat <
  // CHECK-NEXT: = MatMul (
  // CHECK-NEXT: = Reshape <
  %cst_9 = "tf.Const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %12 = "tf.Reshape"(%arg4, %cst_9) : (tensor<?x?x2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %13 = "tf.MatMul"(%12, %cst) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %14 = "tf.Shape"(%arg4) : (tensor<?x?x2xf32>) -> tensor<3xi32>
  %cst_10 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_11 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %15 = "tf.GatherV2"(%14, %cst_10, %cst_11) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %cst_12 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_13 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %16 = "tf.ConcatV2"(%15, %cst_12, %cst_13) : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<3xi32>
  %17 = "tf.Reshape"(%13, %16) : (tensor<?x3xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>

  // Before a Flatten, the rows of the weights are reordered in place of the data.
  // CHECK-NEXT: = Tanh (
  // CHECK-NEXT: = Reshape (
  // CHECK-NEXT: = MatMul (
  %cst_14 = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %18 = "tf.Transpose"(%arg5, %cst_14) : (tensor<?x2x2xf32>, tensor<3xi32>) -> tensor<?x2x2xf32>
  %19 = "tf.Tanh"(%18) : (tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  %cst_15 = "tf.Const"() <{value = dense<[-1, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %20 = "tf.Reshape"(%19, %cst_15) : (tensor<?x2x2xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  %21 = "tf.MatMul"(%20, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x4xf32>, tensor<4x2xf32>) -> tensor<?x2xf32>

  // That cannot undo a Transpose that moves the batch.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Tanh (
  // CHECK-NEXT: = Reshape (
  // CHECK-NEXT: = MatMul (
  %cst_16 = "tf.Const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %22 = "tf.Transpose"(%arg6, %cst_16) : (tensor<2x3x2xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %23 = "tf.Tanh"(%22) : (tensor<3x2x2xf32>) -> tensor<3x2x2xf32>
  %cst_17 = "tf.Const"() <{value = dense<[-1, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %24 = "tf.Reshape"(%23, %cst_17) : (tensor<3x2x2xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  %25 = "tf.MatMul"(%24, %cst_1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<3x4xf32>, tensor<4x2xf32>) -> tensor<3x2xf32>

  // CHECK-NEXT: }
  return %1, %2, %3, %5, %11, %17, %21, %25 : tensor<?x4xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x2xf32>, tensor<3x2xf32>
}
