// Which wrong shapes are errors, which are warnings, and which pass.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

// TensorFlow's MLIR does not check these ops.
func.func @conflict(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // expected-warning @+1 {{inner sizes 3 and 4 must be equal}}
  %0 = "tf.MatMul"(%a, %b) : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @stale_type(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  // expected-warning @+1 {{result 0 is typed tensor<2xf32>, but it is a tensor<3xf32>}}
  %0 = "tf.Sum"(%a, %b) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xf32>
  return
}

// -----

// MLIR refuses this, but the kernel takes it.
func.func @value_in_a_vector(%a: tensor<2xi32>, %b: tensor<1xf32>) {
  %0 = "tf.Fill"(%a, %b) : (tensor<2xi32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

// A conflict counts only where the op always runs.
func.func private @never_called(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  %0 = "tf.Mul"(%v, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func private @called(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  // expected-error @+1 {{do not broadcast}}
  %0 = "tf.Mul"(%v, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
func.func @caller(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  "tf.PartitionedCall"(%v, %w) <{f = @called}> : (tensor<2xf32>, tensor<3xf32>) -> ()
  return
}

// -----

func.func private @branch(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  %0 = "tf.Mul"(%v, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
func.func @conditional(%p: tensor<i1>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  "tf.If"(%p, %v, %w) <{else_branch = @branch, is_stateless = true, then_branch = @branch}> : (tensor<i1>, tensor<2xf32>, tensor<3xf32>) -> ()
  return
}

// -----

func.func @in_a_region(%p: tensor<i1>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  "tf.IfRegion"(%p) <{is_stateless = true}> ({
    %0 = "tf.Mul"(%v, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// -----

func.func @behind_a_switch(%p: tensor<i1>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  tf_executor.graph {
    %s:3 = tf_executor.Switch %v, %p : tensor<2xf32>
    %0:2 = tf_executor.island wraps "tf.Mul"(%s#1, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  }
  return
}

// -----

// A stale type is wrong wherever it stands.
func.func private @stale_in_a_private_function(%v: tensor<2xf32>) {
  // expected-warning @+1 {{result 0 is typed tensor<3xf32>, but it is a tensor<2xf32>}}
  %0 = "tf.Abs"(%v) : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @test(tensor<*xf32>) -> tensor<i1>
func.func @argument_of_a_call(%w: tensor<3xf32>) {
  // expected-warning @+1 {{operand 0 is a tensor<3xf32>, but @two's argument 0 is a tensor<2xf32>}}
  %0 = "tf.PartitionedCall"(%w) <{f = @two}> : (tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @test(tensor<*xf32>) -> tensor<i1>
func.func @result_of_a_branch(%p: tensor<i1>, %v: tensor<2xf32>) {
  // expected-error @+1 {{@two's result 0 is a tensor<2xf32>, but result 0 is a tensor<3xf32>}}
  %0 = "tf.If"(%p, %v) <{else_branch = @two, is_stateless = true, then_branch = @two}> : (tensor<i1>, tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @test(tensor<*xf32>) -> tensor<i1>
func.func @branches_disagree(%i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error @+1 {{@two's argument 0 is a tensor<2xf32>, but @three's argument 0 is a tensor<3xf32>}}
  %0 = "tf.Case"(%i, %u) <{branches = [@two, @three], is_stateless = true}> : (tensor<i32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @test(tensor<*xf32>) -> tensor<i1>
func.func @index_of_a_case(%u: tensor<*xf32>, %q: tensor<2xi32>) {
  // expected-error @+1 {{the index is a tensor<2xi32>, but must be a scalar}}
  %0 = "tf.Case"(%q, %u) <{branches = [@two], is_stateless = true}> : (tensor<2xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @test(tensor<*xf32>) -> tensor<i1>
func.func @loop_value(%w: tensor<3xf32>) {
  // expected-error @+1 {{operand 0 is a tensor<3xf32>, but @two's argument 0 is a tensor<2xf32>}}
  %0 = "tf.While"(%w) <{body = @two, cond = @test, is_stateless = true}> : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @yield_of_a_region(%p: tensor<i1>, %v: tensor<2xf32>, %w: tensor<3xf32>) {
  // expected-error @+1 {{region 1's result 0 is a tensor<3xf32>, but result 0 is a tensor<2xf32>}}
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    "tf.Yield"(%v) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%w) : (tensor<3xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32>
  return
}
