// RUN: tf-opt -p 'tf-constant-fold{max-bytes=64}' -verify-values %s | FileCheck %s

// CHECK-LABEL: func.func @chain(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[-4, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: return %cst : tensor<2xi32>
func.func @chain() -> tensor<2xi32> {
  %a = "tf.Const"() <{value = dense<[-7, 7]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %two = "tf.AddV2"(%one, %one) : (tensor<i32>, tensor<i32>) -> tensor<*xi32>
  %q = "tf.FloorDiv"(%a, %two) : (tensor<2xi32>, tensor<*xi32>) -> tensor<2xi32>
  return %q : tensor<2xi32>
}

// CHECK-LABEL: func.func @constant_takes_the_name_and_device(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<-2> : tensor<i32>}> {device = "/CPU:0"} : () -> tensor<i32> loc("negated")
// CHECK-NEXT: return %cst : tensor<i32>
func.func @constant_takes_the_name_and_device() -> tensor<i32> {
  %a = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32> loc("a")
  %negated = "tf.Neg"(%a) {device = "/CPU:0"} : (tensor<i32>) -> tensor<i32> loc("negated")
  return %negated : tensor<i32>
}

// CHECK-LABEL: func.func @operand_with_another_user_stays(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: return %cst, %cst_0 : tensor<i32>, tensor<i32>
func.func @operand_with_another_user_stays() -> (tensor<i32>, tensor<i32>) {
  %a = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %b = "tf.Neg"(%a) : (tensor<i32>) -> tensor<i32>
  return %a, %b : tensor<i32>, tensor<i32>
}

// CHECK-LABEL: func.func @unknown_operand(
// CHECK: %0 = "tf.Mul"(%cst, %arg0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @unknown_operand(%x: tensor<i32>) -> tensor<i32> {
  %a = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %b = "tf.Mul"(%a, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %b : tensor<i32>
}

// CHECK-LABEL: func.func @division_by_zero(
// CHECK: %0 = "tf.FloorDiv"(%cst, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @division_by_zero() -> tensor<i32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.FloorDiv"(%zero, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @cast_out_of_range(
// CHECK: %0 = "tf.Cast"(%cst) : (tensor<f32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @cast_out_of_range() -> tensor<i32> {
  %huge = "tf.Const"() <{value = dense<1.0e20> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Cast"(%huge) : (tensor<f32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @random(
// CHECK: %0 = "tf.RandomUniform"(%cst) : (tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT: return %0 : tensor<2xf32>
func.func @random() -> tensor<2xf32> {
  %size = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = "tf.RandomUniform"(%size) : (tensor<1xi32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @unknown_op(
// CHECK: %0 = "tf.Acme"(%cst) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @unknown_op() -> tensor<i32> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Acme"(%zero) : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @splat_of_any_size(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<9> : tensor<1000000x1000000xi32>}> : () -> tensor<*xi32>
// CHECK-NEXT: return %cst : tensor<*xi32>
func.func @splat_of_any_size() -> tensor<*xi32> {
  %dims = "tf.Const"() <{value = dense<1000000> : tensor<2xi32>}> : () -> tensor<2xi32>
  %three = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %filled = "tf.Fill"(%dims, %three) : (tensor<2xi32>, tensor<i32>) -> tensor<*xi32>
  %y = "tf.Square"(%filled) : (tensor<*xi32>) -> tensor<*xi32>
  return %y : tensor<*xi32>
}

// CHECK-LABEL: func.func @result_past_the_cap(
// CHECK: %0 = "tf.Range"(%cst, %cst_0, %cst) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
// CHECK-NEXT: return %0 : tensor<?xi32>
func.func @result_past_the_cap() -> tensor<?xi32> {
  %three = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %limit = "tf.Const"() <{value = dense<100> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Range"(%three, %limit, %three) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return %y : tensor<?xi32>
}

// CHECK-LABEL: func.func @splats_that_would_be_expanded(
// CHECK: %0 = "tf.Pack"(%cst, %cst_0) : (tensor<1000000xi32>, tensor<1000000xi32>) -> tensor<2x1000000xi32>
// CHECK-NEXT: return %0 : tensor<2x1000000xi32>
func.func @splats_that_would_be_expanded() -> tensor<2x1000000xi32> {
  %a = "tf.Const"() <{value = dense<3> : tensor<1000000xi32>}> : () -> tensor<1000000xi32>
  %b = "tf.Const"() <{value = dense<9> : tensor<1000000xi32>}> : () -> tensor<1000000xi32>
  %y = "tf.Pack"(%a, %b) : (tensor<1000000xi32>, tensor<1000000xi32>) -> tensor<2x1000000xi32>
  return %y : tensor<2x1000000xi32>
}

// CHECK-LABEL: func.func @result_past_the_cap_replaces_as_large_a_constant(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[-1, -2, -3, -4, -5, -6, -7, -8, -9]> : tensor<9xi64>}> : () -> tensor<9xi64>
// CHECK-NEXT: return %cst : tensor<9xi64>
func.func @result_past_the_cap_replaces_as_large_a_constant() -> tensor<9xi64> {
  %w = "tf.Const"() <{value = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi64>}> : () -> tensor<9xi64>
  %y = "tf.Neg"(%w) : (tensor<9xi64>) -> tensor<9xi64>
  return %y : tensor<9xi64>
}

// CHECK-LABEL: func.func @result_past_the_cap_would_stand_beside_its_operand(
// CHECK: %0 = "tf.Neg"(%cst) : (tensor<9xi64>) -> tensor<9xi64>
// CHECK-NEXT: return %cst, %0 : tensor<9xi64>, tensor<9xi64>
func.func @result_past_the_cap_would_stand_beside_its_operand() -> (tensor<9xi64>, tensor<9xi64>) {
  %w = "tf.Const"() <{value = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi64>}> : () -> tensor<9xi64>
  %y = "tf.Neg"(%w) : (tensor<9xi64>) -> tensor<9xi64>
  return %w, %y : tensor<9xi64>, tensor<9xi64>
}

// CHECK-LABEL: func.func @static_shape(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi64>}> : () -> tensor<2xi64>
// CHECK-NEXT: return %cst : tensor<2xi64>
func.func @static_shape(%x: tensor<2x3xf32>) -> tensor<2xi64> {
  %y = "tf.Shape"(%x) : (tensor<2x3xf32>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// CHECK-LABEL: func.func @static_shapes(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT: return %cst, %cst_0 : tensor<2xi32>, tensor<1xi32>
func.func @static_shapes(%x: tensor<2x3xf32>, %y: tensor<4xf32>) -> (tensor<2xi32>, tensor<1xi32>) {
  %a, %b = "tf.ShapeN"(%x, %y) : (tensor<2x3xf32>, tensor<4xf32>) -> (tensor<2xi32>, tensor<1xi32>)
  return %a, %b : tensor<2xi32>, tensor<1xi32>
}

// CHECK-LABEL: func.func @static_size(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: return %cst : tensor<i32>
func.func @static_size(%x: tensor<2x3xf32>) -> tensor<i32> {
  %y = "tf.Size"(%x) : (tensor<2x3xf32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @known_rank(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: return %cst : tensor<i32>
func.func @known_rank(%x: tensor<?x5xf32>) -> tensor<i32> {
  %y = "tf.Rank"(%x) : (tensor<?x5xf32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @dynamic_shape(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<?x5xf32>) -> tensor<2xi32>
// CHECK-NEXT: return %0 : tensor<2xi32>
func.func @dynamic_shape(%x: tensor<?x5xf32>) -> tensor<2xi32> {
  %y = "tf.Shape"(%x) : (tensor<?x5xf32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @known_size_of_a_dynamic_shape(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: return %cst : tensor<i32>
func.func @known_size_of_a_dynamic_shape(%x: tensor<?x5xf32>) -> tensor<i32> {
  %shape = "tf.Shape"(%x) : (tensor<?x5xf32>) -> tensor<2xi32>
  %one = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %y = "tf.StridedSlice"(%shape, %one, %two, %one) <{shrink_axis_mask = 1 : i64}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @unknown_size_of_a_dynamic_shape(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<?x5xf32>) -> tensor<2xi32>
// CHECK: %1 = "tf.GatherV2"(%0, %cst, %cst) : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT: return %1 : tensor<i32>
func.func @unknown_size_of_a_dynamic_shape(%x: tensor<?x5xf32>) -> tensor<i32> {
  %shape = "tf.Shape"(%x) : (tensor<?x5xf32>) -> tensor<2xi32>
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.GatherV2"(%shape, %zero, %zero) : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @size_that_overflows(
// CHECK-NEXT: %0 = "tf.Size"(%arg0) : (tensor<65536x65536xf32>) -> tensor<i32>
// CHECK-NEXT: return %0 : tensor<i32>
func.func @size_that_overflows(%x: tensor<65536x65536xf32>) -> tensor<i32> {
  %y = "tf.Size"(%x) : (tensor<65536x65536xf32>) -> tensor<i32>
  return %y : tensor<i32>
}

// An Assign may change it.
// CHECK-LABEL: func.func @shape_of_a_ref(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<2x!tf_type.f32ref>) -> tensor<1xi32>
// CHECK-NEXT: return %0 : tensor<1xi32>
func.func @shape_of_a_ref(%ref: tensor<2x!tf_type.f32ref>) -> tensor<1xi32> {
  %y = "tf.Shape"(%ref) : (tensor<2x!tf_type.f32ref>) -> tensor<1xi32>
  return %y : tensor<1xi32>
}

// CHECK-LABEL: func.func @if_false(
// CHECK-NEXT: %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @quiet}> : (tensor<f32>) -> tensor<f32> loc("cond")
// CHECK-NEXT: return %0 : tensor<f32>
func.func @if_false(%x: tensor<f32>) -> tensor<f32> {
  %no = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.If"(%no, %x) <{then_branch = @noisy, else_branch = @quiet, is_stateless = false}> : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("cond")
  return %y : tensor<f32>
}

// An index out of range takes the last branch.
// CHECK-LABEL: func.func @case_out_of_range(
// CHECK-NEXT: %0 = "tf.StatefulPartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @noisy}> : (tensor<f32>) -> tensor<f32> loc("case")
// CHECK-NEXT: return %0 : tensor<f32>
func.func @case_out_of_range(%x: tensor<f32>) -> tensor<f32> {
  %index = "tf.Const"() <{value = dense<-2> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Case"(%index, %x) <{branches = [@quiet, @noisy], is_stateless = false}> : (tensor<i32>, tensor<f32>) -> tensor<f32> loc("case")
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @call_is_needed_by_the_same_targets(
// CHECK-NEXT: %0 = "tf.StatefulPartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @noisy}> {tf.needed_by = ["train"]} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @call_is_needed_by_the_same_targets(%x: tensor<f32>) -> tensor<f32> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.If"(%yes, %x) <{then_branch = @noisy, else_branch = @quiet, is_stateless = false}> {tf.needed_by = ["train"]} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @if_unknown(
// CHECK-NEXT: %0 = "tf.If"(%arg1, %arg0) <{else_branch = @quiet, is_stateless = false, then_branch = @noisy}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @if_unknown(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %y = "tf.If"(%p, %x) <{then_branch = @noisy, else_branch = @quiet, is_stateless = false}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

func.func private @quiet(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

func.func private @noisy(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Acme"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @fetched_op_with_several_results(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32> loc("parts_0")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32> loc("parts_1")
// CHECK-NEXT: %0:2 = "tf.IdentityN"(%cst, %cst_0) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>) loc("parts")
// CHECK-NEXT: return %0#1 : tensor<i32>
func.func @fetched_op_with_several_results() -> tensor<i32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "", outputs = "parts:1"}} {
  %c = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a, %b = "tf.Unpack"(%c) : (tensor<2xi32>) -> (tensor<i32>, tensor<i32>) loc("parts")
  return %b : tensor<i32>
}

// CHECK-LABEL: func.func @weight_keeps_its_own_name(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32> loc("kernel")
// CHECK-NEXT: return %cst : tensor<2xi32>
func.func @weight_keeps_its_own_name() -> tensor<2xi32> {
  %w = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32> loc("kernel")
  %y = "tf.Identity"(%w) : (tensor<2xi32>) -> tensor<2xi32> loc("kernel/read")
  return %y : tensor<2xi32>
}

// TensorFlow would inline the branch's Identity as a second cond/Identity.
// CHECK-LABEL: func.func @name_clash(
// CHECK-NEXT: %0 = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @unscoped}> : (tensor<f32>) -> tensor<f32> loc("cond/taken")
// CHECK-NEXT: %1 = "tf.Identity"(%0) : (tensor<f32>) -> tensor<f32> loc("cond/Identity")
// CHECK-NEXT: return %1 : tensor<f32>
func.func @name_clash(%x: tensor<f32>) -> tensor<f32> {
  %p = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %y = "tf.If"(%p, %x) <{then_branch = @unscoped, else_branch = @unscoped, is_stateless = true}> : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("cond")
  %z = "tf.Identity"(%y) : (tensor<f32>) -> tensor<f32> loc("cond/Identity")
  return %z : tensor<f32>
}

func.func private @unscoped(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("Identity")
  return %y : tensor<f32>
}
