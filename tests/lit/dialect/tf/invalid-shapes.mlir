// The shapes that TensorFlow's MLIR refuses, op by op.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

func.func @one_shape(%a: tensor<2xf32>) {
  // expected-error @+1 {{result 0 is typed tensor<3x2xf32>, but it is a tensor<2xf32>}}
  %0 = "tf.Abs"(%a) : (tensor<2xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @broadcast(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{shapes [2] and [3] do not broadcast}}
  %0 = "tf.Mul"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @broadcast_result(%a: tensor<4x1xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{the result is typed tensor<4x1xi1>, but its shape is [4, 3]}}
  %0 = "tf.Less"(%a, %b) : (tensor<4x1xf32>, tensor<3xf32>) -> tensor<4x1xi1>
  return
}

// -----

func.func @equal(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{do not broadcast}}
  %0 = "tf.Equal"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
  return
}

// -----

func.func @rank(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{'k' is a tensor<1xi32>, but must have rank 0}}
  %0:2 = "tf.TopKV2"(%a, %b) : (tensor<4xf32>, tensor<1xi32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}

// -----

func.func @least_rank(%a: tensor<4xf32>, %b: tensor<i64>, %c: tensor<i64>) {
  // expected-error @+1 {{rank}}
  %0 = "tf.MatrixBandPart"(%a, %b, %c) : (tensor<4xf32>, tensor<i64>, tensor<i64>) -> tensor<*xf32>
  return
}

// -----

func.func @rank_of_a_result(%a: tensor<4xf32>) {
  // expected-error @+1 {{'output' is a tensor<1xi32>, but must have rank 0}}
  %0 = "tf.Size"(%a) : (tensor<4xf32>) -> tensor<1xi32>
  return
}

// -----

func.func @operands_by_rule(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{shapes [2] and [3] must be equal}}
  %0 = "tf.Pack"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @result_by_rule(%a: tensor<1x8x8x3xf32>, %b: tensor<3x3x3x4xf32>) {
  // expected-error @+1 {{but it is a tensor<1x8x8x4xf32>}}
  %0 = "tf.Conv2D"(%a, %b) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x6x6x4xf32>
  return
}

// -----

