// RUN: tf-opt %s -tf-freeze-variables -split-input-file | FileCheck %s --match-full-lines

// A read passes the value on, under its own name and device.
// CHECK-LABEL: module @read {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) {device = "/CPU:0"} : (tensor<2xf32>) -> tensor<2xf32> loc("y")
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @read attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) {device = "/CPU:0"} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> loc("y")
    return %y : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: module @read_of_several {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0:2 = "tf.IdentityN"(%cst, %cst) : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:  return %0#1 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @read_of_several attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y:2 = "tf._ReadVariablesOp"(%w, %w) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<2xf32>, tensor<2xf32>)
    return %y#1 : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: module @gather {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i32>{{.*}}) -> (tensor<f32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:  %0 = "tf.GatherV2"(%cst, %arg0, %cst_0) <{batch_dims = 0 : i64}> : (tensor<2xf32>, tensor<i32>, tensor<i32>) -> tensor<f32>
// CHECK-NEXT:  return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @gather attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<i32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ResourceGather"(%w, %i) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<i32>) -> tensor<f32>
    return %y : tensor<f32>
  }
}

// -----

// The axis is the first one after the batch.
// CHECK-LABEL: module @batched_gather {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<2xi32>{{.*}}) -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:  %0 = "tf.GatherV2"(%cst, %arg0, %cst_0) <{batch_dims = 1 : i64}> : (tensor<2x2xf32>, tensor<2xi32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @batched_gather attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2x2xf32>, value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> ()
  func.func @f(%i: tensor<2xi32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2x2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ResourceGather"(%w, %i) <{batch_dims = 1 : i64}> : (tensor<!tf_type.resource<tensor<2x2xf32>>>, tensor<2xi32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: module @gather_nd {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<1xi32>{{.*}}) -> (tensor<f32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.GatherNd"(%cst, %arg0) <{bad_indices_policy = ""}> : (tensor<2xf32>, tensor<1xi32>) -> tensor<f32>
// CHECK-NEXT:  return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @gather_nd attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<1xi32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ResourceGatherNd"(%w, %i) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<1xi32>) -> tensor<f32>
    return %y : tensor<f32>
  }
}

// -----

// CHECK-LABEL: module @shape {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<1xi64>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Shape"(%cst) : (tensor<2xf32>) -> tensor<1xi64>
// CHECK-NEXT:  return %0 : tensor<1xi64>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @shape attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<1xi64> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.VariableShape"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<1xi64>
    return %y : tensor<1xi64>
  }
}

// -----

// CHECK-LABEL: module @is_initialized {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<i1>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
// CHECK-NEXT:  return %cst_0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @is_initialized attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<i1> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.VarIsInitializedOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<i1>
    return %y : tensor<i1>
  }
}

// -----

// CHECK-LABEL: module @copy_on_read {{.*}}
// CHECK-NEXT:  func.func @f() attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  "tf.NoOp"() : () -> ()
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @copy_on_read attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.DisableCopyOnRead"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
    return
  }
}

// -----

// The constant has the value's shape, though the variable's is open.
// CHECK-LABEL: module @open_shape {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<?xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:  return %0 : tensor<?xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @open_shape attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<?xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<?xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<?xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<?xf32>
    return %y : tensor<?xf32>
  }
}

// -----

