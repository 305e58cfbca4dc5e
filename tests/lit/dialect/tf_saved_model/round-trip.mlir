// The ops and attributes of a SavedModel. What is printed reads back the same.
// RUN: tf-opt %s -split-input-file | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t -split-input-file | diff %t -

// CHECK-LABEL: module @variable attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<?xf32>, value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> ()
// CHECK-NEXT:  }
module @variable attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "w", type = tensor<?xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> ()
}

// -----

// CHECK-LABEL: module @variable_without_a_value attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
// CHECK-NEXT:  }
module @variable_without_a_value attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
}

// -----

// CHECK-LABEL: module @exported_constant attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.global_tensor"() <{sym_name = "c", type = tensor<i32>, value = dense<3> : tensor<i32>}> {tf_saved_model.exported_names = ["c"]} : () -> ()
// CHECK-NEXT:  }
module @exported_constant attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "c", type = tensor<i32>, value = dense<3> : tensor<i32>, tf_saved_model.exported_names = ["c"]} : () -> ()
}

// -----

// CHECK-LABEL: module @asset attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
// CHECK-NEXT:  }
module @asset attributes {tf_saved_model.semantics} {
  "tf_saved_model.asset"() {sym_name = "words", filename = "assets/words.txt"} : () -> ()
}

// -----

// CHECK-LABEL: module @initializer attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
// CHECK-NEXT:    func.func @init() attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
module @initializer attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
    return
  }
}

// -----

// CHECK-LABEL: module @signature attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    func.func @f(%arg0: tensor<f32> {tf_saved_model.index_path = ["x", 0]}) -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["f"]} {
// CHECK-NEXT:      return %arg0 : tensor<f32>
// CHECK-NEXT:    }
// CHECK-NEXT:  }
module @signature attributes {tf_saved_model.semantics} {
  func.func @f(%x: tensor<f32> {tf_saved_model.index_path = ["x", 0]}) -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["f"]} {
    return %x : tensor<f32>
  }
}

// -----

// CHECK-LABEL: module @bound_variable attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
// CHECK-NEXT:    func.func @f(%arg0: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
module @bound_variable attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}

// -----

// CHECK-LABEL: module @bound_asset attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
// CHECK-NEXT:    func.func @f(%arg0: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) attributes {tf_saved_model.exported_names = ["f"]} {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
module @bound_asset attributes {tf_saved_model.semantics} {
  "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
  func.func @f(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}

// -----

// CHECK-LABEL: module @generic attributes {tf_saved_model.semantics} {
// CHECK-NEXT:    func.func @f(%arg0: tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["f"]} {
// CHECK-NEXT:      return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
"builtin.module"() <{sym_name = "generic"}> ({
  "func.func"() <{function_type = (tensor<f32>) -> (), sym_name = "f", arg_attrs = [{tf_saved_model.index_path = [0]}]}> ({
  ^bb0(%x: tensor<f32>):
    "func.return"() : () -> ()
  }) {tf_saved_model.exported_names = ["f"]} : () -> ()
}) {tf_saved_model.semantics} : () -> ()
