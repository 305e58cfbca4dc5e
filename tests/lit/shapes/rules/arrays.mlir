// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that make, reshape, repeat and pad arrays.

// CHECK-LABEL: func.func @reshape_resolves_minus_one(%arg0: tensor<2x3x4xf32>) -> tensor<4x6xf32> {
func.func @reshape_resolves_minus_one(%arg0: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[4, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_of_unknown_batch(%arg0: tensor<?x3x4xf32>) -> tensor<?x12xf32> {
func.func @reshape_of_unknown_batch(%arg0: tensor<?x3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[-1, 12]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%arg0, %cst) : (tensor<?x3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_takes_rank_from_length_of_shape(%arg0: tensor<?x3xf32>, %arg1: tensor<2xi32>) -> tensor<?x?xf32> {
func.func @reshape_takes_rank_from_length_of_shape(%arg0: tensor<?x3xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
  %0 = "tf.Reshape"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @expand_dims_from_the_end(%arg0: tensor<?x3xf32>) -> tensor<?x1x3xf32> {
func.func @expand_dims_from_the_end(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ExpandDims"(%arg0, %cst) : (tensor<?x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @squeeze_all_ones(%arg0: tensor<1x3x1x2xf32>) -> tensor<3x2xf32> {
func.func @squeeze_all_ones(%arg0: tensor<1x3x1x2xf32>) -> tensor<*xf32> {
  %0 = "tf.Squeeze"(%arg0) : (tensor<1x3x1x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @squeeze_named_unknown_axis(%arg0: tensor<?x3x1xf32>) -> tensor<3x1xf32> {
func.func @squeeze_named_unknown_axis(%arg0: tensor<?x3x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Squeeze"(%arg0) <{squeeze_dims = [0]}> : (tensor<?x3x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @squeeze_cannot_tell_rank(%arg0: tensor<?x3x1xf32>) -> tensor<*xf32> {
func.func @squeeze_cannot_tell_rank(%arg0: tensor<?x3x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Squeeze"(%arg0) : (tensor<?x3x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @transpose(%arg0: tensor<?x3x5xf32>) -> tensor<5x?x3xf32> {
func.func @transpose(%arg0: tensor<?x3x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<?x3x5xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @transpose_by_unknown_order(%arg0: tensor<2x3x5xf32>, %arg1: tensor<3xi32>) -> tensor<?x?x?xf32> {
func.func @transpose_by_unknown_order(%arg0: tensor<2x3x5xf32>, %arg1: tensor<3xi32>) -> tensor<*xf32> {
  %0 = "tf.Transpose"(%arg0, %arg1) : (tensor<2x3x5xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @shape(%arg0: tensor<?x3x5xf32>) -> tensor<3xi32> {
func.func @shape(%arg0: tensor<?x3x5xf32>) -> tensor<*xi32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3x5xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @shape_passes_known_sizes_on(%arg0: tensor<?x3x5xf32>) -> tensor<?x3x5xf32> {
func.func @shape_passes_known_sizes_on(%arg0: tensor<?x3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3x5xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.Fill"(%0, %cst) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @size_is_known(%arg0: tensor<2x3xf32>) -> tensor<6xi32> {
func.func @size_is_known(%arg0: tensor<2x3xf32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Size"(%arg0) : (tensor<2x3xf32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Range"(%cst, %0, %cst_0) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}

// CHECK-LABEL: func.func @rank_is_known(%arg0: tensor<?x?xf32>) -> tensor<2xi32> {
func.func @rank_is_known(%arg0: tensor<?x?xf32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Rank"(%arg0) : (tensor<?x?xf32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Range"(%cst, %0, %cst_0) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}

// CHECK-LABEL: func.func @range_rounds_up() -> tensor<4xi32> {
func.func @range_rounds_up() -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<10> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Range"(%cst, %cst_0, %cst_1) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @range_downwards() -> tensor<3xi32> {
func.func @range_downwards() -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<10> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Range"(%cst, %cst_0, %cst_1) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @lin_space() -> tensor<5xf32> {
func.func @lin_space() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.LinSpace"(%cst, %cst_0, %cst_1) : (tensor<f32>, tensor<f32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @tile(%arg0: tensor<?x3xf32>) -> tensor<?x12xf32> {
func.func @tile(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Tile"(%arg0, %cst) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @broadcast_to(%arg0: tensor<?xf32>) -> tensor<2x3xf32> {
func.func @broadcast_to(%arg0: tensor<?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.BroadcastTo"(%arg0, %cst) : (tensor<?xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @broadcast_args() -> tensor<4x2x3xf32> {
func.func @broadcast_args() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[4, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.BroadcastArgs"(%cst, %cst_0) : (tensor<2xi32>, tensor<3xi32>) -> tensor<*xi32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.Fill"(%0, %cst_1) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @pad(%arg0: tensor<?x3xf32>) -> tensor<?x5xf32> {
func.func @pad(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 1], [0, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.Pad"(%arg0, %cst) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @mirror_pad(%arg0: tensor<4x3xf32>) -> tensor<7x4xf32> {
func.func @mirror_pad(%arg0: tensor<4x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%arg0, %cst) <{mode = "REFLECT"}> : (tensor<4x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @reverse(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @reverse(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.ReverseV2"(%arg0, %cst) : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @one_hot_on_first_axis(%arg0: tensor<?x3xi64>) -> tensor<7x?x3xf32> {
func.func @one_hot_on_first_axis(%arg0: tensor<?x3xi64>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<7> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.OneHot"(%arg0, %cst, %cst_0, %cst_1) <{axis = 0 : i64}> : (tensor<?x3xi64>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @ensure_shape_adds_sizes(%arg0: tensor<?x3xf32>) -> tensor<2x3xf32> {
func.func @ensure_shape_adds_sizes(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.EnsureShape"(%arg0) <{shape = #tf_type.shape<2x?>}> : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
