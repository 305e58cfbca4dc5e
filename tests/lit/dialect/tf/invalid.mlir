// An op is held to its signature. What TensorFlow's MLIR would let pass is a warning.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

func.func @too_few_operands(%x: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %0 = "tf.AddV2"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_many_results(%x: tensor<f32>) {
  // expected-error @+1 {{needs 1 result, but has 2}}
  %0:2 = "tf.Neg"(%x) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @too_few_operands_beside_a_list() {
  // expected-error @+1 {{needs at least 1 operand, but has 0}}
  %0 = "tf.ConcatV2"() : () -> tensor<f32>
  return
}

// -----

func.func @lists_without_sizes(%x: tensor<f32>) {
  // expected-error @+1 {{needs 'N' and 'NN' to tell its lists of operands apart}}
  "tf.SendTPUEmbeddingGradients"(%x) {config = ""} : (tensor<f32>) -> ()
  return
}

// -----

func.func @lists_of_other_sizes(%x: tensor<f32>) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  "tf.SendTPUEmbeddingGradients"(%x) {config = "", operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @one_type_variable(%x: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{input 'y' is int32, but input 'x' is float32}}
  %0 = "tf.AddV2"(%x, %i) : (tensor<f32>, tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @fixed_dtype(%x: tensor<f32>) {
  // expected-error @+1 {{input 'x' is float32, but it must be bool}}
  %0 = "tf.LogicalNot"(%x) : (tensor<f32>) -> tensor<i1>
  return
}

// -----

func.func @one_list_of_types(%x: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{output 'output' has types [int32, float32], but input 'input' has [float32, int32]}}
  %0:2 = "tf.IdentityN"(%x, %i) : (tensor<f32>, tensor<i32>) -> (tensor<i32>, tensor<f32>)
  return
}

// -----

func.func @no_tensor() {
  %c = arith.constant 1.0 : f32
  // expected-error @+1 {{f32 is not a tensor of a TensorFlow dtype}}
  %0 = "tf.Neg"(%c) : (f32) -> f32
  return
}

// -----

func.func @region() {
  // expected-error @+1 {{takes no regions}}
  "tf.NoOp"() ({}) : () -> ()
  return
}

// -----

func.func @required_attribute(%u: tensor<*xf32>) {
  // expected-error @+1 {{the required attribute 'strides' is missing}}
  %0 = "tf.Conv2D"(%u, %u) {padding = "SAME"} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @kind_of_attribute(%x: tensor<f32>) {
  // expected-error @+1 {{attribute 'alpha' must be of kind float}}
  %0 = "tf.LeakyRelu"(%x) {alpha = "small"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @kind_of_list_item(%u: tensor<*xf32>) {
  // expected-error @+1 {{attribute 'squeeze_dims' must be of kind list(int)}}
  %0 = "tf.Squeeze"(%u) {squeeze_dims = [1.0]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @allowed_value(%u: tensor<*xf32>) {
  // expected-error @+1 {{attribute 'padding' is 'FULL', but must be one of 'SAME', 'VALID', 'EXPLICIT'}}
  %0 = "tf.Conv2D"(%u, %u) {padding = "FULL", strides = [1, 1, 1, 1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @least_value(%u: tensor<*xf32>) {
  // expected-error @+1 {{attribute 'block_size' is 1, but must be at least 2}}
  %0 = "tf.DepthToSpace"(%u) {block_size = 1} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @least_length(%u: tensor<*xf32>) {
  // expected-error @+1 {{attribute 'ksize' is [2], but must have at least 4 items}}
  %0 = "tf.AvgPool"(%u) {ksize = [2], padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @allowed_dtype(%i: tensor<i32>) {
  // expected-error @+1 {{attribute 'T' is int32, but must be one of}}
  %0 = "tf.Sin"(%i) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @stale_derived_attribute(%x: tensor<f32>) {
  // expected-warning @+1 {{attribute 'T' is int32, but the operands and results make it float32}}
  %0 = "tf.Neg"(%x) {T = i32} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @constant_of_another_shape() {
  // expected-warning @+1 {{the value is a tensor<2xf32>, but the result is a tensor<3xf32>}}
  %0 = "tf.Const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<3xf32>
  return
}

// -----

func.func @op_of_the_registry_only(%x: tensor<f32>) {
  // expected-warning @+1 {{needs 1 operand, but has 2}}
  %0 = "tf.BesselJ0"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @absent_callee(%x: tensor<f32>) {
  // expected-error @+1 {{calls @absent, which is not a function of the module}}
  "tf.PartitionedCall"(%x) {f = @absent} : (tensor<f32>) -> ()
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @absent_branch(%x: tensor<f32>, %i: tensor<i32>) {
  // expected-error @+1 {{calls @absent, which is not a function of the module}}
  %0 = "tf.Case"(%i, %x) {branches = [@callee, @absent], is_stateless = true} : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @number_of_arguments() {
  // expected-error @+1 {{@callee has 1 argument, but the call has 0}}
  %0 = "tf.LegacyCall"() {f = @callee} : () -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @number_of_results(%x: tensor<f32>) {
  // expected-warning @+1 {{@callee has 1 result, but the call has 0}}
  "tf.PartitionedCall"(%x) {f = @callee} : (tensor<f32>) -> ()
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @dtype_of_argument(%i: tensor<i32>) {
  // expected-warning @+1 {{argument 0 of @callee is tensor<f32>, not tensor<i32>}}
  %0 = "tf.PartitionedCall"(%i) {f = @callee} : (tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @stateless_if(%p: tensor<i1>) {
  // expected-warning @+1 {{@callee has 1 argument, but the call has 0}}
  %0 = "tf.StatelessIf"(%p) {then_branch = @callee, else_branch = @callee} : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func private @silent(tensor<f32>)
func.func @loop_condition(%x: tensor<f32>) {
  // expected-error @+1 {{the loop condition @silent must have one result}}
  %0 = "tf.While"(%x) {cond = @silent, body = @callee, is_stateless = true} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// A call that is right in one module is checked again in the next.
module {
  func.func private @callee()
  func.func @right() {
    "tf.LegacyCall"() <{f = @callee}> : () -> ()
    return
  }
}
module {
  func.func @wrong() {
    // expected-error @+1 {{calls @callee, which is not a function of the module}}
    "tf.LegacyCall"() <{f = @callee}> : () -> ()
    return
  }
}

// -----

func.func @dtype_that_only_mlir_allows(%q: tensor<f8E5M2>) {
  // expected-warning @+1 {{attribute 'T' is float8_e5m2, but must be one of}}
  %0 = "tf.Sin"(%q) : (tensor<f8E5M2>) -> tensor<f8E5M2>
  return
}

// -----

func.func @constant_without_a_value() {
  // expected-warning @+1 {{the value must be a tensor, not a placeholder}}
  %0 = "tf.Const"() {value = #tf_type.placeholder<"v">} : () -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @results_of_a_branch(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{@callee has 1 result, but the call has 0}}
  "tf.If"(%p, %x) {then_branch = @callee, else_branch = @callee, is_stateless = true} : (tensor<i1>, tensor<f32>) -> ()
  return
}

// -----

func.func @dtype_behind_an_unknown_attribute(%x: tensor<f32>) {
  // expected-error @+1 {{attribute 'T' is float32, but must be one of}}
  %0 = "tf.BitwiseAnd"(%x, %x) {T = !tf_type.unknown} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}
