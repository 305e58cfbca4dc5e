// Keras's seed is frozen if no result depends on it. Any other variable that is written is refused.
// RUN: tf-translate -freeze %s -tf-savedmodel-exported-names=idle | FileCheck %s
// CHECK-NOT: Variable
// CHECK:     op: "Neg"
// CHECK-NOT: Variable

// RUN: not tf-translate -freeze %s -tf-savedmodel-exported-names=used 2>&1 | FileCheck %s --check-prefix=USED
// USED: cannot freeze the variable 'seed_generator_state': this op writes to it

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "seed_generator_state", type = tensor<i32>, value = dense<1> : tensor<i32>}> : () -> ()
  func.func @idle(%x: tensor<i32> {tf_saved_model.index_path = ["x"]}, %seed: tensor<!tf_type.resource<tensor<i32>>> {tf_saved_model.bound_input = @seed_generator_state}) -> (tensor<i32> {tf_saved_model.index_path = ["y"]}) attributes {tf_saved_model.exported_names = ["idle"]} {
    %0 = "tf.ReadVariableOp"(%seed) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    "tf.AssignAddVariableOp"(%seed, %0) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
    %1 = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
  func.func @used(%seed: tensor<!tf_type.resource<tensor<i32>>> {tf_saved_model.bound_input = @seed_generator_state}) -> (tensor<i32> {tf_saved_model.index_path = ["y"]}) attributes {tf_saved_model.exported_names = ["used"]} {
    %0 = "tf.ReadVariableOp"(%seed) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    "tf.AssignAddVariableOp"(%seed, %0) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
    return %0 : tensor<i32>
  }
}
