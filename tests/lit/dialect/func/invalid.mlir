// Functions are held to their types.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

func.func private @twice()
// expected-error @+1 {{@twice is defined twice}}
func.func private @twice()

// -----

// expected-error @+1 {{must end with a return}}
func.func @no_return() {
  "tf.NoOp"() : () -> ()
}

// -----

func.func @early_return() {
  // expected-error @+1 {{must be the last op of a function}}
  return
  return
}

// -----

func.func @returned_type(%x: tensor<f32>) -> tensor<*xf32> {
  // expected-error @+1 {{returns (tensor<f32>), but the function's type says (tensor<*xf32>)}}
  return %x : tensor<f32>
}

// -----

// expected-error @+1 {{its arguments do not have the types that its function type says}}
"func.func"() <{sym_name = "argument_type", function_type = (tensor<f32>) -> ()}> ({
^bb0(%i: tensor<i32>):
  return
}) : () -> ()

// -----

// expected-error @+1 {{has 1 argument, but attributes for 2}}
func.func private @argument_attributes(tensor<f32>) attributes {arg_attrs = [{}, {}]}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @call_needs_the_very_type(%u: tensor<*xf32>) {
  // expected-error @+1 {{argument 0 of @callee is tensor<f32>, not tensor<*xf32>}}
  %0 = call @callee(%u) : (tensor<*xf32>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @call_without_results(%x: tensor<f32>) {
  // expected-error @+1 {{@callee has 1 result, but the call has 0}}
  call @callee(%x) : (tensor<f32>) -> ()
  return
}

// -----

func.func @branch_to_the_entry() {
^entry:
  // expected-error @+1 {{cannot branch to the first block of a region}}
  cf.br ^entry
}
