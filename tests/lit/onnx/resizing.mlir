// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// Resizes, and what amounts to one.
func.func @main(%arg0: tensor<1x?x?x2xf32>, %arg1: tensor<1x3x2x2xf32>, %arg2: tensor<?x3x2xf32>, %arg3: tensor<?x3x2xf32>, %arg4: tensor<?x2x3x3xf32>) -> (tensor<1x?x?x2xf32>, tensor<1x6x2x2xf32>, tensor<?x6x2xf32>, tensor<?x6x2xf32>, tensor<?x2x4x5xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x0,x1,x2,x3,x4", outputs = "nearest,aligned,repeated,tiled,bilinear"}} {
  // A whole multiple of an unknown size is a constant scale.
  // CHECK:      = Resize {{.*}}mode: string = "nearest"
  %0 = "tf.Shape"(%arg0) : (tensor<1x?x?x2xf32>) -> tensor<4xi32>
  %cst = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.GatherV2"(%0, %cst, %cst_0) <{batch_dims = 0 : i64}> : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tf.Mul"(%1, %cst_1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %3 = "tf.ResizeNearestNeighbor"(%arg0, %2) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x?x?x2xf32>, tensor<2xi32>) -> tensor<1x?x?x2xf32>

  // With the corners aligned, pixels are not repeated equally often.
  // CHECK-NEXT: = Gather <
  // CHECK-NEXT: = Gather <
  %cst_2 = "tf.Const"() <{value = dense<[6, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tf.ResizeNearestNeighbor"(%arg1, %cst_2) <{align_corners = true, half_pixel_centers = false}> : (tensor<1x3x2x2xf32>, tensor<2xi32>) -> tensor<1x6x2x2xf32>

  // tf.repeat, with which Keras 3 upsamples.
  // CHECK-NEXT: = Resize {{.*}}mode: string = "nearest"
  %cst_3 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %5 = "tf.ExpandDims"(%arg2, %cst_3) : (tensor<?x3x2xf32>, tensor<i32>) -> tensor<?x3x1x2xf32>
  %cst_4 = "tf.Const"() <{value = dense<[1, 1, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %6 = "tf.Tile"(%5, %cst_4) : (tensor<?x3x1x2xf32>, tensor<4xi32>) -> tensor<?x3x2x2xf32>
  %cst_5 = "tf.Const"() <{value = dense<[-1, 6, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tf.Reshape"(%6, %cst_5) : (tensor<?x3x2x2xf32>, tensor<3xi32>) -> tensor<?x6x2xf32>

  // This repeats the whole axis, and not each element.
  // CHECK-NEXT: = Unsqueeze (
  // CHECK-NEXT: = Tile (
  // CHECK-NEXT: = Reshape (
  %cst_6 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %8 = "tf.ExpandDims"(%arg3, %cst_6) : (tensor<?x3x2xf32>, tensor<i32>) -> tensor<?x1x3x2xf32>
  %cst_7 = "tf.Const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %9 = "tf.Tile"(%8, %cst_7) : (tensor<?x1x3x2xf32>, tensor<4xi32>) -> tensor<?x2x3x2xf32>
  %cst_8 = "tf.Const"() <{value = dense<[-1, 6, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %10 = "tf.Reshape"(%9, %cst_8) : (tensor<?x2x3x2xf32>, tensor<3xi32>) -> tensor<?x6x2xf32>

  // A bilinear resize works with the channels first too.
  // CHECK-NEXT: = Resize {{.*}}axes: ints = [2, 3]{{.*}}mode: string = "linear"
  %cst_9 = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %11 = "tf.Transpose"(%arg4, %cst_9) : (tensor<?x2x3x3xf32>, tensor<4xi32>) -> tensor<?x3x3x2xf32>
  %cst_10 = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %12 = "tf.ResizeBilinear"(%11, %cst_10) <{align_corners = false, half_pixel_centers = true}> : (tensor<?x3x3x2xf32>, tensor<2xi32>) -> tensor<?x4x5x2xf32>
  %cst_11 = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %13 = "tf.Transpose"(%12, %cst_11) : (tensor<?x4x5x2xf32>, tensor<4xi32>) -> tensor<?x2x4x5xf32>

  // CHECK-NEXT: }
  return %3, %4, %7, %10, %13 : tensor<1x?x?x2xf32>, tensor<1x6x2x2xf32>, tensor<?x6x2xf32>, tensor<?x6x2xf32>, tensor<?x2x4x5xf32>
}
