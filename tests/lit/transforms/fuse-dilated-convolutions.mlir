// RUN: tf-opt -p tf-fuse-dilated-convolutions -verify-values %s | FileCheck %s
// RUN: tf-opt -p 'tf-fuse-dilated-convolutions{conv3d}' -verify-values %s | FileCheck %s --check-prefix=VOLUME

// CHECK-LABEL: func.func @valid(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32> {
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 2, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<1x4x4x4xf32>
func.func @valid(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @same_with_padding_that_is_cropped_again(%arg0: tensor<1x7x7x2xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x7x7x4xf32> {
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 2, 1], explicit_paddings = [], padding = "SAME", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x7x7x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x7x7x4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<1x7x7x4xf32>
func.func @same_with_padding_that_is_cropped_again(%x: tensor<1x7x7x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<[[2, 3], [2, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x7x7x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @other_padding(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x8x6x4xf32> {
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[0, 0], [4, 0], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
// CHECK-NEXT: %0 = "tf.Pad"(%arg0, %cst) : (tensor<1x8x8x2xf32>, tensor<4x2xi32>) -> tensor<1x12x8x2xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x12x8x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x8x6x4xf32> loc("y")
// CHECK-NEXT: return %1 : tensor<1x8x6x4xf32>
func.func @other_padding(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<[[4, 0], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @depthwise_becomes_a_group_for_each_channel(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x4x4x8xf32> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[3, 3, 1, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %0 = "tf.Reshape"(%arg1, %cst) : (tensor<3x3x2x4xf32>, tensor<4xi32>) -> tensor<3x3x1x8xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%arg0, %0) <{data_format = "NHWC", dilations = [1, 2, 2, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x8x8x2xf32>, tensor<3x3x1x8xf32>) -> tensor<1x4x4x8xf32> loc("y")
// CHECK-NEXT: return %1 : tensor<1x4x4x8xf32>
func.func @depthwise_becomes_a_group_for_each_channel(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.DepthwiseConv2dNative"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @channels_first(%arg0: tensor<1x2x8x8xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32> {
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NCHW", dilations = [1, 1, 2, 2], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x2x8x8xf32>, tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<1x4x4x4xf32>
func.func @channels_first(%x: tensor<1x2x8x8xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<[1, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x2x8x8xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{data_format = "NCHW", padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @square_blocks(%arg0: tensor<1x8x8x2xf32>, %arg1: tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32> {
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 2, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x8x8x2xf32>, tensor<3x3x2x4xf32>) -> tensor<1x4x4x4xf32>
// CHECK-NEXT: return %0 : tensor<1x4x4x4xf32>
func.func @square_blocks(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatch"(%x, %zero) <{block_size = 2 : i64}> : (tensor<1x8x8x2xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32>
  %y = "tf.BatchToSpace"(%c, %zero) <{block_size = 2 : i64}> : (tensor<*xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @one_dimension(%arg0: tensor<1x8x2xf32>, %arg1: tensor<1x3x2x4xf32>) -> tensor<1x4x4xf32> {
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %0 = "tf.ExpandDims"(%arg0, %cst) : (tensor<1x8x2xf32>, tensor<i32>) -> tensor<1x1x8x2xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{data_format = "NHWC", dilations = [1, 1, 2, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x1x8x2xf32>, tensor<1x3x2x4xf32>) -> tensor<1x1x4x4xf32>
// CHECK-NEXT: %2 = "tf.Squeeze"(%1) <{squeeze_dims = [1]}> : (tensor<1x1x4x4xf32>) -> tensor<1x4x4xf32>
// CHECK-NEXT: return %2 : tensor<1x4x4xf32>
func.func @one_dimension(%x: tensor<1x8x2xf32>, %w: tensor<1x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero = "tf.Const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %axis = "tf.Const"() <{value = dense<-3> : tensor<i32>}> : () -> tensor<i32>
  %s = "tf.SpaceToBatchND"(%x, %block, %zero) : (tensor<1x8x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  %e = "tf.ExpandDims"(%s, %axis) : (tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%e, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<1x3x2x4xf32>) -> tensor<*xf32>
  %r = "tf.Squeeze"(%c) <{squeeze_dims = [-3]}> : (tensor<*xf32>) -> tensor<*xf32>
  %y = "tf.BatchToSpaceND"(%r, %block, %zero) : (tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// The padding that makes the size even is computed at run time, and cropped again.
// CHECK-LABEL: func.func @unknown_size(%arg0: tensor<1x?x8x2xf32>, %arg1: tensor<1x3x2x4xf32>) -> tensor<1x?x6x4xf32> {
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[0, 0], [0, 2], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
// CHECK-NEXT: %0 = "tf.Pad"(%arg0, %cst) : (tensor<1x?x8x2xf32>, tensor<4x2xi32>) -> tensor<1x?x8x2xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x?x8x2xf32>, tensor<1x3x2x4xf32>) -> tensor<1x?x6x4xf32>
// CHECK-NEXT: return %1 : tensor<1x?x6x4xf32>
func.func @unknown_size(%x: tensor<1x?x8x2xf32>, %w: tensor<1x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %two = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %none = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shape = "tf.Shape"(%x) : (tensor<1x?x8x2xf32>) -> tensor<4xi32>
  %height = "tf.GatherV2"(%shape, %one, %zero) : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %extra = "tf.FloorMod"(%height, %two) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %end = "tf.AddV2"(%two, %extra) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %pad_row = "tf.Pack"(%zero, %end) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %crop_row = "tf.Pack"(%zero, %extra) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %paddings = "tf.Pack"(%pad_row, %none) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %crops = "tf.Pack"(%crop_row, %none) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x?x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<1x3x2x4xf32>) -> tensor<*xf32>
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_padding_that_is_not_cropped(
// CHECK: %0 = "tf.Shape"(%arg0) : (tensor<1x?x8x2xf32>) -> tensor<4xi32>
// CHECK-NEXT: %1 = "tf.GatherV2"(%0, %cst_1, %cst_0) : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: %2 = "tf.FloorMod"(%1, %cst_2) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: %3 = "tf.Pack"(%cst_0, %2) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT: %4 = "tf.Pack"(%3, %cst_3) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
// CHECK-NEXT: %5 = "tf.SpaceToBatchND"(%arg0, %cst, %4) : (tensor<1x?x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %6 = "tf.Conv2D"(%5, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<1x3x2x4xf32>) -> tensor<*xf32>
// CHECK-NEXT: %7 = "tf.BatchToSpaceND"(%6, %cst, %cst_4) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %7 : tensor<*xf32>
func.func @unknown_padding_that_is_not_cropped(%x: tensor<1x?x8x2xf32>, %w: tensor<1x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %two = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %none = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %shape = "tf.Shape"(%x) : (tensor<1x?x8x2xf32>) -> tensor<4xi32>
  %height = "tf.GatherV2"(%shape, %one, %zero) : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %extra = "tf.FloorMod"(%height, %two) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %pad_row = "tf.Pack"(%zero, %extra) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %paddings = "tf.Pack"(%pad_row, %none) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x?x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<1x3x2x4xf32>) -> tensor<*xf32>
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @crops_more_than_it_pads(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_1) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @crops_more_than_it_pads(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @blocks_differ(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst_0, %cst_1) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_2) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @blocks_differ(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %other = "tf.Const"() <{value = dense<[4, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %other, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_1) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @strided(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @convolution_pads_each_block(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_1) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @convolution_pads_each_block(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @convolution_has_another_user(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_1) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2, %1 : tensor<*xf32>, tensor<*xf32>
func.func @convolution_has_another_user(%x: tensor<1x8x8x2xf32>, %w: tensor<3x3x2x4xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x8x8x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv2D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32> loc("y")
  return %y, %c : tensor<*xf32>, tensor<*xf32>
}

// VOLUME-LABEL: func.func @three_dimensions(
// VOLUME-NEXT: %0 = "tf.Conv3D"(%arg0, %arg1) <{data_format = "NDHWC", dilations = [1, 2, 2, 2, 1], padding = "VALID",
// VOLUME-NEXT: return %0

// CHECK-LABEL: func.func @three_dimensions(
// CHECK: %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x4x4x4x1xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Conv3D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1, 1]}> : (tensor<*xf32>, tensor<2x2x2x1x3xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %2 = "tf.BatchToSpaceND"(%1, %cst, %cst_1) : (tensor<*xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @three_dimensions(%x: tensor<1x4x4x4x1xf32>, %w: tensor<2x2x2x1x3xf32>) -> tensor<*xf32> {
  %block = "tf.Const"() <{value = dense<2> : tensor<3xi32>}> : () -> tensor<3xi32>
  %paddings = "tf.Const"() <{value = dense<0> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %s = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x4x4x4x1xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32>
  %c = "tf.Conv3D"(%s, %w) <{padding = "VALID", strides = [1, 1, 1, 1, 1]}> : (tensor<*xf32>, tensor<2x2x2x1x3xf32>) -> tensor<*xf32> loc("conv")
  %y = "tf.BatchToSpaceND"(%c, %block, %crops) : (tensor<*xf32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}
