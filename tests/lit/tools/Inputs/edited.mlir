// diff.mlir after some edits. The order of the constants and the name of the function are none.
!t = tensor<1x3xf32>

func.func @main(%x: !t) -> !t attributes {tf.entry_function = {inputs = "x:0", outputs = "scores"}} {
  %shift = "tf.Const"() {value = dense<1.25> : tensor<f32>} : () -> tensor<f32> loc("shift")
  %w = "tf.Const"() {value = dense<[1.5, 2.0, 2.75]> : tensor<3xf32>} : () -> tensor<3xf32> loc("w")
  %0 = "tf.Mul"(%x, %w) : (!t, tensor<3xf32>) -> !t loc("mul_1")
  %1 = "tf.Sub"(%0, %shift) : (!t, tensor<f32>) -> !t loc("sum")
  %3 = "tf.LeakyRelu"(%1) {alpha = 0.5 : f32, device = "/gpu:0"} : (!t) -> !t loc("leaky")
  %4 = "tf.PartitionedCall"(%3) {f = @activate_7} : (!t) -> !t loc("call")
  return %4 : !t
}

func.func private @activate_7(%x: !t) -> !t {
  %0 = "tf.Abs"(%x) : (!t) -> !t loc("abs")
  %1 = "tf.Tanh"(%0) : (!t) -> !t loc("tanh")
  return %1 : !t
}
