// RUN: tf-opt %s -split-input-file -verify-diagnostics | FileCheck %s

// Ops that no rule writes in this form are parsed and printed too.
// CHECK: "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
// CHECK:   "stablehlo.compare"(%arg1, %arg2) <{comparison_direction = #stablehlo<comparison_direction LT>}>
func.func @sort(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "stablehlo.sort"(%x) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %1 = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @no_broadcasting(%x: tensor<2x3xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{the operands must have one shape}}
  %0 = "stablehlo.add"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @wrong_dtype(%x: tensor<3xi32>) {
  // expected-error @below {{takes no elements of int32}}
  %0 = "stablehlo.tanh"(%x) : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @wrong_result(%x: tensor<2x3xf32>) {
  // expected-error @below {{result 0 is tensor<2x3xf32>, but must be tensor<3x2xf32>}}
  %0 = "stablehlo.transpose"(%x) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @missing_attribute(%x: tensor<2x3xf32>) {
  // expected-error @below {{the required attribute 'permutation' is missing}}
  %0 = "stablehlo.transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @unequal_contraction(%x: tensor<2x3xf32>) {
  // expected-error @below {{the axes of tensor<2x3xf32> and tensor<2x3xf32> differ}}
  %0 = "stablehlo.dot_general"(%x, %x) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// Types are checked only where they are static.
// CHECK: "stablehlo.negate"(%arg0) : (tensor<?xf32>) -> tensor<?xf32>
func.func @unknown_size(%x: tensor<?xf32>) {
  %0 = "stablehlo.negate"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return
}
