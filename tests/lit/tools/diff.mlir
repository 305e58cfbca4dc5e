// RUN: tf-translate -diff %s %s | FileCheck %s --match-full-lines --check-prefix=SAME
// RUN: not tf-translate -diff %s %S/Inputs/edited.mlir | FileCheck %s --match-full-lines
// RUN: not tf-translate -diff %s - -json < %S/Inputs/edited.mlir | FileCheck %s --check-prefix=JSON

// The format does not matter, nor whether inputs and outputs are declared.
// RUN: tf-translate -to-graphdef %s -o %t.pb
// RUN: tf-translate -diff %t.pb %s | FileCheck %s --match-full-lines --check-prefix=SAME
// RUN: tf-translate -to-ir %examples/saved_model | tf-translate -diff %examples/saved_model - \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=SAME
// RUN: tf-translate -freeze %examples/saved_model -o %t.frozen.pb
// RUN: tf-translate -diff %examples/saved_model %t.frozen.pb | FileCheck %s --match-full-lines --check-prefix=SAME
// SAME: The models are the same: {{[0-9]+}} nodes.

// RUN: tf-opt %s -mlir-elide-elementsattrs-if-larger=2 | not tf-translate -diff %s - 2>&1 | FileCheck %s --check-prefix=ELIDED
// ELIDED: error: node 'w' (Const): its values were elided when the IR was printed, so cannot be compared

// CHECK:      ~ x (argument): type: tensor<?x3xf32> -> tensor<1x3xf32>
// CHECK-NEXT: ~ w (Const): value: 2 of 3 elements differ, by at most 0.5
// CHECK-NEXT: ~ shift (Const): value: 1.0 -> 1.25, a difference of 0.25
// CHECK-NEXT: ~ sum (AddV2): op: AddV2 -> Sub
// CHECK-NEXT: - gone (Neg)
// CHECK-NEXT: ~ leaky (LeakyRelu): input 0: gone -> sum
// CHECK-NEXT: ~ leaky (LeakyRelu): attribute 'alpha': 0.2 -> 0.5
// CHECK-NEXT: ~ leaky (LeakyRelu): attribute 'device': "" -> "/gpu:0"
// CHECK-NEXT: ~ y (result): name: y -> scores
// CHECK-NEXT: In function 'activate':
// CHECK-NEXT: ~ tanh (Tanh): input 0: input_0 -> abs
// CHECK-NEXT: + abs (Abs)
// CHECK-NEXT: 11 differences: 1 removed, 1 added, 9 changed.
// CHECK-NEXT: The largest difference in a value is 0.5, in 'w'.
// CHECK-NEXT: Not counted: other names for 1 inner node.

// JSON:      "node": "w",
// JSON:      "values": {
// JSON-NEXT:   "elements": 3,
// JSON-NEXT:   "differing": 2,
// JSON-NEXT:   "largest": 0.5
!t = tensor<?x3xf32>

func.func @main(%x: !t) -> !t attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %w = "tf.Const"() {value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> tensor<3xf32> loc("w")
  %shift = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32> loc("shift")
  %0 = "tf.Mul"(%x, %w) : (!t, tensor<3xf32>) -> !t loc("mul")
  %1 = "tf.AddV2"(%0, %shift) : (!t, tensor<f32>) -> !t loc("sum")
  %2 = "tf.Neg"(%1) : (!t) -> !t loc("gone")
  %3 = "tf.LeakyRelu"(%2) : (!t) -> !t loc("leaky")
  %4 = "tf.PartitionedCall"(%3) {f = @activate} : (!t) -> !t loc("call")
  return %4 : !t
}

func.func private @activate(%x: !t) -> !t {
  %0 = "tf.Tanh"(%x) : (!t) -> !t loc("tanh")
  return %0 : !t
}
