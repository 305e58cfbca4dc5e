// RUN: tf-opt %s -tf-freeze-variables -split-input-file -verify-diagnostics

// Even a constant, if a signature assigns it.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %seven = "tf.Const"() <{value = dense<7.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    // expected-error @+1 {{cannot freeze the variable 'w': this op writes to it}}
    "tf.AssignVariableOp"(%w, %seven) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A scatter.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<2xi32> {tf_saved_model.index_path = ["i"]}, %x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{cannot freeze the variable 'w': this op writes to it}}
    "tf.ResourceScatterAdd"(%w, %i, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xi32>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A write in a callee.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.StatefulPartitionedCall"(%w, %x) <{f = @add}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
  func.func private @add(%w: tensor<*x!tf_type.resource>, %x: tensor<2xf32>) {
    // expected-error @+1 {{cannot freeze the variable 'w': this op writes to it}}
    "tf.AssignAddVariableOp"(%w, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A write in another signature.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @set(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["set"]} {
    // expected-error @+1 {{cannot freeze the variable 'w': this op writes to it}}
    "tf.AssignVariableOp"(%w, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// An op that is not known to only read.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{cannot freeze the variable 'w': this op needs the variable itself, and may write to it}}
    %y = "tf.MutexLock"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.variant>
    return
  }
}

// -----

// The handle is a result.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{cannot freeze the variable 'w': the signature returns its handle}}
    return %w : tensor<!tf_type.resource<tensor<2xf32>>>
  }
}

// -----

// A read without a value.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{cannot freeze the variable 'w': it has no value}}
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// The caller gives the other handle.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{cannot freeze the variable 'w': it is passed where another kind of resource is passed too}}
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %v: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.index_path = ["v"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<?xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %h = "tf.If"(%p, %w, %v) <{then_branch = @first, else_branch = @second, is_stateless = false}> : (tensor<i1>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<*x!tf_type.resource>
    %y = "tf.ReadVariableOp"(%h) : (tensor<*x!tf_type.resource>) -> tensor<?xf32>
    return %y : tensor<?xf32>
  }
  func.func private @first(%a: tensor<*x!tf_type.resource>, %b: tensor<*x!tf_type.resource>) -> tensor<*x!tf_type.resource> {
    return %a : tensor<*x!tf_type.resource>
  }
  func.func private @second(%a: tensor<*x!tf_type.resource>, %b: tensor<*x!tf_type.resource>) -> tensor<*x!tf_type.resource> {
    return %b : tensor<*x!tf_type.resource>
  }
}

// -----

// The other variable has another element type.
module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{cannot freeze the variable 'w': it is passed where another kind of resource is passed too}}
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "v", type = tensor<i32>, value = dense<5> : tensor<i32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}, %v: tensor<!tf_type.resource<tensor<i32>>> {tf_saved_model.bound_input = @v}) -> (tensor<?xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %h = "tf.If"(%p, %w, %v) <{then_branch = @first, else_branch = @second, is_stateless = false}> : (tensor<i1>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<i32>>>) -> tensor<*x!tf_type.resource>
    %y = "tf.ReadVariableOp"(%h) : (tensor<*x!tf_type.resource>) -> tensor<?xf32>
    return %y : tensor<?xf32>
  }
  func.func private @first(%a: tensor<*x!tf_type.resource>, %b: tensor<*x!tf_type.resource>) -> tensor<*x!tf_type.resource> {
    return %a : tensor<*x!tf_type.resource>
  }
  func.func private @second(%a: tensor<*x!tf_type.resource>, %b: tensor<*x!tf_type.resource>) -> tensor<*x!tf_type.resource> {
    return %b : tensor<*x!tf_type.resource>
  }
}

// -----

// The initializer assigns what is not a constant.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @init(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %size = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
    %noise = "tf.RandomUniform"(%size) : (tensor<1xi32>) -> tensor<2xf32>
    // expected-error @+1 {{cannot freeze the variable 'w': the initializer does not just give it one constant value}}
    "tf.AssignVariableOp"(%w, %noise) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// The initializer sees the value that it replaces.
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @init(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %old = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %seven = "tf.Const"() <{value = dense<7.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    // expected-error @+1 {{cannot freeze the variable 'w': the initializer does not just give it one constant value}}
    "tf.AssignVariableOp"(%w, %seven) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A variable that is not a global tensor has no value.
func.func @main() {
  // expected-error @+1 {{cannot freeze the variable 'w': it has no value}}
  %w = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource<tensor<2xf32>>> loc("w")
  return
}

// -----

// Nor has a ref variable.
func.func @main() {
  // expected-error @+1 {{cannot freeze the variable 'w': it has no value}}
  %w = "tf.VariableV2"() <{shape = #tf_type.shape<2>}> : () -> tensor<2x!tf_type.f32ref> loc("w")
  return
}
