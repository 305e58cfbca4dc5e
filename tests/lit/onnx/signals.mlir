// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?x10xf32>) -> tensor<?x5xf32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "spectrum"}} {
  %cst = "tf.Const"() <{value = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%arg0, %cst) : (tensor<?x10xf32>, tensor<1xi32>) -> tensor<?x5xcomplex<f32>> loc("spectrum/fft")

  // A signal is cropped to the length, and half of the spectrum is kept.
  // CHECK: = Unsqueeze (x, {{.*}})
  // CHECK: = Slice ({{.*}})
  // CHECK: = DFT <axis: int = 2, inverse: int = 0> ({{.*}})
  // CHECK: = Slice ({{.*}})
  // CHECK: = Gather <axis: int = -1> ({{.*}})
  // CHECK: = Squeeze ({{.*}})
  %1 = "tf.Real"(%0) : (tensor<?x5xcomplex<f32>>) -> tensor<?x5xf32> loc("spectrum")
  return %1 : tensor<?x5xf32>
}
