// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Layer normalization.
func.func @main(%arg0: tensor<?x3xf32>, %arg1: tensor<?x2x3xf32>, %arg2: tensor<2x3xf32>, %arg3: tensor<2x3xf32>, %arg4: tensor<2x3xf32>, %arg5: tensor<2x3xf32>) -> (tensor<?x3xf32>, tensor<?x2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4,x5", outputs = "moments,two_axes,by_row,batch_of_rows,first_axis,mixed"}} {
  %cst = "tf.Const"() <{value = dense<[-2.500000e-01, -1.000000e+00, 1.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %cst_0 = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00, -1.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>

  // By tf.nn.moments and tf.nn.batch_normalization.
  // CHECK:      = LayerNormalization {{.*}}axis: int = -1
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.Mean"(%arg0, %cst_1) <{keep_dims = true}> : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?x1xf32>
  %1 = "tf.SquaredDifference"(%arg0, %0) : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  %cst_2 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tf.Mean"(%1, %cst_2) <{keep_dims = true}> : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?x1xf32>
  %cst_3 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tf.AddV2"(%2, %cst_3) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %4 = "tf.Rsqrt"(%3) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %5 = "tf.Mul"(%4, %cst) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %6 = "tf.Mul"(%arg0, %5) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %7 = "tf.Mul"(%0, %5) : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %8 = "tf.Sub"(%cst_0, %7) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %9 = "tf.AddV2"(%6, %8) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>

  // Over two axes. Gamma and beta come afterwards, and are spread over both.
  // CHECK-NEXT: = LayerNormalization {{.*}}axis: int = -2
  %cst_4 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %10 = "tf.Mean"(%arg1, %cst_4) <{keep_dims = true}> : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x1x1xf32>
  %11 = "tf.Sub"(%arg1, %10) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  %12 = "tf.Square"(%11) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %cst_5 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %13 = "tf.Mean"(%12, %cst_5) <{keep_dims = true}> : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x1x1xf32>
  %cst_6 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> : () -> tensor<f32>
  %14 = "tf.AddV2"(%13, %cst_6) : (tensor<?x1x1xf32>, tensor<f32>) -> tensor<?x1x1xf32>
  %15 = "tf.Rsqrt"(%14) : (tensor<?x1x1xf32>) -> tensor<?x1x1xf32>
  %16 = "tf.Mul"(%11, %15) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  %17 = "tf.Mul"(%16, %cst) : (tensor<?x2x3xf32>, tensor<3xf32>) -> tensor<?x2x3xf32>
  %18 = "tf.AddV2"(%17, %cst_0) : (tensor<?x2x3xf32>, tensor<3xf32>) -> tensor<?x2x3xf32>

  // A factor for each row is no gamma.
  // CHECK-NEXT: = LayerNormalization {{.*}}axis: int = -1
  // CHECK-NEXT: = Mul (
  %cst_7 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %19 = "tf.Mean"(%arg2, %cst_7) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %20 = "tf.Sub"(%arg2, %19) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %21 = "tf.Square"(%20) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %cst_8 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %22 = "tf.Mean"(%21, %cst_8) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %cst_9 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> : () -> tensor<f32>
  %23 = "tf.AddV2"(%22, %cst_9) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %24 = "tf.Rsqrt"(%23) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %25 = "tf.Mul"(%20, %24) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %cst_10 = "tf.Const"() <{value = dense<[[5.000000e-01], [-5.000000e-01]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %26 = "tf.Mul"(%25, %cst_10) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>

  // Keras 2 makes a channel of each row, for a batch norm in training mode.
  // CHECK-NEXT: = LayerNormalization {{.*}}axis: int = -1
  %cst_11 = "tf.Const"() <{value = dense<[1, -1, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %27 = "tf.Reshape"(%arg3, %cst_11) : (tensor<2x3xf32>, tensor<4xi32>) -> tensor<1x2x3x1xf32>
  %cst_12 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_13 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_14 = "tf.Const"() <{value = dense<> : tensor<0xf32>}> : () -> tensor<0xf32>
  %cst_15 = "tf.Const"() <{value = dense<> : tensor<0xf32>}> : () -> tensor<0xf32>
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%27, %cst_12, %cst_13, %cst_14, %cst_15) <{data_format = "NCHW", epsilon = 1.000000e-03 : f32, exponential_avg_factor = 1.000000e+00 : f32, is_training = true}> : (tensor<1x2x3x1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<0xf32>, tensor<0xf32>) -> (tensor<1x2x3x1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  %cst_16 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %28 = "tf.Reshape"(%y, %cst_16) : (tensor<1x2x3x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>

  // ONNX normalizes only over the last axes.
  // CHECK-NEXT: = ReduceMean <
  // CHECK-NEXT: = Sub (
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = ReduceMean <
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Sqrt (
  // CHECK-NEXT: = Reciprocal (
  // CHECK-NEXT: = Mul (
  %cst_17 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %29 = "tf.Mean"(%arg4, %cst_17) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %30 = "tf.Sub"(%arg4, %29) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %31 = "tf.Square"(%30) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %cst_18 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %32 = "tf.Mean"(%31, %cst_18) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %cst_19 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> : () -> tensor<f32>
  %33 = "tf.AddV2"(%32, %cst_19) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1x3xf32>
  %34 = "tf.Rsqrt"(%33) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %35 = "tf.Mul"(%30, %34) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>

  // The mean and the variance are over different axes.
  // CHECK-NEXT: = ReduceMean <
  // CHECK-NEXT: = Sub (
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = ReduceMean <
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Sqrt (
  // CHECK-NEXT: = Reciprocal (
  // CHECK-NEXT: = Mul (
  %cst_20 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %36 = "tf.Mean"(%arg5, %cst_20) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %37 = "tf.Sub"(%arg5, %36) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %38 = "tf.Square"(%37) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %cst_21 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %39 = "tf.Mean"(%38, %cst_21) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %cst_22 = "tf.Const"() <{value = dense<1.000000e-03> : tensor<f32>}> : () -> tensor<f32>
  %40 = "tf.AddV2"(%39, %cst_22) : (tensor<1x3xf32>, tensor<f32>) -> tensor<1x3xf32>
  %41 = "tf.Rsqrt"(%40) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %42 = "tf.Mul"(%37, %41) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>

  // CHECK-NEXT: }
  return %9, %18, %26, %28, %35, %42 : tensor<?x3xf32>, tensor<?x2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}
