func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> attributes {tf.entry_function = {inputs = "x", outputs = "sums"}} {
  %scalar = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
  %length = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %first = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %list = "tf.TensorListReserve"(%scalar, %length) : (tensor<0xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<f32>>>
  %0:4 = "tf.While"(%first, %zero, %list, %x) <{cond = @goes_on, body = @step, is_stateless = true}> : (tensor<i32>, tensor<f32>, tensor<!tf_type.variant<tensor<f32>>>, tensor<3xf32>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.variant<tensor<f32>>>, tensor<3xf32>) loc("loop")
  %1 = "tf.TensorListStack"(%0#2, %scalar) : (tensor<!tf_type.variant<tensor<f32>>>, tensor<0xi32>) -> tensor<3xf32> loc("sums")
  return %1 : tensor<3xf32>
}
func.func private @goes_on(%i: tensor<i32>, %sum: tensor<f32>, %list: tensor<!tf_type.variant<tensor<f32>>>, %x: tensor<3xf32>) -> tensor<i1> {
  %length = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Less"(%i, %length) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @step(%i: tensor<i32>, %sum: tensor<f32>, %list: tensor<!tf_type.variant<tensor<f32>>>, %x: tensor<3xf32>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.variant<tensor<f32>>>, tensor<3xf32>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %item = "tf.Gather"(%x, %i) : (tensor<3xf32>, tensor<i32>) -> tensor<f32>
  %0 = "tf.AddV2"(%sum, %item) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.TensorListSetItem"(%list, %i, %0) : (tensor<!tf_type.variant<tensor<f32>>>, tensor<i32>, tensor<f32>) -> tensor<!tf_type.variant<tensor<f32>>>
  %2 = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %2, %0, %1, %x : tensor<i32>, tensor<f32>, tensor<!tf_type.variant<tensor<f32>>>, tensor<3xf32>
}
