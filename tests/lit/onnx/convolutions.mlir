// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Each layer takes in its bias and padding, and no Transpose is left between two layers.
func.func @main(%arg0: tensor<?x4x3x2xf32>, %arg1: tensor<?x4x3x2xf32>, %arg2: tensor<?x4x3x2xf32>, %arg3: tensor<?x3x3x2xf32>, %arg4: tensor<?x4x3x2xf32>, %arg5: tensor<?x4x3x2xf32>, %arg6: tensor<?x4x3x2xf32>, %arg7: tensor<?x4x2xf32>, %arg8: tensor<?x4x3x2xf32>, %arg9: tensor<?x?x3x2xf32>, %arg10: tensor<1x4x3x?xf32>) -> (tensor<?x4xf32>, tensor<?x2x3x2xf32>, tensor<?x3x3x2xf32>, tensor<?x3x3x2xf32>, tensor<?x2x3x2xf32>, tensor<?x4x4x2xf32>, tensor<?x4x3x2xf32>, tensor<?x4x3x2xf32>, tensor<?x3x2xf32>, tensor<?x3x2xf32>, tensor<?x?x?x2xf32>, tensor<1x3x3x4xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4,x5,x6,x7,x8,x9,x10", outputs = "network,activated,shared,shared_1,by_row,ones,rectified,negative,line,rows,doubled,any_channels"}} {
  %cst = "tf.Const"() <{value = dense<[[[[-2.500000e-01, 2.500000e-01], [7.500000e-01, 1.000000e+00]]], [[[-1.000000e+00, -7.500000e-01], [7.500000e-01, 1.000000e+00]]]]> : tensor<2x1x2x2xf32>}> : () -> tensor<2x1x2x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[-7.500000e-01, -5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>

  // Two layers and a global pool.
  // CHECK:      = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1{{.*}}pads: ints = [1, 0, 0, 1]
  // CHECK-NEXT: = Relu (
  // CHECK-NEXT: = Conv {{.*}}group: int = 2{{.*}}pads: ints = [0, 0, 1, 0]
  // CHECK-NEXT: = GlobalAveragePool (
  // CHECK-NEXT: = Squeeze (
  %cst_1 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %0 = "tf.Pad"(%arg0, %cst_1) : (tensor<?x4x3x2xf32>, tensor<4x2xi32>) -> tensor<?x5x4x2xf32>
  %1 = "tf.Conv2D"(%0, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x5x4x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x4x4x2xf32>
  %2 = "tf.BiasAdd"(%1, %cst_0) <{data_format = "NHWC"}> : (tensor<?x4x4x2xf32>, tensor<2xf32>) -> tensor<?x4x4x2xf32>
  %3 = "tf.Relu"(%2) : (tensor<?x4x4x2xf32>) -> tensor<?x4x4x2xf32>
  %4 = "tf.DepthwiseConv2dNative"(%3, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<?x4x4x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x4x4x4xf32>
  %cst_2 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tf.Mean"(%4, %cst_2) <{keep_dims = false}> : (tensor<?x4x4x4xf32>, tensor<2xi32>) -> tensor<?x4xf32>

  // An activation that has been fused works in any layout too.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = Div (
  // CHECK-NEXT: = Erf (
  // CHECK-NEXT: = Add (
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = HardSigmoid <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  %6 = "tf.Conv2D"(%arg1, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x4x3x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x3x3x2xf32>
  %cst_3 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %7 = "tf.Mul"(%6, %cst_3) : (tensor<?x3x3x2xf32>, tensor<f32>) -> tensor<?x3x3x2xf32>
  %cst_4 = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %8 = "tf.RealDiv"(%6, %cst_4) : (tensor<?x3x3x2xf32>, tensor<f32>) -> tensor<?x3x3x2xf32>
  %9 = "tf.Erf"(%8) : (tensor<?x3x3x2xf32>) -> tensor<?x3x3x2xf32>
  %cst_5 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %10 = "tf.AddV2"(%9, %cst_5) : (tensor<?x3x3x2xf32>, tensor<f32>) -> tensor<?x3x3x2xf32>
  %11 = "tf.Mul"(%7, %10) : (tensor<?x3x3x2xf32>, tensor<?x3x3x2xf32>) -> tensor<?x3x3x2xf32>
  %cst_6 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %12 = "tf.AddV2"(%11, %cst_6) : (tensor<?x3x3x2xf32>, tensor<f32>) -> tensor<?x3x3x2xf32>
  %13 = "tf.Relu6"(%12) : (tensor<?x3x3x2xf32>) -> tensor<?x3x3x2xf32>
  %cst_7 = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %14 = "tf.RealDiv"(%13, %cst_7) : (tensor<?x3x3x2xf32>, tensor<f32>) -> tensor<?x3x3x2xf32>
  %15 = "tf.Conv2D"(%14, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x3x3x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x2x3x2xf32>

  // The result is also wanted without the bias.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Add (
  %16 = "tf.Conv2D"(%arg2, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x4x3x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x3x3x2xf32>
  %17 = "tf.BiasAdd"(%16, %cst_0) <{data_format = "NHWC"}> : (tensor<?x3x3x2xf32>, tensor<2xf32>) -> tensor<?x3x3x2xf32>

  // This constant varies along the rows, so it is no bias.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Add (
  %18 = "tf.Conv2D"(%arg3, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x3x3x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x2x3x2xf32>
  %cst_8 = "tf.Const"() <{value = dense<[[[7.500000e-01]], [[-2.500000e-01]]]> : tensor<2x1x1xf32>}> : () -> tensor<2x1x1xf32>
  %19 = "tf.AddV2"(%18, %cst_8) : (tensor<?x2x3x2xf32>, tensor<2x1x1xf32>) -> tensor<?x2x3x2xf32>

  // A convolution can pad only with zeros.
  // CHECK-NEXT: = Pad (
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  %cst_9 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %cst_10 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %20 = "tf.PadV2"(%arg4, %cst_9, %cst_10) : (tensor<?x4x3x2xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<?x5x4x2xf32>
  %21 = "tf.Conv2D"(%20, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x5x4x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x4x4x2xf32>

  // A pool skips its padding, which is as good as zeros after a Relu.
  // CHECK-NEXT: = Relu (
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = MaxPool {{.*}}pads: ints = [1, 0, 0, 1]
  // CHECK-NEXT: = Transpose <
  %22 = "tf.Relu"(%arg5) : (tensor<?x4x3x2xf32>) -> tensor<?x4x3x2xf32>
  %cst_11 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %23 = "tf.Pad"(%22, %cst_11) : (tensor<?x4x3x2xf32>, tensor<4x2xi32>) -> tensor<?x5x4x2xf32>
  %24 = "tf.MaxPool"(%23) <{data_format = "NHWC", explicit_paddings = [], ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<?x5x4x2xf32>) -> tensor<?x4x3x2xf32>

  // Here a zero may be the maximum.
  // CHECK-NEXT: = Pad (
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = MaxPool <
  // CHECK-NEXT: = Transpose <
  %cst_12 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %25 = "tf.Pad"(%arg6, %cst_12) : (tensor<?x4x3x2xf32>, tensor<4x2xi32>) -> tensor<?x5x4x2xf32>
  %26 = "tf.MaxPool"(%25) <{data_format = "NHWC", explicit_paddings = [], ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<?x5x4x2xf32>) -> tensor<?x4x3x2xf32>

  // A 1-D layer loses the axis that TensorFlow adds for it.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  %cst_13 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %27 = "tf.ExpandDims"(%arg7, %cst_13) : (tensor<?x4x2xf32>, tensor<i32>) -> tensor<?x4x1x2xf32>
  %28 = "tf.Conv2D"(%27, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x4x1x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x3x1x2xf32>
  %29 = "tf.Squeeze"(%28) <{squeeze_dims = [2]}> : (tensor<?x3x1x2xf32>) -> tensor<?x3x2xf32>

  // A mean over only one spatial axis is no global pool.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 1
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = ReduceMean <
  %30 = "tf.Conv2D"(%arg8, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<?x4x3x2xf32>, tensor<2x1x2x2xf32>) -> tensor<?x3x3x2xf32>
  %cst_14 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %31 = "tf.Mean"(%30, %cst_14) <{keep_dims = false}> : (tensor<?x3x3x2xf32>, tensor<1xi32>) -> tensor<?x3x2xf32>

  // Twice an unknown height needs no arithmetic on sizes.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = ConvTranspose {{.*}}pads: ints = [0, 0, 0, 0]
  // CHECK-NEXT: = Transpose <
  %32 = "tf.Shape"(%arg9) : (tensor<?x?x3x2xf32>) -> tensor<4xi32>
  %cst_15 = "tf.Const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %33 = "tf.Mul"(%32, %cst_15) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %34 = "tf.Conv2DBackpropInput"(%33, %cst, %arg9) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 2, 1, 1], use_cudnn_on_gpu = true}> : (tensor<4xi32>, tensor<2x1x2x2xf32>, tensor<?x?x3x2xf32>) -> tensor<?x?x?x?xf32>
  %35 = "tf.BiasAdd"(%34, %cst_0) <{data_format = "NHWC"}> : (tensor<?x?x?x?xf32>, tensor<2xf32>) -> tensor<?x?x?x2xf32>

  // Without a known number of channels, the filter still gives the number of groups.
  // CHECK-NEXT: = Transpose <
  // CHECK-NEXT: = Conv {{.*}}group: int = 2
  // CHECK-NEXT: = Transpose <
  %36 = "tf.DepthwiseConv2dNative"(%arg10, %cst) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x4x3x?xf32>, tensor<2x1x2x2xf32>) -> tensor<1x3x3x4xf32>

  // CHECK-NEXT: }
  return %5, %15, %16, %17, %19, %21, %24, %26, %29, %31, %35, %36 : tensor<?x4xf32>, tensor<?x2x3x2xf32>, tensor<?x3x3x2xf32>, tensor<?x3x3x2xf32>, tensor<?x2x3x2xf32>, tensor<?x4x4x2xf32>, tensor<?x4x3x2xf32>, tensor<?x4x3x2xf32>, tensor<?x3x2xf32>, tensor<?x3x2xf32>, tensor<?x?x?x2xf32>, tensor<1x3x3x4xf32>
}
