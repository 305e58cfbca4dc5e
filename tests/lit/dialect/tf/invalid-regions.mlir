// The regions of If, Case and While must fit their op.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

func.func @one_branch(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{needs 2 regions, but has 1}}
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @no_branches(%i: tensor<i32>) {
  // expected-error @+1 {{needs at least 1 region}}
  "tf.CaseRegion"(%i) <{is_stateless = true}> : (tensor<i32>) -> ()
  return
}

// -----

func.func @two_conditions(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{needs 1 operand, but has 2}}
  %0 = "tf.IfRegion"(%p, %p) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>, tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @no_statelessness(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{the required attribute 'is_stateless' is missing}}
  %0 = "tf.IfRegion"(%p) <{}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @no_yield(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{region 1 must be one block that ends with tf.Yield}}
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.NoOp"() : () -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @branch_with_arguments(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{region 0 must have no arguments}}
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @too_many_results(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{the results of region 1 are [float32, float32], but the op's results are [float32]}}
  %0 = "tf.IfRegion"(%p) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x, %x) : (tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @result_of_another_dtype(%i: tensor<i32>) {
  // expected-error @+1 {{the results of region 0 are [int32], but the op's results are [float32]}}
  %0 = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
    "tf.Yield"(%i) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @condition_of_another_dtype(%x: tensor<f32>) {
  // expected-error @+1 {{the condition is a tensor<f32>, but must be bool}}
  %0 = "tf.IfRegion"(%x) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @condition_of_unknown_rank(%x: tensor<f32>, %q: tensor<*xi1>) {
  // expected-error @+1 {{the condition is a tensor<*xi1>, but must be a scalar}}
  %0 = "tf.IfRegion"(%q) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<*xi1>) -> tensor<f32>
  return
}

// -----

func.func @index_is_a_vector(%x: tensor<f32>, %q: tensor<1xi32>) {
  // expected-error @+1 {{the index is a tensor<1xi32>, but must be a scalar}}
  %0 = "tf.CaseRegion"(%q) <{is_stateless = true}> ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @loop_without_a_condition(%x: tensor<f32>) {
  // expected-error @+1 {{the condition must yield a boolean, and then no or all its arguments}}
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"() : () -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @condition_yields_another_value(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{the condition must yield a boolean, and then no or all its arguments}}
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p, %x) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @body_without_arguments(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{the body's arguments are [], but the op's results are [float32]}}
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @no_iterations(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error @+1 {{attribute 'parallel_iterations' must be at least 1}}
  %0 = "tf.WhileRegion"(%x) <{is_stateless = true, parallel_iterations = 0}> ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<f32>):
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @yield_in_a_function() {
  // expected-error @+1 {{must be directly inside a region of a tf op}}
  "tf.Yield"() : () -> ()
}
