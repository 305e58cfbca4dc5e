// RUN: tf-opt %s --load %S/Inputs/edits.py -p mistakes -split-input-file -verify-diagnostics

func.func @patterns_that_undo_each_other(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{the patterns back and there never stop matching}}
  %0 = "tf.Sinh"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  return %0 : tensor<f32>
}

// -----

func.func @wrong_shape(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-error @+1 {{the pattern wrong_shape gives a tensor<2xf32> in place of a tensor<3x2xf32>}}
  %0 = "tf.Neg"(%x) : (tensor<3x2xf32>) -> tensor<3x2xf32> loc("y")
  return %0 : tensor<3x2xf32>
}

// -----

func.func @wrong_count(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{the pattern wrong_count gives 2 values in place of 1}}
  %0 = "tf.Erf"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  return %0 : tensor<f32>
}

// -----

func.func @every_new_op_has_the_line_of_the_old(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{op Ceil in function 'every_new_op_has_the_line_of_the_old': no ceiling}}
  %0 = "tf.Floor"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  return %0 : tensor<f32>
}

// -----

func.func @misspelt_attribute(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-warning @+1 {{the pass 'mistakes' set 'tranpose_a', which is no attribute of this op}}
  %0 = "tf.MatMul"(%x, %x) {came_with_the_input = 1} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
