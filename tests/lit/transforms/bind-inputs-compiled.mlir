// RUN: not tf-opt -p 'tf-bind-inputs{shapes=x=8x4}' %s 2>&1 | FileCheck %s --check-prefix=FIXED
// RUN: tf-opt -p 'tf-bind-inputs{shapes=x=2x4,y=8x4}' %s | FileCheck %s

// The program inside an XlaCallModule takes only the sizes that it was compiled for.
// FIXED:      error: node 'fixed' (XlaCallModule) in function 'compiled': input 0 would be 8x4, but it was compiled for 2x4
// FIXED:      hint: export the model again with this shape, or a symbolic one
// CHECK-LABEL: func.func @main(%arg0: tensor<2x4xf32>, %arg1: tensor<8x4xf32>)
func.func @main(%x: tensor<2x4xf32>, %y: tensor<?x4xf32>) -> (tensor<2x4xf32>, tensor<?x4xf32>)
    attributes {tf.entry_function = {control_outputs = "", inputs = "x,y", outputs = "a,b"}} {
  %a = "tf.PartitionedCall"(%x) <{f = @compiled}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %b = "tf.XlaCallModule"(%y) <{Sout = [#tf_type.shape<?x4>], module = "", version = 9 : i64}> : (tensor<?x4xf32>) -> tensor<?x4xf32> loc("symbolic")
  return %a, %b : tensor<2x4xf32>, tensor<?x4xf32>
}

func.func private @compiled(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.XlaCallModule"(%x) <{Sout = [#tf_type.shape<2x4>], module = "", version = 9 : i64}> : (tensor<2x4xf32>) -> tensor<2x4xf32> loc("fixed")
  return %0 : tensor<2x4xf32>
}
