module attributes {tf_saved_model.semantics} {
  func.func @serving_default() -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serving_default"]} {
    %x = "tf.Const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32> loc("x")
    %0 = "tf.Square"(%x) : (tensor<f32>) -> tensor<f32> loc("net/first/inner/Square")
    %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32> loc("net/first/Neg")
    %2 = "tf.Abs"(%1) : (tensor<f32>) -> tensor<f32> loc("net/second/Abs")
    %3 = "tf.Sign"(%1) : (tensor<f32>) -> tensor<f32> loc("net/second/Sign")
    %4 = "tf.Mul"(%2, %3) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("net/last/last")
    %5 = "tf.Relu"(%4) : (tensor<f32>) -> tensor<f32> loc("net/last/Relu")
    return %5 : tensor<f32>
  }
}
