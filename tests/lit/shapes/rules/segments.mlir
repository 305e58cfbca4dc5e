// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for segments, scatters and counts.

// CHECK-LABEL: func.func @segment_sum(%arg0: tensor<4x3xf32>, %arg1: tensor<4xi32>) -> tensor<?x3xf32> {
func.func @segment_sum(%arg0: tensor<4x3xf32>, %arg1: tensor<4xi32>) -> tensor<*xf32> {
  %0 = "tf.SegmentSum"(%arg0, %arg1) : (tensor<4x3xf32>, tensor<4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unsorted_segment_sum(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x2xi32>) -> tensor<5x3xf32> {
func.func @unsorted_segment_sum(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%arg0, %arg1, %cst) : (tensor<?x2x3xf32>, tensor<?x2xi32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @sparse_segment_mean(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>) -> tensor<5x3xf32> {
func.func @sparse_segment_mean(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.SparseSegmentMeanWithNumSegments"(%arg0, %arg1, %arg2, %cst) : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @scatter_nd(%arg0: tensor<?x1xi32>, %arg1: tensor<?x3xf32>) -> tensor<4x3xf32> {
func.func @scatter_nd(%arg0: tensor<?x1xi32>, %arg1: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[4, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ScatterNd"(%arg0, %arg1, %cst) : (tensor<?x1xi32>, tensor<?x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @tensor_scatter(%arg0: tensor<4x?xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2x?xf32>) -> tensor<4x?xf32> {
func.func @tensor_scatter(%arg0: tensor<4x?xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.TensorScatterAdd"(%arg0, %arg1, %arg2) : (tensor<4x?xf32>, tensor<2x1xi32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @bincount(%arg0: tensor<?xi32>, %arg1: tensor<0xf32>) -> tensor<5xf32> {
func.func @bincount(%arg0: tensor<?xi32>, %arg1: tensor<0xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Bincount"(%arg0, %cst, %arg1) : (tensor<?xi32>, tensor<i32>, tensor<0xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @histogram(%arg0: tensor<?xf32>) -> tensor<5xi32> {
func.func @histogram(%arg0: tensor<?xf32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<[0.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_0 = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.HistogramFixedWidth"(%arg0, %cst, %cst_0) {T = f32, dtype = i32} : (tensor<?xf32>, tensor<2xf32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
