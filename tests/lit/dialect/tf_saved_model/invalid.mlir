// RUN: tf-opt %s -split-input-file -verify-diagnostics

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{the value is a tensor<3xf32>, but the type is tensor<2xf32>}}
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<1.0> : tensor<3xf32>}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{an immutable tensor needs a static shape}}
  "tf_saved_model.global_tensor"() <{sym_name = "w", type = tensor<?xf32>}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{the required attribute 'filename' is missing}}
  "tf_saved_model.asset"() <{sym_name = "a"}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{@init}}
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{public if, and only if, it is exported}}
  func.func @f() { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
  // expected-error @+1 {{the name 'f' is exported twice}}
  func.func @g() attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{argument 0 needs 'tf_saved_model.index_path'}}
  func.func @f(%x: tensor<2xf32>) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  // expected-error @+1 {{but @w makes it a tensor<!tf_type.resource<tensor<2xf32>>>}}
  func.func @f(%w: tensor<2xf32> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{argument 0 is bound to no global tensor or asset}}
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
  func.func private @g() {
    // expected-error @+1 {{the exported function @f cannot be called}}
    "tf.PartitionedCall"() <{f = @f}> : () -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{takes no operands, results or regions}}
  %0 = "tf_saved_model.asset"() <{sym_name = "a", filename = "a.txt"}> : () -> tensor<f32>
}

// -----

func.func @nested() {
  // expected-error @+1 {{must be directly inside a module}}
  "tf_saved_model.asset"() <{sym_name = "a", filename = "a.txt"}> : () -> ()
  return
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{attribute 'filename' must be of kind string}}
  "tf_saved_model.asset"() <{sym_name = "a", filename = 3}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{attribute 'type' must be a tensor type}}
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = f32}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{attribute 'value' must be of kind tensor}}
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>, value = 1.0}> : () -> ()
}

// -----

// expected-error @+1 {{exported names need 'tf_saved_model.semantics' on the module}}
func.func @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
"tf_saved_model.session_initializer"() <{initializers = []}> : () -> ()

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{'tf_saved_model.exported_names' must be an array of strings}}
  func.func @f() attributes {tf_saved_model.exported_names = "f"} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{public if, and only if, it is exported}}
  func.func private @f() attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = []}> : () -> ()
  // expected-error @+1 {{a module has at most one session initializer}}
  "tf_saved_model.session_initializer"() <{initializers = []}> : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{@f must have no results and one exported name}}
  "tf_saved_model.session_initializer"() <{initializers = [@f]}> : () -> ()
  func.func private @f() { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{only an exported function has index paths or bound inputs}}
  func.func private @f(%x: tensor<f32> {tf_saved_model.index_path = [0]}) { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
  // expected-error @+1 {{@w is bound twice}}
  func.func @f(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}, %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
  // expected-error @+1 {{argument 1 must come before the bound inputs}}
  func.func @f(%w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}, %x: tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{argument 0 needs 'tf_saved_model.index_path', of strings and integers}}
  func.func @f(%x: tensor<f32> {tf_saved_model.index_path = [1.5]}) attributes {tf_saved_model.exported_names = ["f"]} { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{result 0 needs 'tf_saved_model.index_path'}}
  func.func @f(%x: tensor<f32> {tf_saved_model.index_path = [0]}) -> tensor<f32> attributes {tf_saved_model.exported_names = ["f"]} { return %x : tensor<f32> }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{'tf_saved_model.index_paths' has no meaning here}}
  func.func private @f(%x: tensor<f32> {tf_saved_model.index_paths = [0]}) { return }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{'tf_saved_model.exported_names' has no meaning here}}
  "tf_saved_model.asset"() <{filename = "a", sym_name = "a"}> {tf_saved_model.exported_names = ["a"]} : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{'tf_saved_model.initializer_type' must be init_op or restore_op}}
  func.func @f() attributes {tf_saved_model.exported_names = ["f"], tf_saved_model.initializer_type = "other"} { return }
}