// CHECK-LABEL: module @through_identity {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %1 = "tf.Identity"(%0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %1 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_identity attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %h = "tf.Identity"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<*x!tf_type.resource>
    %y = "tf.ReadVariableOp"(%h) : (tensor<*x!tf_type.resource>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: module @through_call {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.StatefulPartitionedCall"(%cst) <{f = @read}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @read(%arg0: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  %0 = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_call attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.StatefulPartitionedCall"(%w) <{f = @read}> : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @read(%w: tensor<*x!tf_type.resource>) -> tensor<2xf32> {
    %y = "tf.ReadVariableOp"(%w) : (tensor<*x!tf_type.resource>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: module @through_case {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i32>{{.*}}) -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Case"(%arg0, %cst) <{branches = [@read, @read], is_stateless = false}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @read(%arg0: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  %0 = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_case attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<i32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.Case"(%i, %w) <{branches = [@read, @read], is_stateless = false}> : (tensor<i32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @read(%w: tensor<*x!tf_type.resource>) -> tensor<2xf32> {
    %y = "tf.ReadVariableOp"(%w) : (tensor<*x!tf_type.resource>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// The value goes where the handle went, so there is one copy of it.
// CHECK-LABEL: module @through_while {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i1>{{.*}}) -> (tensor<i1>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0:2 = "tf.While"(%arg0, %cst) <{body = @body, cond = @test, is_stateless = false}> : (tensor<i1>, tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>)
// CHECK-NEXT:  return %0#0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @test(%arg0: tensor<i1>, %arg1: tensor<2xf32>) -> tensor<i1> {
// CHECK-NEXT:  return %arg0 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @body(%arg0: tensor<i1>, %arg1: tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>) {
// CHECK-NEXT:  return %arg0, %arg1 : tensor<i1>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_while attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%go: tensor<i1> {tf_saved_model.index_path = ["go"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<i1> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y:2 = "tf.While"(%go, %w) <{body = @body, cond = @test, is_stateless = false}> : (tensor<i1>, tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<i1>, tensor<*x!tf_type.resource>)
    return %y#0 : tensor<i1>
  }
  func.func private @test(%go: tensor<i1>, %w: tensor<*x!tf_type.resource>) -> tensor<i1> {
    return %go : tensor<i1>
  }
  func.func private @body(%go: tensor<i1>, %w: tensor<*x!tf_type.resource>) -> (tensor<i1>, tensor<*x!tf_type.resource>) {
    return %go, %w : tensor<i1>, tensor<*x!tf_type.resource>
  }
}

// -----

// Where two variables meet, only their element type is known.
// CHECK-LABEL: module @chosen_by_if {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i1>{{.*}}) -> (tensor<?xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<*xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<5.000000e+00> : tensor<3xf32>}> : () -> tensor<*xf32> loc("v")
// CHECK-NEXT:  %0 = "tf.If"(%arg0, %cst, %cst_0) <{else_branch = @second, is_stateless = false, then_branch = @first}> : (tensor<i1>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:  %1 = "tf.Identity"(%0) : (tensor<*xf32>) -> tensor<?xf32>
// CHECK-NEXT:  return %1 : tensor<?xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @first(%arg0: tensor<*xf32>, %arg1: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:  return %arg0 : tensor<*xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @second(%arg0: tensor<*xf32>, %arg1: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:  return %arg1 : tensor<*xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @chosen_by_if attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "v", type = tensor<3xf32>, value = dense<5.0> : tensor<3xf32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}, %v: tensor<!tf_type.resource<tensor<3xf32>>> {tf_saved_model.bound_input = @v}) -> (tensor<?xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %h = "tf.If"(%p, %w, %v) <{then_branch = @first, else_branch = @second, is_stateless = false}> : (tensor<i1>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<3xf32>>>) -> tensor<*x!tf_type.resource>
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

// The new constant waits for the branch, which keeps it in the frame of the gather.
// CHECK-LABEL: module @through_switch {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i1>{{.*}}, %arg1: tensor<i32>{{.*}}) -> (tensor<f32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %0 = tf_executor.graph {
// CHECK-NEXT:  %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %falseOutput, %trueOutput, %control_0 = tf_executor.Switch %outputs, %arg0 : tensor<2xf32>
// CHECK-NEXT:  %outputs_1, %control_2 = tf_executor.island wraps "tf.Identity"(%trueOutput) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %outputs_3, %control_4 = tf_executor.island(%control_2) wraps "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:  %outputs_5, %control_6 = tf_executor.island wraps "tf.GatherV2"(%trueOutput, %arg1, %outputs_3) <{batch_dims = 0 : i64}> : (tensor<2xf32>, tensor<i32>, tensor<i32>) -> tensor<f32>
// CHECK-NEXT:  tf_executor.fetch %outputs_5 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @through_switch attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%p: tensor<i1> {tf_saved_model.index_path = ["p"]}, %i: tensor<i32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %g = tf_executor.graph {
      %no, %yes, %s = tf_executor.Switch %w, %p : tensor<!tf_type.resource<tensor<2xf32>>>
      %y, %c = tf_executor.island wraps "tf.ResourceGather"(%yes, %i) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<i32>) -> tensor<f32>
      tf_executor.fetch %y : tensor<f32>
    }
    return %g : tensor<f32>
  }
}

// -----

// A variable that nothing binds is dropped.
// CHECK-LABEL: module @unbound {{.*}}
// CHECK-NEXT:  func.func @f() attributes{{.*}}
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @unbound attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f()
      attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}

