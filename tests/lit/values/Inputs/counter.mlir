module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "total", type = tensor<i32>, value = dense<10> : tensor<i32>}> : () -> ()
  func.func @serve(%step: tensor<i32> {tf_saved_model.index_path = ["step"]}, %total: tensor<!tf_type.resource<tensor<i32>>> {tf_saved_model.bound_input = @total}) -> (tensor<i32> {tf_saved_model.index_path = ["sum"]}) attributes {tf_saved_model.exported_names = ["serving_default"]} {
    "tf.AssignAddVariableOp"(%total, %step) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> () loc("add")
    %0 = "tf.ReadVariableOp"(%total) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32> loc("read")
    return %0 : tensor<i32>
  }
}
