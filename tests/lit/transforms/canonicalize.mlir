// RUN: tf-opt -p tf-canonicalize -verify-values %s -split-input-file | FileCheck %s

// CHECK-LABEL: func.func @identity(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @identity(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @identity_n(
// CHECK-NEXT: return %arg1, %arg0 : tensor<i32>, tensor<2xf32>
func.func @identity_n(%x: tensor<2xf32>, %y: tensor<i32>) -> (tensor<i32>, tensor<2xf32>) {
  %a, %b = "tf.IdentityN"(%x, %y) : (tensor<2xf32>, tensor<i32>) -> (tensor<2xf32>, tensor<i32>)
  return %b, %a : tensor<i32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @identity_that_forgets_the_shape(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @identity_that_forgets_the_shape(%x: tensor<2xf32>) -> tensor<*xf32> {
  %y = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %z = "tf.Tanh"(%y) : (tensor<*xf32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}

// CHECK-LABEL: func.func @identity_that_knows_the_shape(
// CHECK-NEXT: %0 = "tf.Identity"(%arg0) : (tensor<*xf32>) -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.Tanh"(%0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %1 : tensor<2xf32>
func.func @identity_that_knows_the_shape(%x: tensor<*xf32>) -> tensor<2xf32> {
  %y = "tf.Identity"(%x) : (tensor<*xf32>) -> tensor<2xf32>
  %z = "tf.Tanh"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// The function's type promises the vaguer shape.
// CHECK-LABEL: func.func @returned_identity_of_another_type(
// CHECK-NEXT: %0 = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @returned_identity_of_another_type(%x: tensor<2xf32>) -> tensor<*xf32> {
  %y = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @identity_on_another_device(
// CHECK-NEXT: %0 = "tf.Identity"(%arg0) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @identity_on_another_device(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Identity"(%x) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @identity_on_the_same_device(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @identity_on_the_same_device(%x: tensor<2xf32>) -> tensor<2xf32> {
  %t = "tf.Tanh"(%x) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Identity"(%t) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @identity_that_snapshots_a_ref(
// CHECK-NEXT: %0 = "tf.Identity"(%arg0) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @identity_that_snapshots_a_ref(%x: tensor<2x!tf_type.f32ref>) -> tensor<2xf32> {
  %y = "tf.Identity"(%x) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @identity_n_with_a_custom_gradient(
// CHECK-NEXT: %0 = "tf.IdentityN"(%arg0) {_gradient_op_type = "CustomGradient-1"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @identity_n_with_a_custom_gradient(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.IdentityN"(%x) {_gradient_op_type = "CustomGradient-1"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @idle_no_op(
// CHECK-NEXT: return
func.func @idle_no_op() {
  "tf.NoOp"() : () -> ()
  return
}

// CHECK-LABEL: func.func @no_op_that_is_a_target(
// CHECK-NEXT: "tf.NoOp"() : () -> () loc("init")
// CHECK-NEXT: return
func.func @no_op_that_is_a_target()
    attributes {tf.entry_function = {control_outputs = "init", inputs = "", outputs = ""}} {
  "tf.NoOp"() : () -> () loc("init")
  return
}

// CHECK-LABEL: func.func @cast_to_the_same_dtype(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @cast_to_the_same_dtype(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @casts_that_lose_bits(
// CHECK-NEXT: %0 = "tf.Cast"(%arg0) : (tensor<2xf32>) -> tensor<2xf16>
// CHECK-NEXT: %1 = "tf.Cast"(%0) : (tensor<2xf16>) -> tensor<2xf32>
// CHECK-NEXT: return %1 : tensor<2xf32>
func.func @casts_that_lose_bits(%x: tensor<2xf32>) -> tensor<2xf32> {
  %h = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<2xf16>
  %y = "tf.Cast"(%h) : (tensor<2xf16>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @bitcast_to_the_same_dtype(
// CHECK-NEXT: return %arg0 : tensor<2xi32>
func.func @bitcast_to_the_same_dtype(%x: tensor<2xi32>) -> tensor<2xi32> {
  %y = "tf.Bitcast"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @bitcast_to_another_dtype(
// CHECK-NEXT: %0 = "tf.Bitcast"(%arg0) : (tensor<2xi32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @bitcast_to_another_dtype(%x: tensor<2xi32>) -> tensor<2xf32> {
  %y = "tf.Bitcast"(%x) : (tensor<2xi32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @ensure_shape_that_is_known(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @ensure_shape_that_is_known(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = "tf.EnsureShape"(%x) <{shape = #tf_type.shape<?x3>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @ensure_shape_that_may_fail(
// CHECK-NEXT: %0 = "tf.EnsureShape"(%arg0) <{shape = #tf_type.shape<?x3>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
// CHECK-NEXT: return %0 : tensor<?x?xf32>
func.func @ensure_shape_that_may_fail(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = "tf.EnsureShape"(%x) <{shape = #tf_type.shape<?x3>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @broadcast_to_the_same_shape(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @broadcast_to_the_same_shape(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %shape = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.BroadcastTo"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @broadcast_to_a_larger_shape(
// CHECK: %0 = "tf.BroadcastTo"(%arg0, %cst) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %0 : tensor<2x3xf32>
func.func @broadcast_to_a_larger_shape(%x: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %shape = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.BroadcastTo"(%x, %shape) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @broadcast_of_an_unknown_size(
// CHECK: %0 = "tf.BroadcastTo"(%arg0, %cst) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %0 : tensor<2x3xf32>
func.func @broadcast_of_an_unknown_size(%x: tensor<?x3xf32>) -> tensor<2x3xf32> {
  %shape = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.BroadcastTo"(%x, %shape) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @squeeze_without_ones(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @squeeze_without_ones(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = "tf.Squeeze"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @squeeze_of_a_size_that_may_be_one(
// CHECK-NEXT: %0 = "tf.Squeeze"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @squeeze_of_a_size_that_may_be_one(%x: tensor<?x3xf32>) -> tensor<*xf32> {
  %y = "tf.Squeeze"(%x) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @squeeze_of_a_one(
// CHECK-NEXT: %0 = "tf.Squeeze"(%arg0) : (tensor<1x3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @squeeze_of_a_one(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  %y = "tf.Squeeze"(%x) : (tensor<1x3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// CHECK-LABEL: func.func @tile_once(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @tile_once(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %multiples = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Tile"(%x, %multiples) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @tile_twice(
// CHECK: %0 = "tf.Tile"(%arg0, %cst) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %0 : tensor<?x3xf32>
func.func @tile_twice(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %multiples = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Tile"(%x, %multiples) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// It fails unless the rank is 2.
// CHECK-LABEL: func.func @tile_of_unknown_rank(
// CHECK: %0 = "tf.Tile"(%arg0, %cst) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @tile_of_unknown_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %multiples = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Tile"(%x, %multiples) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @pad_nothing(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @pad_nothing(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %y = "tf.Pad"(%x, %paddings) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @pad_v2_nothing(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @pad_v2_nothing(%x: tensor<?x3xf32>, %fill: tensor<f32>) -> tensor<?x3xf32> {
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %y = "tf.PadV2"(%x, %paddings, %fill) : (tensor<?x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @mirror_pad_nothing(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @mirror_pad_nothing(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %y = "tf.MirrorPad"(%x, %paddings) <{mode = "REFLECT"}> : (tensor<?x3xf32>, tensor<2x2xi64>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @pad_one_side(
// CHECK: %0 = "tf.Pad"(%arg0, %cst) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %0 : tensor<?x3xf32>
func.func @pad_one_side(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %paddings = "tf.Const"() <{value = dense<[[0, 1], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %y = "tf.Pad"(%x, %paddings) : (tensor<?x3xf32>, tensor<2x2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @pad_of_unknown_rank(
// CHECK: %0 = "tf.Pad"(%arg0, %cst) : (tensor<*xf32>, tensor<2x2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @pad_of_unknown_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %paddings = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %y = "tf.Pad"(%x, %paddings) : (tensor<*xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @slice_all(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @slice_all(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %begin = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %size = "tf.Const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Slice"(%x, %begin, %size) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @slice_from_an_offset(
// CHECK: %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
// CHECK-NEXT: return %0 : tensor<?x3xf32>
func.func @slice_from_an_offset(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %begin = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %size = "tf.Const"() <{value = dense<-1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Slice"(%x, %begin, %size) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @slice_of_an_unknown_size(
// CHECK: %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %0 : tensor<2x3xf32>
func.func @slice_of_an_unknown_size(%x: tensor<?x3xf32>) -> tensor<2x3xf32> {
  %begin = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %size = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Slice"(%x, %begin, %size) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @add_n_of_one_term(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @add_n_of_one_term(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.AddN"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @add_n_of_two_terms(
// CHECK-NEXT: %0 = "tf.AddN"(%arg0, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @add_n_of_two_terms(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.AddN"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @split_into_one_part(
// CHECK-NEXT: return %arg0 : tensor<2x4xf32>
func.func @split_into_one_part(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %axis = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @split_into_two_parts(
// CHECK: %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
// CHECK-NEXT: return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xf32>
func.func @split_into_two_parts(%x: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %axis = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %a, %b = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %a, %b : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @split_on_an_unknown_axis(
// CHECK-NEXT: %0 = "tf.Split"(%arg1, %arg0) : (tensor<i32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @split_on_an_unknown_axis(%x: tensor<2x4xf32>, %axis: tensor<i32>) -> tensor<2x4xf32> {
  %y = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @reshape_to_the_same_shape(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @reshape_to_the_same_shape(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %shape = "tf.Const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Reshape"(%x, %shape) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @reshape_to_another_shape(
// CHECK: %0 = "tf.Reshape"(%arg0, %cst) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT: return %0 : tensor<3x2xf32>
func.func @reshape_to_another_shape(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %shape = "tf.Const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// Beside a 0, TensorFlow cannot tell what -1 stands for.
// CHECK-LABEL: func.func @reshape_of_an_empty_tensor(
// CHECK: %0 = "tf.Reshape"(%arg0, %cst) : (tensor<?x0xf32>, tensor<2xi32>) -> tensor<?x0xf32>
// CHECK-NEXT: return %0 : tensor<?x0xf32>
func.func @reshape_of_an_empty_tensor(%x: tensor<?x0xf32>) -> tensor<?x0xf32> {
  %shape = "tf.Const"() <{value = dense<[-1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Reshape"(%x, %shape) : (tensor<?x0xf32>, tensor<2xi32>) -> tensor<?x0xf32>
  return %y : tensor<?x0xf32>
}

// CHECK-LABEL: func.func @reshape_of_reshape(
// CHECK-NEXT: %0 = "tf.Reshape"(%arg0, %arg2) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @reshape_of_reshape(%x: tensor<*xf32>, %first: tensor<1xi32>, %second: tensor<2xi32>) -> tensor<*xf32> {
  %flat = "tf.Reshape"(%x, %first) : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32> loc("flat")
  %y = "tf.Reshape"(%flat, %second) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32> loc("y")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_of_expand_dims(
// CHECK-NEXT: %0 = "tf.Reshape"(%arg0, %arg2) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @reshape_of_expand_dims(%x: tensor<*xf32>, %axis: tensor<i32>, %shape: tensor<2xi32>) -> tensor<*xf32> {
  %wide = "tf.ExpandDims"(%x, %axis) : (tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  %y = "tf.Reshape"(%wide, %shape) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_of_squeeze(
// CHECK-NEXT: %0 = "tf.Reshape"(%arg0, %arg1) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %0 : tensor<*xf32>
func.func @reshape_of_squeeze(%x: tensor<*xf32>, %shape: tensor<2xi32>) -> tensor<*xf32> {
  %narrow = "tf.Squeeze"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %y = "tf.Reshape"(%narrow, %shape) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_of_a_reshape_with_another_user(
// CHECK-NEXT: %0 = "tf.Reshape"(%arg0, %arg1) : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Reshape"(%arg0, %arg2) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %0, %1 : tensor<*xf32>, tensor<*xf32>
func.func @reshape_of_a_reshape_with_another_user(%x: tensor<*xf32>, %first: tensor<1xi32>, %second: tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %flat = "tf.Reshape"(%x, %first) : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32>
  %y = "tf.Reshape"(%flat, %second) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %flat, %y : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape_of_a_reshape_on_another_device(
// CHECK-NEXT: %0 = "tf.Reshape"(%arg0, %arg1) {device = "/GPU:0"} : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Reshape"(%0, %arg2) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @reshape_of_a_reshape_on_another_device(%x: tensor<*xf32>, %first: tensor<1xi32>, %second: tensor<2xi32>) -> tensor<*xf32> {
  %flat = "tf.Reshape"(%x, %first) {device = "/GPU:0"} : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32>
  %y = "tf.Reshape"(%flat, %second) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @transpose_that_moves_nothing(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @transpose_that_moves_nothing(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %perm = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Transpose"(%x, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @transposes_that_cancel(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @transposes_that_cancel(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%x, %perm) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<3x?xf32>
  %y = "tf.Transpose"(%t, %perm) : (tensor<3x?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @transposes_that_join(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 1, 0]> : tensor<3xi64>}> : () -> tensor<3xi64> loc("y/perm")
// CHECK-NEXT: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x2xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4x3x2xf32>
func.func @transposes_that_join(%x: tensor<2x3x4xf32>) -> tensor<4x3x2xf32> {
  %roll = "tf.Const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32> loc("roll")
  %swap = "tf.Const"() <{value = dense<[1, 0, 2]> : tensor<3xi64>}> : () -> tensor<3xi64> loc("swap")
  %t = "tf.Transpose"(%x, %roll) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32> loc("t")
  %y = "tf.Transpose"(%t, %swap) : (tensor<3x4x2xf32>, tensor<3xi64>) -> tensor<4x3x2xf32> loc("y")
  return %y : tensor<4x3x2xf32>
}

// CHECK-LABEL: func.func @transpose_alone(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT: return %0 : tensor<3x2xf32>
func.func @transpose_alone(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Transpose"(%x, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @transpose_after_an_unknown_order(
// CHECK: %0 = "tf.Transpose"(%arg0, %arg1) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: %1 = "tf.Transpose"(%0, %cst) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @transpose_after_an_unknown_order(%x: tensor<*xf32>, %unknown: tensor<2xi32>) -> tensor<*xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%x, %unknown) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  %y = "tf.Transpose"(%t, %perm) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @neg_twice(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @neg_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @logical_not_twice(
// CHECK-NEXT: return %arg0 : tensor<2xi1>
func.func @logical_not_twice(%x: tensor<2xi1>) -> tensor<2xi1> {
  %a = "tf.LogicalNot"(%x) : (tensor<2xi1>) -> tensor<2xi1>
  %y = "tf.LogicalNot"(%a) : (tensor<2xi1>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

// CHECK-LABEL: func.func @invert_twice(
// CHECK-NEXT: return %arg0 : tensor<2xi32>
func.func @invert_twice(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = "tf.Invert"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %y = "tf.Invert"(%a) : (tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @conj_twice(
// CHECK-NEXT: return %arg0 : tensor<2xcomplex<f32>>
func.func @conj_twice(%x: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %a = "tf.Conj"(%x) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %y = "tf.Conj"(%a) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %y : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: func.func @neg_of_invert(
// CHECK-NEXT: %0 = "tf.Invert"(%arg0) : (tensor<2xi32>) -> tensor<2xi32>
// CHECK-NEXT: %1 = "tf.Neg"(%0) : (tensor<2xi32>) -> tensor<2xi32>
// CHECK-NEXT: return %1 : tensor<2xi32>
func.func @neg_of_invert(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = "tf.Invert"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %y = "tf.Neg"(%a) : (tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @relu_twice(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<2xf32>) -> tensor<2xf32> loc("first")
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @relu_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %first = "tf.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("first")
  %second = "tf.Relu"(%first) : (tensor<2xf32>) -> tensor<2xf32> loc("second")
  return %second : tensor<2xf32>
}

// CHECK-LABEL: func.func @relu6_twice(
// CHECK-NEXT: %0 = "tf.Relu6"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @relu6_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Relu6"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Relu6"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @floor_twice(
// CHECK-NEXT: %0 = "tf.Floor"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @floor_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Floor"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Floor"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @ceil_twice(
// CHECK-NEXT: %0 = "tf.Ceil"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @ceil_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Ceil"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Ceil"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @relu6_of_relu(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.Relu6"(%0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %1 : tensor<2xf32>
func.func @relu6_of_relu(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Relu6"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @times_one(
// CHECK-NEXT: return %arg0 : tensor<*xf32>
func.func @times_one(%x: tensor<*xf32>) -> tensor<*xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Mul"(%x, %one) : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @ones_times(
// CHECK-NEXT: return %arg0 : tensor<?x3xf32>
func.func @ones_times(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %ones = "tf.Const"() <{value = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %y = "tf.Mul"(%ones, %x) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @times_one_behind_an_identity(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @times_one_behind_an_identity(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %read = "tf.Identity"(%one) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  %y = "tf.Mul"(%x, %read) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @times_ones_that_may_broadcast(
// CHECK: %0 = "tf.Mul"(%arg0, %cst) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %0 : tensor<3xf32>
func.func @times_ones_that_may_broadcast(%x: tensor<?xf32>) -> tensor<3xf32> {
  %ones = "tf.Const"() <{value = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %y = "tf.Mul"(%x, %ones) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// (inf + 0j) * (1 + 0j) has a NaN in it.
// CHECK-LABEL: func.func @times_complex_one(
// CHECK: %0 = "tf.Mul"(%arg0, %cst) : (tensor<2xcomplex<f32>>, tensor<complex<f32>>) -> tensor<2xcomplex<f32>>
// CHECK-NEXT: return %0 : tensor<2xcomplex<f32>>
func.func @times_complex_one(%x: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %one = "tf.Const"() <{value = dense<(1.0,0.0)> : tensor<complex<f32>>}> : () -> tensor<complex<f32>>
  %y = "tf.Mul"(%x, %one) : (tensor<2xcomplex<f32>>, tensor<complex<f32>>) -> tensor<2xcomplex<f32>>
  return %y : tensor<2xcomplex<f32>>
}

// CHECK-LABEL: func.func @divided_by_one(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @divided_by_one(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.RealDiv"(%x, %one) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @one_divided_by(
// CHECK: %0 = "tf.RealDiv"(%cst, %arg0) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @one_divided_by(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.RealDiv"(%one, %x) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @integer_plus_zero(
// CHECK-NEXT: return %arg0 : tensor<2xi32>
func.func @integer_plus_zero(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.AddV2"(%zero, %x) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// -0.0 + 0.0 is 0.0.
// CHECK-LABEL: func.func @float_plus_zero(
// CHECK: %0 = "tf.AddV2"(%arg0, %cst) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @float_plus_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.AddV2"(%x, %zero) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @float_plus_negative_zero(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @float_plus_negative_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tf.Const"() <{value = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Add"(%x, %zero) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @float_minus_zero(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @float_minus_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Sub"(%x, %zero) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @float_minus_negative_zero(
// CHECK: %0 = "tf.Sub"(%arg0, %cst) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @float_minus_negative_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tf.Const"() <{value = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Sub"(%x, %zero) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @zero_minus(
// CHECK: %0 = "tf.Sub"(%cst, %arg0) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
// CHECK-NEXT: return %0 : tensor<2xi32>
func.func @zero_minus(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Sub"(%zero, %x) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @and_true(
// CHECK-NEXT: return %arg0 : tensor<2xi1>
func.func @and_true(%x: tensor<2xi1>) -> tensor<2xi1> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.LogicalAnd"(%x, %yes) : (tensor<2xi1>, tensor<i1>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

// CHECK-LABEL: func.func @or_false(
// CHECK-NEXT: return %arg0 : tensor<2xi1>
func.func @or_false(%x: tensor<2xi1>) -> tensor<2xi1> {
  %no = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.LogicalOr"(%no, %x) : (tensor<i1>, tensor<2xi1>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

// CHECK-LABEL: func.func @or_true(
// CHECK: %0 = "tf.LogicalOr"(%arg0, %cst) : (tensor<2xi1>, tensor<i1>) -> tensor<2xi1>
// CHECK-NEXT: return %0 : tensor<2xi1>
func.func @or_true(%x: tensor<2xi1>) -> tensor<2xi1> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.LogicalOr"(%x, %yes) : (tensor<2xi1>, tensor<i1>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

// CHECK-LABEL: func.func @select_true(
// CHECK-NEXT: return %arg0 : tensor<2xf32>
func.func @select_true(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %z = "tf.Select"(%yes, %x, %y) : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// CHECK-LABEL: func.func @select_v2_false(
// CHECK-NEXT: return %arg1 : tensor<?x2xf32>
func.func @select_v2_false(%x: tensor<f32>, %y: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %no = "tf.Const"() <{value = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %z = "tf.SelectV2"(%no, %x, %y) : (tensor<2xi1>, tensor<f32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %z : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @select_v2_that_broadcasts_the_choice(
// CHECK: %0 = "tf.SelectV2"(%cst, %arg0, %arg1) : (tensor<i1>, tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @select_v2_that_broadcasts_the_choice(%x: tensor<f32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %z = "tf.SelectV2"(%yes, %x, %y) : (tensor<i1>, tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// CHECK-LABEL: func.func @select_of_sizes_that_may_differ(
// CHECK: %0 = "tf.Select"(%cst, %arg0, %arg1) : (tensor<i1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @select_of_sizes_that_may_differ(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %z = "tf.Select"(%yes, %x, %y) : (tensor<i1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: func.func @select_of_each(
// CHECK: %0 = "tf.Select"(%cst, %arg0, %arg1) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @select_of_each(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %mask = "tf.Const"() <{value = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %z = "tf.Select"(%mask, %x, %y) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// InplaceAdd writes into the product, which must not be the argument itself.
// CHECK-LABEL: func.func @copy_that_is_overwritten(
// CHECK: %0 = "tf.Mul"(%arg0, %cst) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
// CHECK-NEXT: %1 = "tf.InplaceAdd"(%0, %arg1, %arg0) : (tensor<1xf32>, tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT: return %1 : tensor<1xf32>
func.func @copy_that_is_overwritten(%x: tensor<1xf32>, %i: tensor<1xi32>) -> tensor<1xf32> {
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %copy = "tf.Mul"(%x, %one) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
  %y = "tf.InplaceAdd"(%copy, %i, %x) : (tensor<1xf32>, tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// The Cast goes first, and then the Transposes meet.
// CHECK-LABEL: func.func @one_rewrite_enables_another(
// CHECK-NEXT: return %arg0 : tensor<2x3xf32>
func.func @one_rewrite_enables_another(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%x, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %same = "tf.Cast"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "tf.Transpose"(%same, %perm) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// The Identity shares the variable's buffer, so only the product keeps the old value.
// CHECK-LABEL: func.func @copy_of_a_ref_variable(
// CHECK-NEXT: %0 = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
// CHECK: %1 = "tf.Identity"(%0) : (tensor<!tf_type.f32ref>) -> tensor<f32>
// CHECK-NEXT: %2 = "tf.Mul"(%1, %cst) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %3 = "tf.Assign"(%0, %cst) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
// CHECK-NEXT: return %2 : tensor<f32>
func.func @copy_of_a_ref_variable() -> tensor<f32> {
  %v = "tf.VariableV2"() <{shape = #tf_type.shape<>}> : () -> tensor<!tf_type.f32ref>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %read = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  %old = "tf.Mul"(%read, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %new = "tf.Assign"(%v, %one) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  return %old : tensor<f32>
}
