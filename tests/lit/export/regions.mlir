// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py | FileCheck %s --match-full-lines
// RUN: tf-opt -p tf-standard-pipeline %s | FileCheck %s --check-prefix=PIPELINE

// A graph has no regions, so export and the standard pipeline make functions of them.
// CHECK:       choose = StatelessIf(input_0, input_1);
// CHECK-LABEL: function choose_then(input_0):
// CHECK-NEXT:  Neg = Neg(input_0);
// PIPELINE:    "tf.If"(%arg0, %arg1) <{else_branch = @choose_else, is_stateless = true, then_branch = @choose_then}>
func.func @main(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %result = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    %negated = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%negated) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32> loc("choose")
  return %result : tensor<f32>
}
