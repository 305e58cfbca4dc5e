// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for slices and gathers.

// CHECK-LABEL: func.func @slice(%arg0: tensor<?x5xf32>) -> tensor<2x3xf32> {
func.func @slice(%arg0: tensor<?x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @slice_to_the_end(%arg0: tensor<?x5xf32>) -> tensor<?x3xf32> {
func.func @slice_to_the_end(%arg0: tensor<?x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice(%arg0: tensor<?x9xf32>) -> tensor<?x3xf32> {
func.func @strided_slice(%arg0: tensor<?x9xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[0, 8]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 1 : i64, end_mask = 1 : i64}> : (tensor<?x9xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice_backwards(%arg0: tensor<9xf32>) -> tensor<4xf32> {
func.func @strided_slice_backwards(%arg0: tensor<9xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<-2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{end_mask = 1 : i64}> : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice_clamps(%arg0: tensor<5xf32>) -> tensor<5xf32> {
func.func @strided_slice_clamps(%arg0: tensor<5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice_shrinks(%arg0: tensor<?x5xf32>) -> tensor<5xf32> {
func.func @strided_slice_shrinks(%arg0: tensor<?x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{shrink_axis_mask = 1 : i64}> : (tensor<?x5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice_with_ellipsis_and_new_axis(%arg0: tensor<?x5xf32>) -> tensor<?x5x1xf32> {
func.func @strided_slice_with_ellipsis_and_new_axis(%arg0: tensor<?x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{ellipsis_mask = 1 : i64, new_axis_mask = 2 : i64}> : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @strided_slice_of_known_sizes(%arg0: tensor<?x3x5xf32>) -> tensor<3x5xf32> {
func.func @strided_slice_of_known_sizes(%arg0: tensor<?x3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3x5xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tf.StridedSlice"(%0, %cst, %cst_0, %cst_1) : (tensor<*xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Fill"(%1, %cst_2) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather(%arg0: tensor<2x6x?xf32>, %arg1: tensor<4x5xi32>) -> tensor<2x4x5x?xf32> {
func.func @gather(%arg0: tensor<2x6x?xf32>, %arg1: tensor<4x5xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.GatherV2"(%arg0, %arg1, %cst) : (tensor<2x6x?xf32>, tensor<4x5xi32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather_with_batch(%arg0: tensor<2x6x3xf32>, %arg1: tensor<2x5xi32>) -> tensor<2x5x3xf32> {
func.func @gather_with_batch(%arg0: tensor<2x6x3xf32>, %arg1: tensor<2x5xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.GatherV2"(%arg0, %arg1, %cst) <{batch_dims = 1 : i64}> : (tensor<2x6x3xf32>, tensor<2x5xi32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather_nd(%arg0: tensor<4x5x6xf32>, %arg1: tensor<?x2xi32>) -> tensor<?x6xf32> {
func.func @gather_nd(%arg0: tensor<4x5x6xf32>, %arg1: tensor<?x2xi32>) -> tensor<*xf32> {
  %0 = "tf.GatherNd"(%arg0, %arg1) : (tensor<4x5x6xf32>, tensor<?x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @where(%arg0: tensor<2x3xf32>) -> tensor<?x2xi64> {
func.func @where(%arg0: tensor<2x3xf32>) -> tensor<*xi64> {
  %0 = "tf.Where"(%arg0) : (tensor<2x3xf32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @unique(%arg0: tensor<6xi32>) -> (tensor<?xi32>, tensor<6xi32>) {
func.func @unique(%arg0: tensor<6xi32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %y, %idx = "tf.Unique"(%arg0) : (tensor<6xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %y, %idx : tensor<*xi32>, tensor<*xi32>
}
