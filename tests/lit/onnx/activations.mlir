// RUN: tf-translate -to-onnx %s -onnx-opset=20 -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Activations, from the ways in which libraries spell them. Gelu needs opset 20.
func.func @main(%arg0: tensor<?x3xf32>, %arg1: tensor<?x3xf32>, %arg2: tensor<?x3xf32>, %arg3: tensor<?x3xf32>, %arg4: tensor<?x3xf32>, %arg5: tensor<?x3xf32>, %arg6: tensor<?x3xf32>, %arg7: tensor<?x3xf32>, %arg8: tensor<?x1xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4,x5,x6,x7,x8", outputs = "gelu,by_erfc,approximate,rounded,hard,steeper,shared,shared_1,prelu,wider"}} {
  // GELU by Erf.
  // CHECK:      = Gelu (
  %cst = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Mul"(%arg0, %cst) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %cst_0 = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.RealDiv"(%arg0, %cst_0) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %2 = "tf.Erf"(%1) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_1 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tf.AddV2"(%2, %cst_1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %4 = "tf.Mul"(%0, %3) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // And by Erfc, which ONNX lacks.
  // CHECK-NEXT: = Gelu (
  %cst_2 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tf.Mul"(%arg1, %cst_2) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %6 = "tf.Neg"(%arg1) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_3 = "tf.Const"() <{value = dense<0.707106769> : tensor<f32>}> : () -> tensor<f32>
  %7 = "tf.Mul"(%6, %cst_3) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %8 = "tf.Erfc"(%7) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %9 = "tf.Mul"(%5, %8) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // Its approximation, with the factors in another order.
  // CHECK-NEXT: = Gelu {{.*}}approximate: string = "tanh"
  %cst_4 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %10 = "tf.Pow"(%arg2, %cst_4) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %cst_5 = "tf.Const"() <{value = dense<4.471500e-02> : tensor<f32>}> : () -> tensor<f32>
  %11 = "tf.Mul"(%cst_5, %10) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %12 = "tf.AddV2"(%arg2, %11) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_6 = "tf.Const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %13 = "tf.Mul"(%cst_6, %12) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %14 = "tf.Tanh"(%13) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_7 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %15 = "tf.AddV2"(%cst_7, %14) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_8 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %16 = "tf.Mul"(%cst_8, %15) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %17 = "tf.Mul"(%arg2, %16) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // 1.41 is not the root of 2.
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = Div (
  // CHECK-NEXT: = Erf (
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Mul (
  %cst_9 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %18 = "tf.Mul"(%arg3, %cst_9) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %cst_10 = "tf.Const"() <{value = dense<1.410000e+00> : tensor<f32>}> : () -> tensor<f32>
  %19 = "tf.RealDiv"(%arg3, %cst_10) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %20 = "tf.Erf"(%19) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_11 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %21 = "tf.AddV2"(%20, %cst_11) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %22 = "tf.Mul"(%18, %21) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // The hard sigmoid.
  // CHECK-NEXT: = HardSigmoid <
  %cst_12 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %23 = "tf.AddV2"(%arg4, %cst_12) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %24 = "tf.Relu6"(%23) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_13 = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %25 = "tf.RealDiv"(%24, %cst_13) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>

  // Another slope.
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Clip (
  // CHECK-NEXT: = Div (
  %cst_14 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %26 = "tf.AddV2"(%arg5, %cst_14) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %27 = "tf.Relu6"(%26) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_15 = "tf.Const"() <{value = dense<5.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %28 = "tf.RealDiv"(%27, %cst_15) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>

  // A part of it is wanted too.
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Clip (
  // CHECK-NEXT: = Div (
  %cst_16 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %29 = "tf.AddV2"(%arg6, %cst_16) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %30 = "tf.Relu6"(%29) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_17 = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %31 = "tf.RealDiv"(%30, %cst_17) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>

  // PReLU, as Keras writes it.
  // CHECK-NEXT: = PRelu (
  %cst_18 = "tf.Const"() <{value = dense<[-5.000000e-01, -1.000000e+00, 7.500000e-01]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %32 = "tf.Relu"(%arg7) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %33 = "tf.Neg"(%arg7) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %34 = "tf.Relu"(%33) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %35 = "tf.Mul"(%cst_18, %34) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %36 = "tf.AddV2"(%32, %35) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // ONNX's slope cannot make the result larger.
  // CHECK-NEXT: = Relu (
  // CHECK-NEXT: = Neg (
  // CHECK-NEXT: = Relu (
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = Add (
  %cst_19 = "tf.Const"() <{value = dense<[-1.000000e+00, -5.000000e-01, -2.500000e-01]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %37 = "tf.Relu"(%arg8) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %38 = "tf.Neg"(%arg8) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %39 = "tf.Relu"(%38) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %40 = "tf.Mul"(%cst_19, %39) : (tensor<3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  %41 = "tf.AddV2"(%37, %40) : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // CHECK-NEXT: }
  return %4, %9, %17, %22, %25, %28, %30, %31, %36, %41 : tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>, tensor<?x3xf32>
}
