// RUN: tf-opt %s -split-input-file -verify-diagnostics -verify-values --load %S/Inputs/passes.py \
// RUN:   -p tf-cse,sin-to-cos,floor-to-truncate,neg-to-gather,tf-dce

// The error is at the first node that differs, not at the output.
func.func @main(%x: tensor<?x3xf32>) -> tensor<?x3xf32>
    attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = "tf.Exp"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("before")
  // expected-error @+1 {{node 'wave' (Cos): the pass 'sin-to-cos' changed the output 'y': 6 of 6 values differ, by up to}}
  %1 = "tf.Sin"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("wave")
  %2 = "tf.Tanh"(%1) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("y")
  return %2 : tensor<?x3xf32>
}

// -----

// The search goes into the functions that are called.
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%x) <{f = @inner}> : (tensor<f32>) -> tensor<f32> loc("call")
  return %0 : tensor<f32>
}
func.func private @inner(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{node 'wave' (Cos) in function 'inner': the pass 'sin-to-cos' changed the output 'output_0'}}
  %0 = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("wave")
  return %0 : tensor<f32>
}

// -----

// A graph of islands runs too, with its Placeholder fed, and with both values of a flag.
func.func @main() -> tensor<f32> {
  %g = tf_executor.graph {
    %x, %xc = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<f32> loc("x")
    %p, %pc = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<>} : () -> tensor<i1> loc("p")
    %f, %t, %sc = tf_executor.Switch %x, %p : tensor<f32> loc("switch")
    // expected-error @+1 {{the pass 'sin-to-cos' changed the output}}
    %w, %wc = tf_executor.island wraps "tf.Sin"(%f) : (tensor<f32>) -> tensor<f32> loc("wave")
    %y, %i, %mc = tf_executor.Merge %w, %t : tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %g : tensor<f32>
}

// -----

// Seeded integers include negative ones.
func.func @main(%x: tensor<16xi32>) -> tensor<16xi32> {
  %two = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{the pass 'floor-to-truncate' changed the output 'output_0'}}
  %0 = "tf.FloorDiv"(%x, %two) : (tensor<16xi32>, tensor<i32>) -> tensor<16xi32> loc("half")
  return %0 : tensor<16xi32>
}

// -----

// expected-error @+1 {{the pass 'sin-to-cos' changed the variable 'input'}}
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  %1 = "tf.Sin"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  "tf.AssignVariableOp"(%v, %1) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

// -----

// A module that fails only after the pass.
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error @+1 {{node 'y' (GatherV2): index}}
  %0 = "tf.Neg"(%x) : (tensor<2xi32>) -> tensor<2xi32> loc("y")
  return %0 : tensor<2xi32>
}

// -----

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  // expected-warning @+1 {{no values were checked for the pass 'sin-to-cos': 1 op cannot be run; 1 x Acme, such as node 'custom': it has no kernel}}
  %0 = "tf.Acme"(%x) : (tensor<f32>) -> tensor<f32> loc("custom")
  %1 = "tf.Sin"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