// -----

// So is a function that nothing calls, whose callee may change its type.
// CHECK-LABEL: module @uncalled_function {{.*}}
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @uncalled_function attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @read(%w: tensor<*x!tf_type.resource>) -> tensor<2xf32> {
    %y = "tf.ReadVariableOp"(%w) : (tensor<*x!tf_type.resource>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

// A function that is named together with attributes is in use.
// CHECK-LABEL: module @named_with_attributes {{.*}}
// CHECK-NEXT:  func.func @f(%arg0: tensor<i32>{{.*}}) -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  %1 = "tf.StatelessCase"(%arg0, %0) {branches = [#tf_type.func<@same, {_note = 1 : i64}>]} : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %1 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @same(%arg0: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:  return %arg0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @named_with_attributes attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%i: tensor<i32> {tf_saved_model.index_path = ["i"]}, %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %x = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %y = "tf.StatelessCase"(%i, %x) {branches = [#tf_type.func<@same, {_note = 1}>]} : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @same(%x: tensor<2xf32>) -> tensor<2xf32> {
    return %x : tensor<2xf32>
  }
}

// -----

// A variable that is never read needs no value.
// CHECK-LABEL: module @valueless_and_unread {{.*}}
// CHECK-NEXT:  func.func @f() attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @valueless_and_unread attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}

// -----

// What the initializer assigns wins over the checkpoint.
// CHECK-LABEL: module @assigned_by_initializer {{.*}}
// CHECK-NEXT:  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @init() attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @assigned_by_initializer attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @init(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %seven = "tf.Const"() <{value = dense<7.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    "tf.AssignVariableOp"(%w, %seven) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @assigned_through_identity {{.*}}
// CHECK-NEXT:  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
// CHECK-NEXT:  func.func @f() -> (tensor<2xf32>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %0 = "tf.Identity"(%cst) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @init() attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
// CHECK-NEXT:  %cst_0 = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:  %0 = "tf.Identity"(%cst_0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @assigned_through_identity attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>}> : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func @init(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %seven = "tf.Const"() <{value = dense<7.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %same = "tf.Identity"(%seven) : (tensor<2xf32>) -> tensor<2xf32>
    "tf.AssignVariableOp"(%w, %same) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// No result depends on a variable that only the initializer has, so it may stay.
// CHECK-LABEL: module @only_in_initializer {{.*}}
// CHECK-NEXT:  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
// CHECK-NEXT:  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> ()
// CHECK-NEXT:  func.func @f() attributes{{.*}}
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func @init(%arg0: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w}) attributes{{.*}}
// CHECK-NEXT:  %cst = "tf.Const"() <{value = dense<7.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:  "tf.AssignAddVariableOp"(%arg0, %cst) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:  return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @only_in_initializer attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> ()
  func.func @f()
      attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
  func.func @init(%w: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %seven = "tf.Const"() <{value = dense<7.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    "tf.AssignAddVariableOp"(%w, %seven) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    return
  }
}

// -----

// An asset is no variable.
// CHECK-LABEL: module @asset {{.*}}
// CHECK-NEXT:  "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
// CHECK-NEXT:  func.func @f(%arg0: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) -> (tensor<!tf_type.string>{{.*}}) attributes{{.*}}
// CHECK-NEXT:  return %arg0 : tensor<!tf_type.string>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
module @asset attributes {tf_saved_model.semantics} {
  "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
  func.func @f(%words: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) -> (tensor<!tf_type.string> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["f"]} {
    return %words : tensor<!tf_type.string>
  }
}
