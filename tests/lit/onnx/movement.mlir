// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?x4xf32>, %arg1: tensor<2xi32>) -> (tensor<?x?xf32>, tensor<?x9xf32>, tensor<?x7xf32>, tensor<?x2x4xf32>, tensor<?xf32>, tensor<?x500xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,shape", outputs = "reshape,pad,mirror,stack,slice,splat"}} {
  %0 = "tf.Size"(%arg0) : (tensor<?x4xf32>) -> tensor<i32>
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %columns = "tf.Minimum"(%0, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Pack"(%0, %columns) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>) -> tensor<2xi32>

  // A size of 0 means 0, and not the input's size.
  // CHECK: = Reshape <allowzero: int = 1> (x, {{.*}})
  %2 = "tf.Reshape"(%arg0, %1) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<?x?xf32> loc("reshape")
  %cst_0 = "tf.Const"() <{value = dense<[[0, 1], [2, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>

  // ONNX lists the paddings in front first.
  // CHECK: = Pad (x, {{.*}})
  %3 = "tf.Pad"(%arg0, %cst_0) : (tensor<?x4xf32>, tensor<2x2xi32>) -> tensor<?x9xf32> loc("pad")
  %cst_1 = "tf.Const"() <{value = dense<[[0, 0], [1, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>

  // It has no padding that repeats the edge.
  // CHECK: = Slice (x, {{.*}})
  // CHECK: = Slice ({{.*}})
  // CHECK: = Slice (x, {{.*}})
  // CHECK: = Slice ({{.*}})
  // CHECK: = Concat <axis: int = 1> ({{.*}}, x, {{.*}})
  %4 = "tf.MirrorPad"(%arg0, %cst_1) <{mode = "SYMMETRIC"}> : (tensor<?x4xf32>, tensor<2x2xi32>) -> tensor<?x7xf32> loc("mirror")

  // Stacking.
  // CHECK: = Unsqueeze (x, {{.*}})
  // CHECK: = Concat <axis: int = 1> ({{.*}})
  %5 = "tf.Pack"(%arg0, %arg0) <{axis = 1 : i64}> : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x2x4xf32> loc("stack")
  %cst_2 = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_3 = "tf.Const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_4 = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>

  // x[::-1, 1]
  // CHECK: = Slice (x, {{.*}})
  // CHECK: = Gather <axis: int = 1> ({{.*}})
  %6 = "tf.StridedSlice"(%arg0, %cst_2, %cst_3, %cst_4) <{begin_mask = 1 : i64, ellipsis_mask = 0 : i64, end_mask = 1 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 2 : i64}> : (tensor<?x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32> loc("slice")
  %cst_5 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<4x500xf32>}> : () -> tensor<4x500xf32>

  // A large splat stays one element.
  // CHECK: = Expand ({{.*}})
  // CHECK: = MatMul (x, {{.*}})
  %7 = "tf.MatMul"(%arg0, %cst_5) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x4xf32>, tensor<4x500xf32>) -> tensor<?x500xf32> loc("splat")
  return %2, %3, %4, %5, %6, %7 : tensor<?x?xf32>, tensor<?x9xf32>, tensor<?x7xf32>, tensor<?x2x4xf32>, tensor<?xf32>, tensor<?x500xf32>
}