func.func @strides(%a: tensor<*xf32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{'strides' must be 4 positive numbers}}
  %0 = "tf.Conv2D"(%a, %b) <{padding = "SAME", strides = [1, 1, 1, 1, 1]}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @explicit_paddings(%a: tensor<*xf32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{explicit_paddings}}
  %0 = "tf.Conv2D"(%a, %b) <{padding = "EXPLICIT", strides = [1, 1, 1, 1]}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>, %c: tensor<i32>) {
  // expected-error @+1 {{can differ in one axis only}}
  %0 = "tf.ConcatV2"(%a, %b, %c) : (tensor<2x3xf32>, tensor<4x5xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat_offset(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{result 1 is typed tensor<3xi32>}}
  %0:2 = "tf.ConcatOffset"(%a, %b, %c) : (tensor<i32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<3xi32>)
  return
}

// -----

func.func @dynamic_stitch(%b: tensor<2x5xf32>) {
  %a = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-error @+1 {{but it is a tensor<2x5xf32>}}
  %0 = "tf.DynamicStitch"(%a, %b) : (tensor<2xi32>, tensor<2x5xf32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @squeeze(%a: tensor<1x2xf32>) {
  // expected-error @+1 {{axis 2 is out of range for rank 2}}
  %0 = "tf.Squeeze"(%a) <{squeeze_dims = [2]}> : (tensor<1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @scan(%a: tensor<2xf32>) {
  %b = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{axis 1 is out of range for rank 1}}
  %0 = "tf.Cumsum"(%a, %b) : (tensor<2xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x3xf32>, %b: tensor<2x1xi32>) {
  %c = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{batch}}
  %0 = "tf.GatherV2"(%a, %b, %c) <{batch_dims = 1}> : (tensor<2x3xf32>, tensor<2x1xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter(%a: tensor<4xf32>, %b: tensor<1x2xi32>, %c: tensor<1xf32>) {
  // expected-error @+1 {{must have at least rank 2}}
  %0 = "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<4xf32>, tensor<1x2xi32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot(%a: tensor<*xi32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @+1 {{axis -2 is less than -1}}
  %0 = "tf.OneHot"(%a, %b, %c, %d) <{axis = -2}> : (tensor<*xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @select(%a: tensor<3xi1>, %b: tensor<2x4xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{must be equal}}
  %0 = "tf.Select"(%a, %b, %c) : (tensor<3xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice(%a: tensor<4xf32>) {
  %b = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{4}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice(%a: tensor<*xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  %d = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{stride}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d) : (tensor<*xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @split_v(%a: tensor<5xf32>) {
  %b = "tf.Const"() <{value = dense<[2, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %c = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{5}}
  %0:2 = "tf.SplitV"(%a, %b, %c) : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @tile(%a: tensor<2xf32>) {
  %b = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{but it is a tensor<6xf32>}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-error @+1 {{but it is a tensor<3x2xf32>}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{cannot reshape [2, 3] to [5]}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @bitcast(%a: tensor<2xf32>) {
  // expected-error @+1 {{but it is a tensor<2x2xi16>}}
  %0 = "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2xi16>
  return
}

// -----

func.func @shape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{but it is a tensor<2xi32>}}
  %0 = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @broadcast_gradient_args() {
  %a = "tf.Const"() <{value = dense<[5, 1, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %b = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{result 1 is typed tensor<1xi32>, but it is a tensor<2xi32>}}
  %0:2 = "tf.BroadcastGradientArgs"(%a, %b) : (tensor<3xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>)
  return
}

// -----

func.func @vec_permute(%a: tensor<7xi32>) {
  // expected-error @+1 {{[7] has no size for each axis of a format}}
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<7xi32>) -> tensor<*xi32>
  return
}

// -----

func.func @batch_matmul(%a: tensor<5x2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{but it is a tensor<5x2x4xf32>}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<5x2x3xf32>, tensor<3x4xf32>) -> tensor<5x2x3xf32>
  return
}

// -----

func.func @cross_entropy(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{must have rank 2}}
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @bias_add_grad(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{must have at least rank 3}}
  %0 = "tf.BiasAddGrad"(%a) <{data_format = "NCHW"}> : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @batch_to_space(%a: tensor<4x3x3x1xf32>, %b: tensor<2x2xi32>) {
  // expected-error @+1 {{axis 1 has at most size 6}}
  %0 = "tf.BatchToSpace"(%a, %b) <{block_size = 2}> : (tensor<4x3x3x1xf32>, tensor<2x2xi32>) -> tensor<1x7x6x1xf32>
  return
}

// -----

func.func @space_to_batch(%a: tensor<1x5xf32>) {
  %b = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tf.Const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // expected-error @+1 {{multiple of 2}}
  %0 = "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<1x5xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @fake_quant_bits(%a: tensor<*xf32>, %b: tensor<f32>, %c: tensor<f32>) {
  // expected-error @+1 {{'num_bits' is 1, but must be from 2 to 16}}
  %0 = "tf.FakeQuantWithMinMaxVars"(%a, %b, %c) <{num_bits = 1}> : (tensor<*xf32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @fake_quant_range(%a: tensor<*xf32>) {
  // expected-error @+1 {{'min' must be less than 'max'}}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%a) <{max = -7.0 : f32}> : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @list_of_nothing(%a: tensor<i32>, %b: tensor<i32>) {
  // expected-error @+1 {{the result's type must say what the list holds}}
  %0 = "tf.TensorListReserve"(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant>
  return
}

// -----

func.func @variable_shape(%a: tensor<!tf_type.resource<tensor<2x3xf32>>>) {
  // expected-error @+1 {{but it is a tensor<2xi32>}}
  %0 = "tf.VariableShape"(%a) : (tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<1xi32>
  return
}
