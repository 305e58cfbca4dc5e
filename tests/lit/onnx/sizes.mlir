// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Arithmetic on sizes is left only where a run must do it, and then in int64.
func.func @main(%arg0: tensor<?x?xf32>, %arg1: tensor<?x?x4xf32>, %arg2: tensor<?x?xf32>, %arg3: tensor<?x?x2xf32>, %arg4: tensor<?x?x?x2xf32>, %arg5: tensor<?x?x0xf32>, %arg6: tensor<?x1x3xf32>, %arg7: tensor<?x2x3xf32>, %arg8: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?x?x?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>, tensor<?x3x1xf32>, tensor<?x3x2xf32>, tensor<i64>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4,x5,x6,x7,x8", outputs = "idle,heads,swapped,flat,tokens,empty,unit_axis,long_axes,overflow"}} {
  // A Reshape to the shape that a value has anyway.
  // CHECK:      = Tanh (
  %0 = "tf.Tanh"(%arg0) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = "tf.Shape"(%arg0) : (tensor<?x?xf32>) -> tensor<2xi32>
  %2 = "tf.Reshape"(%0, %1) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>

  // Sizes that stay in their places are copied.
  // CHECK-NEXT: = Reshape (
  %3 = "tf.Shape"(%arg1) : (tensor<?x?x4xf32>) -> tensor<3xi32>
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %4 = "tf.GatherV2"(%3, %cst, %cst_0) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %5 = "tf.Shape"(%arg1) : (tensor<?x?x4xf32>) -> tensor<3xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %6 = "tf.GatherV2"(%5, %cst_1, %cst_2) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_3 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %cst_4 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %7 = "tf.Pack"(%4, %6, %cst_3, %cst_4) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4xi32>
  %8 = "tf.Reshape"(%arg1, %7) : (tensor<?x?x4xf32>, tensor<4xi32>) -> tensor<?x?x?x?xf32>

  // These change places. They share one Shape, and need no Cast.
  // CHECK-NEXT: = Shape (
  // CHECK-NEXT: = Gather (
  // CHECK-NEXT: = Gather (
  // CHECK-NEXT: = Concat <
  // CHECK-NEXT: = Reshape <
  %9 = "tf.Shape"(%arg2) : (tensor<?x?xf32>) -> tensor<2xi32>
  %cst_5 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_6 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %10 = "tf.GatherV2"(%9, %cst_5, %cst_6) <{batch_dims = 0 : i64}> : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %11 = "tf.Shape"(%arg2) : (tensor<?x?xf32>) -> tensor<2xi32>
  %cst_7 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_8 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %12 = "tf.GatherV2"(%11, %cst_7, %cst_8) <{batch_dims = 0 : i64}> : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %13 = "tf.Pack"(%10, %12) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %14 = "tf.Reshape"(%arg2, %13) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>

  // Unlike a Reshape that copies the batch, a Flatten can do with an empty one.
  // CHECK-NEXT: = Flatten (
  %15 = "tf.Shape"(%arg3) : (tensor<?x?x2xf32>) -> tensor<3xi32>
  %cst_9 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_10 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %16 = "tf.GatherV2"(%15, %cst_9, %cst_10) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_11 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %17 = "tf.Pack"(%16, %cst_11) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %18 = "tf.Reshape"(%arg3, %17) : (tensor<?x?x2xf32>, tensor<2xi32>) -> tensor<?x?xf32>

  // There is no such op for this.
  // CHECK-NEXT: = Shape (
  // CHECK-NEXT: = Gather (
  // CHECK-NEXT: = Concat <
  // CHECK-NEXT: = Reshape <
  %19 = "tf.Shape"(%arg4) : (tensor<?x?x?x2xf32>) -> tensor<4xi32>
  %cst_12 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_13 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %20 = "tf.GatherV2"(%19, %cst_12, %cst_13) <{batch_dims = 0 : i64}> : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_14 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_15 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %21 = "tf.Pack"(%20, %cst_14, %cst_15) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  %22 = "tf.Reshape"(%arg4, %21) : (tensor<?x?x?x2xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>

  // A size that comes to 0 must not be taken for a copied one.
  // CHECK-NEXT: = Shape (
  // CHECK-NEXT: = Gather <
  // CHECK-NEXT: = Sub (
  // CHECK-NEXT: = Unsqueeze (
  // CHECK-NEXT: = Gather (
  // CHECK-NEXT: = Concat <
  // CHECK-NEXT: = Reshape <
  %23 = "tf.Shape"(%arg5) : (tensor<?x?x0xf32>) -> tensor<3xi32>
  %cst_16 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_17 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %24 = "tf.GatherV2"(%23, %cst_16, %cst_17) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %25 = "tf.Shape"(%arg5) : (tensor<?x?x0xf32>) -> tensor<3xi32>
  %cst_18 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_19 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %26 = "tf.GatherV2"(%25, %cst_18, %cst_19) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %27 = "tf.Sub"(%24, %26) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %28 = "tf.Shape"(%arg5) : (tensor<?x?x0xf32>) -> tensor<3xi32>
  %cst_20 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_21 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %29 = "tf.GatherV2"(%28, %cst_20, %cst_21) <{batch_dims = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %30 = "tf.Pack"(%27, %29) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %31 = "tf.Reshape"(%arg5, %30) : (tensor<?x?x0xf32>, tensor<2xi32>) -> tensor<?x?xf32>

  // A Transpose that moves only an axis of size 1.
  // CHECK-NEXT: = Reshape (
  %cst_22 = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %32 = "tf.Transpose"(%arg6, %cst_22) : (tensor<?x1x3xf32>, tensor<3xi32>) -> tensor<?x3x1xf32>

  // And one that moves data.
  // CHECK-NEXT: = Transpose <
  %cst_23 = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %33 = "tf.Transpose"(%arg7, %cst_23) : (tensor<?x2x3xf32>, tensor<3xi32>) -> tensor<?x3x2xf32>

  // A size that becomes a result overflows as an int32 does.
  // CHECK-NEXT: = Shape (
  // CHECK-NEXT: = Gather <
  // CHECK-NEXT: = Mul (
  // CHECK-NEXT: = Cast {{.*}}to: int = 6
  // CHECK-NEXT: = Cast {{.*}}to: int = 7
  %34 = "tf.Shape"(%arg8) : (tensor<?xf32>) -> tensor<1xi32>
  %cst_24 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_25 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %35 = "tf.GatherV2"(%34, %cst_24, %cst_25) <{batch_dims = 0 : i64}> : (tensor<1xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %cst_26 = "tf.Const"() <{value = dense<1073741824> : tensor<i32>}> : () -> tensor<i32>
  %36 = "tf.Mul"(%35, %cst_26) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %37 = "tf.Cast"(%36) <{Truncate = false}> : (tensor<i32>) -> tensor<i64>

  // CHECK-NEXT: }
  return %2, %8, %14, %18, %22, %31, %32, %33, %37 : tensor<?x?xf32>, tensor<?x?x?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>, tensor<?x3x1xf32>, tensor<?x3x2xf32>, tensor<i64>
}
