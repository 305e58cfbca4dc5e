// tf ops are written in generic form. What is printed reads back the same.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func @no_operands_or_results() {
// CHECK-NEXT:    "tf.NoOp"() : () -> ()
func.func @no_operands_or_results() {
  "tf.NoOp"() : () -> ()
  return
}

// CHECK-LABEL: func.func @one_result(%arg0: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %0 : tensor<2xf32>
// CHECK-NEXT:  }
func.func @one_result(%x: tensor<2xf32>) -> tensor<2xf32> {
  %negated = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %negated : tensor<2xf32>
}

// Results take the names that TensorFlow gives them.
// CHECK-LABEL: func.func @named_results(%arg0: tensor<5xf32>, %arg1: tensor<i32>) -> tensor<?xi32> {
// CHECK-NEXT:    %values, %indices = "tf.TopKV2"(%arg0, %arg1) : (tensor<5xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
// CHECK-NEXT:    return %indices : tensor<?xi32>
// CHECK-NEXT:  }
func.func @named_results(%x: tensor<5xf32>, %k: tensor<i32>) -> tensor<?xi32> {
  %top:2 = "tf.TopKV2"(%x, %k) : (tensor<5xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  return %top#1 : tensor<?xi32>
}

// CHECK-LABEL: func.func @list_of_results(%arg0: tensor<2x3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:    %0:2 = "tf.Unpack"(%arg0) : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
// CHECK-NEXT:    return %0#1 : tensor<3xf32>
// CHECK-NEXT:  }
func.func @list_of_results(%x: tensor<2x3xf32>) -> tensor<3xf32> {
  %first, %second = "tf.Unpack"(%x) : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %second : tensor<3xf32>
}

// CHECK-LABEL: func.func @list_of_operands(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.AddN"(%arg0, %arg0, %arg0) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @list_of_operands(%x: tensor<f32>) {
  %0 = "tf.AddN"(%x, %x, %x) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @list_of_several_dtypes(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    %0:2 = "tf.IdentityN"(%arg0, %arg1) : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
func.func @list_of_several_dtypes(%x: tensor<f32>, %i: tensor<i32>) {
  %0:2 = "tf.IdentityN"(%x, %i) : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return
}

// CHECK-LABEL: func.func @two_lists_of_operands(%arg0: tensor<f32>) {
// CHECK-NEXT:    "tf.SendTPUEmbeddingGradients"(%arg0, %arg0, %arg0) <{config = "", operandSegmentSizes = array<i32: 2, 1>}> : (tensor<f32>, tensor<f32>, tensor<f32>) -> ()
func.func @two_lists_of_operands(%x: tensor<f32>) {
  "tf.SendTPUEmbeddingGradients"(%x, %x, %x) {config = "", operandSegmentSizes = array<i32: 2, 1>} : (tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @declared_attribute_is_a_property(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.LeakyRelu"(%arg0) <{alpha = 5.000000e-01 : f32}> : (tensor<f32>) -> tensor<f32>
func.func @declared_attribute_is_a_property(%x: tensor<f32>) {
  %0 = "tf.LeakyRelu"(%x) {alpha = 0.5 : f32} : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @undeclared_attribute_is_no_property(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
func.func @undeclared_attribute_is_no_property(%x: tensor<f32>) {
  %0 = "tf.Neg"(%x) <{device = "/CPU:0"}> : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @attributes_are_sorted(%arg0: tensor<2x2xf32>) {
// CHECK-NEXT:    %0 = "tf.MatMul"(%arg0, %arg0) <{transpose_a = false, transpose_b = true}> {_a, _b} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
func.func @attributes_are_sorted(%x: tensor<2x2xf32>) {
  %0 = "tf.MatMul"(%x, %x) {transpose_b = true, _b, transpose_a = false, _a} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// CHECK-LABEL: func.func @derived_attribute_may_be_written(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) {T = f32} : (tensor<f32>) -> tensor<f32>
func.func @derived_attribute_may_be_written(%x: tensor<f32>) {
  %0 = "tf.Neg"(%x) {T = f32} : (tensor<f32>) -> tensor<f32>
  return
}

// TensorFlow's MLIR does not declare this op, so it has no properties.
// CHECK-LABEL: func.func @op_of_the_registry_only(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.BesselJ0"(%arg0) {T = f32} : (tensor<f32>) -> tensor<f32>
func.func @op_of_the_registry_only(%x: tensor<f32>) {
  %0 = "tf.BesselJ0"(%x) <{T = f32}> : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @op_without_a_signature(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0:2 = "tf.Acme"(%arg0) <{kept = 1 : i64}> {other = 2 : i64} : (tensor<f32>) -> (tensor<i1>, tensor<*x!tf_type.unknown>)
func.func @op_without_a_signature(%x: tensor<f32>) {
  %0:2 = "tf.Acme"(%x) <{kept = 1}> {other = 2} : (tensor<f32>) -> (tensor<i1>, tensor<*x!tf_type.unknown>)
  return
}

// CHECK-LABEL: func.func @unknown_dtype_fits_any(%arg0: tensor<*x!tf_type.unknown>, %arg1: tensor<f32>) {
// CHECK-NEXT:    %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<*x!tf_type.unknown>, tensor<f32>) -> tensor<*xf32>
func.func @unknown_dtype_fits_any(%x: tensor<*x!tf_type.unknown>, %y: tensor<f32>) {
  %0 = "tf.AddV2"(%x, %y) : (tensor<*x!tf_type.unknown>, tensor<f32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func.func @ref_is_read(%arg0: tensor<2x!tf_type.f32ref>) {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
func.func @ref_is_read(%x: tensor<2x!tf_type.f32ref>) {
  %0 = "tf.Neg"(%x) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @operands_broadcast(%arg0: tensor<3x1xf32>, %arg1: tensor<?x1x4xf32>) {
// CHECK-NEXT:    %0 = "tf.Mul"(%arg0, %arg1) : (tensor<3x1xf32>, tensor<?x1x4xf32>) -> tensor<?x3x4xf32>
func.func @operands_broadcast(%x: tensor<3x1xf32>, %y: tensor<?x1x4xf32>) {
  %0 = "tf.Mul"(%x, %y) : (tensor<3x1xf32>, tensor<?x1x4xf32>) -> tensor<?x3x4xf32>
  return
}

// CHECK-LABEL: func.func @comparison_that_need_not_broadcast(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) {
// CHECK-NEXT:    %0 = "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = false}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
func.func @comparison_that_need_not_broadcast(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = "tf.Equal"(%x, %y) <{incompatible_shape_error = false}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
  return
}

// CHECK-LABEL: func.func @constant_of_a_vaguer_type() {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<?xi32>
func.func @constant_of_a_vaguer_type() {
  %0 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<?xi32>
  return
}

// CHECK-LABEL: func.func @node_name() {
// CHECK-NEXT:    "tf.NoOp"() : () -> () loc("scope/\22quoted\22")
func.func @node_name() {
  "tf.NoOp"() : () -> () loc("scope/\22quoted\22")
  return
}

// CHECK-LABEL: func.func @position_is_no_name() {
// CHECK-NEXT:    "tf.NoOp"() : () -> ()
func.func @position_is_no_name() {
  "tf.NoOp"() : () -> () loc("model.py":3:4)
  return
}

// CHECK-LABEL: func.func private @callee(tensor<*xf32>) -> tensor<*xf32>
func.func private @callee(tensor<*xf32>) -> tensor<*xf32>

// CHECK-LABEL: func.func private @condition(tensor<*xf32>) -> tensor<i1>
func.func private @condition(tensor<*xf32>) -> tensor<i1>

// CHECK-LABEL: func.func @call(%arg0: tensor<2xf32>) {
// CHECK-NEXT:    %0 = "tf.PartitionedCall"(%arg0) <{f = @callee}> : (tensor<2xf32>) -> tensor<2xf32>
func.func @call(%x: tensor<2xf32>) {
  %0 = "tf.PartitionedCall"(%x) {f = @callee} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @if(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
// CHECK-NEXT:    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @callee, is_stateless = true, then_branch = @callee}> : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
func.func @if(%p: tensor<i1>, %x: tensor<2xf32>) {
  %0 = "tf.If"(%p, %x) {then_branch = @callee, else_branch = @callee, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @case(%arg0: tensor<i32>, %arg1: tensor<2xf32>) {
// CHECK-NEXT:    %0 = "tf.Case"(%arg0, %arg1) <{branches = [@callee, @callee], is_stateless = true}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
func.func @case(%i: tensor<i32>, %x: tensor<2xf32>) {
  %0 = "tf.Case"(%i, %x) {branches = [@callee, @callee], is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @while(%arg0: tensor<2xf32>) {
// CHECK-NEXT:    %0 = "tf.While"(%arg0) <{body = @callee, cond = @condition, is_stateless = true}> : (tensor<2xf32>) -> tensor<2xf32>
func.func @while(%x: tensor<2xf32>) {
  %0 = "tf.While"(%x) {cond = @condition, body = @callee, is_stateless = true} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
