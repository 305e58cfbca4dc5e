// -weights writes a SavedModel's variables, a checkpoint's tensors, and the large constants of IR or a graph.

// RUN: rm -rf %t && mkdir -p %t
// RUN: tf-translate -weights %examples/saved_model -o %t/model.npz
// RUN: %python %S/../../checkpoint_writer.py %t/ckpt dense/bias=[1,2]
// RUN: tf-translate -weights %t/ckpt -o %t/ckpt.npz
// RUN: tf-translate -weights %s -o %t/ir.safetensors
// RUN: tf-translate -to-graphdef %s | tf-translate -weights -o %t/graph.npz
// RUN: cd %t && %python %S/Inputs/show_weights.py model.npz ckpt.npz ir.safetensors graph.npz | FileCheck %s --match-full-lines

// CHECK:      model.npz bias float32 [0.25, -0.25]
// CHECK-NEXT: model.npz kernel float32 {{.*}}
// CHECK-NEXT: model.npz seen int32 0
// CHECK-NEXT: ckpt.npz dense/bias float32 [1.0, 2.0]
// CHECK-NEXT: ir.safetensors splat F32 [2] 0000803f0000803f
// CHECK-NEXT: ir.safetensors narrow BF16 [2] 803f0040
// CHECK-NEXT: graph.npz narrow float32 [1.0, 2.0]
// CHECK-NEXT: graph.npz splat float32 [1.0, 1.0]
// CHECK-NOT:  {{.+}}

// RUN: not tf-translate -weights %examples/conditional.pbtxt -o %t/none.npz 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: conditional.pbtxt: error: the model has no weights

func.func @main() -> (tensor<2xbf16>, tensor<2xf32>, tensor<f32>, tensor<2xi32>) {
  %narrow = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xbf16>}> : () -> tensor<2xbf16> loc("narrow")
  %splat = "tf.Const"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("splat")
  %epsilon = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32> loc("epsilon")
  %axes = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32> loc("axes")
  return %narrow, %splat, %epsilon, %axes : tensor<2xbf16>, tensor<2xf32>, tensor<f32>, tensor<2xi32>
}
