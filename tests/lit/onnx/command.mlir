// RUN: tf-translate -to-onnx %s -onnx-opset=21 -o %t.onnxtxt 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: warning: node 'check' (Assert): the converted model leaves out 1 run-time check, like this

// RUN: FileCheck %s --input-file=%t.onnxtxt
// CHECK: opset_import: ["" : 21]
// CHECK: main (float[x_0,3] x, bool ok) => (float[?,3] y)
// CHECK: [wave] "wave:0" = Sin (x)

// A user's rule wins, and -verify-values finds the node at which it goes wrong.
// RUN: rm -f %t.onnx
// RUN: not tf-translate -to-onnx %s --load %S/Inputs/wrong_rule.py -verify-values -o %t.onnx 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not test -e %t.onnx
// WRONG: error: node 'wave' (Sin): ONNX Runtime gives another output 'y': 6 of 6 values differ
// WRONG: this is the first node that differs

// RUN: not tf-translate -to-onnx %s -onnx-opset=17 2>&1 | FileCheck %s --check-prefix=OPSET
// OPSET: -onnx-opset: the opset must be from 18 to 24, not 17

func.func @main(%x: tensor<?x3xf32>, %ok: tensor<i1>) -> tensor<?x3xf32>
    attributes {tf.entry_function = {inputs = "x,ok", outputs = "y"}} {
  "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<?x3xf32>) -> () loc("check")
  %0 = "tf.Sin"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("wave")
  %1 = "tf.Exp"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("y")
  return %1 : tensor<?x3xf32>
}
