// RUN: tf-opt %s -tf-variables-to-io -split-input-file -verify-diagnostics \
// RUN:   | FileCheck %s --match-full-lines

// A read gives the value from before a write, or from after it.
// CHECK-LABEL: module @assign {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]}, tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.Identity"(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %1 = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %2 = "tf.Identity"(%1) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %3 = "tf.Sub"(%2, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %3, %1 : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @assign attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %old = "tf.ReadVariableOp"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    "tf.AssignVariableOp"(%state, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %new = "tf.ReadVariableOp"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %y = "tf.Sub"(%new, %old) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// A variable that is only read stays one.
// CHECK-LABEL: module @only_read {{.*}}
// CHECK-NEXT:  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> ()
// CHECK-NEXT:  func.func @f(%arg0: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @only_read attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// The new input comes before the variables that stay, and takes a free name.
// CHECK-LABEL: module @taken_name {{.*}}
// CHECK-NEXT:  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> ()
// CHECK-NEXT:  func.func @f(%arg0: tensor<2xf32> {tf_saved_model.index_path = ["state"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["state_1"]}, %arg2: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state_1/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.ReadVariableOp"(%arg2) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:  %1 = "tf.AddV2"(%arg1, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %1 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @taken_name attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  // expected-warning @+1 {{the variable 'state' is the input 'state_1'}}
  func.func @f(%given: tensor<2xf32> {tf_saved_model.index_path = ["state"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %x = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    "tf.AssignAddVariableOp"(%state, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @through_identity {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.Sub"(%arg1, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_identity attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %h = "tf.Identity"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<*x!tf_type.resource>
    "tf.AssignSubVariableOp"(%h, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// One number is spread over the rows.
// CHECK-LABEL: module @scatter {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<1xi32> {tf_saved_model.index_path = ["i"]}, %arg1: tensor<f32> {tf_saved_model.index_path = ["x"]}, %arg2: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:  %0 = "tf.Reshape"(%arg0, %cst) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:  %1 = "tf.ExpandDims"(%0, %cst_0) : (tensor<1xi32>, tensor<i32>) -> tensor<1x1xi32>
// CHECK-NEXT:  %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:  %2 = "tf.GatherV2"(%arg2, %0, %cst_1) <{batch_dims = 0 : i64}> : (tensor<2xf32>, tensor<1xi32>, tensor<i32>) -> tensor<1xf32>
// CHECK-NEXT:  %3 = "tf.Shape"(%2) : (tensor<1xf32>) -> tensor<1xi32>
// CHECK-NEXT:  %4 = "tf.BroadcastTo"(%arg1, %3) : (tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
// CHECK-NEXT:  %5 = "tf.TensorScatterAdd"(%arg2, %1, %4) <{bad_indices_policy = ""}> : (tensor<2xf32>, tensor<1x1xi32>, tensor<?xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %5 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @scatter attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<1xi32> {tf_saved_model.index_path = ["i"]}, %x: tensor<f32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.ResourceScatterAdd"(%state, %i, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<1xi32>, tensor<f32>) -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @scatter_nd {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<2x1xi32> {tf_saved_model.index_path = ["i"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg2: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.TensorScatterUpdate"(%arg2, %arg0, %arg1) <{bad_indices_policy = ""}> : (tensor<2xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @scatter_nd attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<2x1xi32> {tf_saved_model.index_path = ["i"]}, %x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.ResourceScatterNdUpdate"(%state, %i, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2x1xi32>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A callee returns the variable's last value.
// CHECK-LABEL: module @call {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.StatefulPartitionedCall"(%arg0, %arg1) <{config = "", config_proto = "", executor_type = "", f = @add_with_state}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @add_with_state(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  %0 = "tf.AddV2"(%arg1, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @call attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.StatefulPartitionedCall"(%x, %state) <{f = @add}> : (tensor<2xf32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
    return
  }
  func.func private @add(%x: tensor<2xf32>, %h: tensor<*x!tf_type.resource>) {
    "tf.AssignAddVariableOp"(%h, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// A branch that does not write returns the value that it got.
// CHECK-LABEL: module @branch {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i1> {tf_saved_model.index_path = ["p"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg2: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0 = "tf.If"(%arg0, %arg1, %arg2) <{else_branch = @skip_with_state, is_stateless = false, then_branch = @add_with_state}> : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @add_with_state(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  %0 = "tf.AddV2"(%arg1, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @skip_with_state(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  return %arg1 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @branch attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.If"(%p, %x, %state) <{then_branch = @add, else_branch = @skip, is_stateless = false}> : (tensor<i1>, tensor<2xf32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
    return
  }
  func.func private @add(%x: tensor<2xf32>, %h: tensor<*x!tf_type.resource>) {
    "tf.AssignAddVariableOp"(%h, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
    return
  }
  func.func private @skip(%x: tensor<2xf32>, %h: tensor<*x!tf_type.resource>) {
    return
  }
}

// -----

// A loop carries the value where it carried the handle.
// CHECK-LABEL: module @loop {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i1> {tf_saved_model.index_path = ["p"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %arg2: tensor<2xf32> {tf_saved_model.index_path = ["state"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]}, tensor<2xf32> {tf_saved_model.index_path = ["state/next"]}) attributes{{.*}}
// CHECK-NEXT:  %0:3 = "tf.While"(%arg0, %arg1, %arg2) <{body = @step_with_state, cond = @go_with_state, is_stateless = false, parallel_iterations = 10 : i64}> : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:  %1 = "tf.Identity"(%0#2) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %1, %0#2 : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @go_with_state(%arg0: tensor<i1>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<i1> {
// CHECK-NEXT:  return %arg0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @step_with_state(%arg0: tensor<i1>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:  %0 = "tf.Sub"(%arg2, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %1 = "tf.LogicalNot"(%arg0) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:  return %1, %arg1, %0 : tensor<i1>, tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @loop attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %r:3 = "tf.While"(%p, %x, %state) <{body = @step, cond = @go, is_stateless = false}> : (tensor<i1>, tensor<2xf32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<i1>, tensor<2xf32>, tensor<*x!tf_type.resource>)
    %y = "tf.ReadVariableOp"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @go(%p: tensor<i1>, %x: tensor<2xf32>, %h: tensor<*x!tf_type.resource>) -> tensor<i1> {
    return %p : tensor<i1>
  }
  func.func private @step(%p: tensor<i1>, %x: tensor<2xf32>, %h: tensor<*x!tf_type.resource>) -> (tensor<i1>, tensor<2xf32>, tensor<*x!tf_type.resource>) {
    "tf.AssignSubVariableOp"(%h, %x) : (tensor<*x!tf_type.resource>, tensor<2xf32>) -> ()
    %q = "tf.LogicalNot"(%p) : (tensor<i1>) -> tensor<i1>
    return %q, %x, %h : tensor<i1>, tensor<2xf32>, tensor<*x!tf_type.resource>
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %x = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
    %g = "tf.ReadVariableOp"(%state) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    // expected-error @+1 {{cannot make the variable 'state' an input and an output: this op has no form that works on its value}}
    "tf.ResourceApplyGradientDescent"(%state, %x, %g) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<2xf32>) -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state}) -> (tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{cannot make the variable 'state' an input and an output: its handle is needed here}}
    return %state : tensor<!tf_type.resource<tensor<2xf32>>>
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "state", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  // expected-error @+1 {{only a plain function can pass on its state}}
  func.func @f(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %state: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @state})
      attributes {tf_saved_model.exported_names = ["f"]} {
    tf_executor.graph {
      %done = tf_executor.island wraps "tf.AssignVariableOp"(%state, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
      tf_executor.fetch %done : !tf_executor.control
    }
    return
  }
}
