// RUN: tf-opt --load %S/Inputs/declarative.py -p fuse %s | FileCheck %s

// CHECK-LABEL: func.func @gelu_with_operands_in_either_order(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @gelu_with_operands_in_either_order(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @constant_within_the_tolerance(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @constant_within_the_tolerance(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<1.41421> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @constant_outside_the_tolerance(
// CHECK: %0 = "tf.Mul"(%cst, %arg0) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %1 = "tf.RealDiv"(%arg0, %cst_1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT: %2 = "tf.Erf"(%1) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %3 = "tf.AddV2"(%2, %cst_0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT: %4 = "tf.Mul"(%3, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %4 : tensor<4xf32>
func.func @constant_outside_the_tolerance(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<1.414> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @nearest_half_precision_constant(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf16>) -> tensor<4xf16> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf16>
func.func @nearest_half_precision_constant(%x: tensor<4xf16>) -> tensor<4xf16> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f16>}> : () -> tensor<f16>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f16>}> : () -> tensor<f16>
  %root = "tf.Const"() <{value = dense<1.414> : tensor<f16>}> : () -> tensor<f16>
  %h = "tf.Mul"(%half, %x) : (tensor<f16>, tensor<4xf16>) -> tensor<4xf16>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf16>, tensor<f16>) -> tensor<4xf16>
  %erf = "tf.Erf"(%d) : (tensor<4xf16>) -> tensor<4xf16>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf16>, tensor<f16>) -> tensor<4xf16>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xf16> loc("y")
  return %y : tensor<4xf16>
}

// CHECK-LABEL: func.func @constant_behind_an_identity(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @constant_behind_an_identity(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %read = "tf.Identity"(%half) : (tensor<f32>) -> tensor<f32>
  %h = "tf.Mul"(%read, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @repeated_constant_that_changes_no_shape(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @repeated_constant_that_changes_no_shape(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %root = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @repeated_constant_that_broadcasts(
// CHECK: %0 = "tf.Mul"(%cst, %arg0) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %1 = "tf.RealDiv"(%arg0, %cst_1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT: %2 = "tf.Erf"(%1) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %3 = "tf.AddV2"(%2, %cst_0) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %4 = "tf.Mul"(%3, %0) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> loc("y")
// CHECK-NEXT: return %4 : tensor<2x4xf32>
func.func @repeated_constant_that_broadcasts(%x: tensor<4xf32>) -> tensor<2x4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %root = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.AddV2"(%erf, %one) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> loc("y")
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @add_stands_for_add_v2(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32> loc("y")
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @add_stands_for_add_v2(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %d = "tf.RealDiv"(%x, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %erf = "tf.Erf"(%d) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "tf.Add"(%erf, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %y = "tf.Mul"(%s, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc("y")
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @second_source(
// CHECK-NEXT: %0 = "tf.AcmeGelu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %0 : tensor<4xf32>
func.func @second_source(%x: tensor<4xf32>) -> tensor<4xf32> {
  %half = "tf.Const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %root = "tf.Const"() <{value = dense<0.707106769> : tensor<f32>}> : () -> tensor<f32>
  %h = "tf.Mul"(%x, %half) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %n = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %m = "tf.Mul"(%n, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %e = "tf.Erfc"(%m) : (tensor<4xf32>) -> tensor<4xf32>
  %y = "tf.Mul"(%h, %e) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @layer_norm_with_equal_constants(
// CHECK-NEXT: %0 = "tf.AcmeLayerNorm"(%arg0, %arg1, %arg2) {epsilon = 1.000000e-03 : f32} : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @layer_norm_with_equal_constants(%x: tensor<2x4xf32>, %g: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %axis = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %again = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %eps = "tf.Const"() <{value = dense<1.0e-3> : tensor<f32>}> : () -> tensor<f32>
  %mean = "tf.Mean"(%x, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sq = "tf.SquaredDifference"(%mean, %x) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %variance = "tf.Mean"(%sq, %again) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sum = "tf.AddV2"(%eps, %variance) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %inv = "tf.Rsqrt"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %scale = "tf.Mul"(%g, %inv) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %scaled = "tf.Mul"(%x, %scale) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %shift = "tf.Mul"(%scale, %mean) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %offset = "tf.Sub"(%b, %shift) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tf.AddV2"(%offset, %scaled) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @layer_norm_with_the_mean_computed_twice(
// CHECK-NEXT: %0 = "tf.AcmeLayerNorm"(%arg0, %arg1, %arg2) {epsilon = 1.000000e-03 : f32} : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @layer_norm_with_the_mean_computed_twice(%x: tensor<2x4xf32>, %g: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %axis = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %again = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %eps = "tf.Const"() <{value = dense<1.0e-3> : tensor<f32>}> : () -> tensor<f32>
  %mean = "tf.Mean"(%x, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %twin = "tf.Mean"(%x, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sq = "tf.SquaredDifference"(%twin, %x) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %variance = "tf.Mean"(%sq, %again) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sum = "tf.AddV2"(%eps, %variance) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %inv = "tf.Rsqrt"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %scale = "tf.Mul"(%g, %inv) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %scaled = "tf.Mul"(%x, %scale) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %shift = "tf.Mul"(%scale, %mean) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %offset = "tf.Sub"(%b, %shift) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tf.AddV2"(%offset, %scaled) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @captured_constants_differ(
// CHECK: %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT: %1 = "tf.SquaredDifference"(%0, %arg0) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %2 = "tf.Mean"(%1, %cst_0) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT: %3 = "tf.AddV2"(%cst_1, %2) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT: %4 = "tf.Rsqrt"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT: %5 = "tf.Mul"(%arg1, %4) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %6 = "tf.Mul"(%arg0, %5) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %7 = "tf.Mul"(%5, %0) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %8 = "tf.Sub"(%arg2, %7) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %9 = "tf.AddV2"(%8, %6) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %9 : tensor<2x4xf32>
func.func @captured_constants_differ(%x: tensor<2x4xf32>, %g: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %axis = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %again = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %eps = "tf.Const"() <{value = dense<1.0e-3> : tensor<f32>}> : () -> tensor<f32>
  %mean = "tf.Mean"(%x, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sq = "tf.SquaredDifference"(%mean, %x) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %variance = "tf.Mean"(%sq, %again) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sum = "tf.AddV2"(%eps, %variance) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %inv = "tf.Rsqrt"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %scale = "tf.Mul"(%g, %inv) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %scaled = "tf.Mul"(%x, %scale) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %shift = "tf.Mul"(%scale, %mean) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %offset = "tf.Sub"(%b, %shift) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tf.AddV2"(%offset, %scaled) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @condition_is_false(
// CHECK: %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT: %1 = "tf.SquaredDifference"(%0, %arg0) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %2 = "tf.Mean"(%1, %cst_0) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT: %3 = "tf.AddV2"(%cst_1, %2) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT: %4 = "tf.Rsqrt"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT: %5 = "tf.Mul"(%arg1, %4) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %6 = "tf.Mul"(%arg0, %5) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %7 = "tf.Mul"(%5, %0) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %8 = "tf.Sub"(%arg2, %7) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %9 = "tf.AddV2"(%8, %6) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %9 : tensor<2x4xf32>
func.func @condition_is_false(%x: tensor<2x4xf32>, %g: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %axis = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %again = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %eps = "tf.Const"() <{value = dense<1.0e-3> : tensor<f32>}> : () -> tensor<f32>
  %mean = "tf.Mean"(%x, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sq = "tf.SquaredDifference"(%mean, %x) : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %variance = "tf.Mean"(%sq, %again) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %sum = "tf.AddV2"(%eps, %variance) : (tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %inv = "tf.Rsqrt"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %scale = "tf.Mul"(%g, %inv) : (tensor<4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %scaled = "tf.Mul"(%x, %scale) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %shift = "tf.Mul"(%scale, %mean) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %offset = "tf.Sub"(%b, %shift) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "tf.AddV2"(%offset, %scaled) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @one_value_used_twice(
// CHECK-NEXT: %0 = "tf.AcmeSwish"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @one_value_used_twice(%x: tensor<f32>) -> tensor<f32> {
  %s = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32>
  %y = "tf.Mul"(%s, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @two_values_where_one_is_wanted(
// CHECK-NEXT: %0 = "tf.Sigmoid"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1 : tensor<f32>
func.func @two_values_where_one_is_wanted(%x: tensor<f32>, %z: tensor<f32>) -> tensor<f32> {
  %s = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32>
  %y = "tf.Mul"(%s, %z) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @inner_op_has_another_user(
// CHECK-NEXT: %0 = "tf.Sigmoid"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1, %0 : tensor<f32>, tensor<f32>
func.func @inner_op_has_another_user(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %s = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32>
  %y = "tf.Mul"(%s, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y, %s : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @inner_op_may_be_shared(
// CHECK-NEXT: %0 = "tf.Exp"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %arg0, %0 : tensor<f32>, tensor<f32>
func.func @inner_op_may_be_shared(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %e = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %y = "tf.Log"(%e) : (tensor<f32>) -> tensor<f32>
  return %y, %e : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @inner_op_on_another_device(
// CHECK-NEXT: %0 = "tf.Sigmoid"(%arg0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1 : tensor<f32>
func.func @inner_op_on_another_device(%x: tensor<f32>) -> tensor<f32> {
  %s = "tf.Sigmoid"(%x) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  %y = "tf.Mul"(%s, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @inner_op_reads_state(
// CHECK-NEXT: %0 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Square"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1 : tensor<f32>
func.func @inner_op_reads_state(%v: tensor<!tf_type.resource>) -> tensor<f32> {
  %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %y = "tf.Square"(%r) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @inner_op_is_a_target(
// CHECK-NEXT: %0 = "tf.Sigmoid"(%arg0) : (tensor<f32>) -> tensor<f32> loc("s")
// CHECK-NEXT: %1 = "tf.Mul"(%0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: return %1 : tensor<f32>
func.func @inner_op_is_a_target(%x: tensor<f32>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "s", inputs = "x", outputs = "y"}} {
  %s = "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32> loc("s")
  %y = "tf.Mul"(%s, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @captured_attribute(
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %arg1) <{grad_a = false, grad_b = false, transpose_a = true, transpose_b = true}> : (tensor<3x2xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @captured_attribute(%a: tensor<3x2xf32>, %b: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%a, %perm) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %y = "tf.MatMul"(%t, %b) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @missing_attribute_is_its_default(
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %arg1) <{grad_a = false, grad_b = false, transpose_a = true, transpose_b = false}> : (tensor<3x2xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: return %0 : tensor<2x4xf32>
func.func @missing_attribute_is_its_default(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %t = "tf.Transpose"(%a, %perm) : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %y = "tf.MatMul"(%t, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @unmentioned_attribute_must_be_its_default(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: %1 = "tf.MatMul"(%0, %arg1) <{transpose_a = true}> : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
// CHECK-NEXT: return %1 : tensor<3x4xf32>
func.func @unmentioned_attribute_must_be_its_default(%a: tensor<3x2xf32>, %b: tensor<2x4xf32>) -> tensor<3x4xf32> {
  %perm = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%a, %perm) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %y = "tf.MatMul"(%t, %b) <{transpose_a = true}> : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @attribute_may_be_anything(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @attribute_may_be_anything(%x: tensor<f32>) -> tensor<f32> {
  %l = "tf.LeakyRelu"(%x) <{alpha = 0.7 : f32}> : (tensor<f32>) -> tensor<f32>
  %y = "tf.Relu"(%l) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @required_attribute(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0 : tensor<f32>
func.func @required_attribute(%x: tensor<f32>) -> tensor<f32> {
  %l = "tf.LeakyRelu"(%x) <{alpha = 0.3 : f32}> : (tensor<f32>) -> tensor<f32>
  %y = "tf.Elu"(%l) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @required_attribute_differs(
// CHECK-NEXT: %0 = "tf.LeakyRelu"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Elu"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %1 : tensor<f32>
func.func @required_attribute_differs(%x: tensor<f32>) -> tensor<f32> {
  %l = "tf.LeakyRelu"(%x) : (tensor<f32>) -> tensor<f32>
  %y = "tf.Elu"(%l) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @replacement_is_a_number(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT: return %cst : tensor<i64>
func.func @replacement_is_a_number(%x: tensor<i64>) -> tensor<i64> {
  %y = "tf.Sub"(%x, %x) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %y : tensor<i64>
}

// CHECK-LABEL: func.func @replacement_declines(
// CHECK-NEXT: %0 = "tf.Sub"(%arg0, %arg0) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
// CHECK-NEXT: return %0 : tensor<2xi64>
func.func @replacement_declines(%x: tensor<2xi64>) -> tensor<2xi64> {
  %y = "tf.Sub"(%x, %x) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// CHECK-LABEL: func.func @results_of_two_ops(
// CHECK-NEXT: %0:2 = "tf.AcmeSinPow"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc("power")
// CHECK-NEXT: return %0#0, %0#1 : tensor<f32>, tensor<f32>
func.func @results_of_two_ops(%x: tensor<f32>, %n: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %power = "tf.Pow"(%x, %n) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("power")
  %sine = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("sine")
  return %sine, %power : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @input_between_the_two_ops(
// CHECK-NEXT: %0 = "tf.Tanh"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1:2 = "tf.AcmeSinPow"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT: return %1#0, %1#1 : tensor<f32>, tensor<f32>
func.func @input_between_the_two_ops(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %sine = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %n = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %power = "tf.Pow"(%x, %n) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sine, %power : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @one_result_is_needed_for_the_other(
// CHECK-NEXT: %0 = "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Tanh"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %2 = "tf.Pow"(%arg0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %2 : tensor<f32>, tensor<f32>
func.func @one_result_is_needed_for_the_other(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %sine = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %n = "tf.Tanh"(%sine) : (tensor<f32>) -> tensor<f32>
  %power = "tf.Pow"(%x, %n) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sine, %power : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @only_one_of_the_two_ops(
// CHECK-NEXT: %0 = "tf.Sin"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: %1 = "tf.Pow"(%arg1, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT: return %0, %1 : tensor<f32>, tensor<f32>
func.func @only_one_of_the_two_ops(%x: tensor<f32>, %z: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %sine = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %power = "tf.Pow"(%z, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sine, %power : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @one_result_of_several(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %0 = "tf.Max"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x1xf32>
// CHECK-NEXT: return %0 : tensor<2x1xf32>
func.func @one_result_of_several(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %k = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %v, %i = "tf.TopKV2"(%x, %k) : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
  return %v : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @other_result_is_used(
// CHECK: %values, %indices = "tf.TopKV2"(%arg0, %cst) : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
// CHECK-NEXT: return %values, %indices : tensor<2x1xf32>, tensor<2x1xi32>
func.func @other_result_is_used(%x: tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>) {
  %k = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %v, %i = "tf.TopKV2"(%x, %k) : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
  return %v, %i : tensor<2x1xf32>, tensor<2x1xi32>
}

// CHECK-LABEL: func.func @list_of_results(
// CHECK-NEXT: return %arg0 : tensor<4xf32>
func.func @list_of_results(%x: tensor<4xf32>) -> tensor<4xf32> {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %a, %b = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %y = "tf.ConcatV2"(%a, %b, %axis) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @list_in_another_order(
// CHECK: %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT: %1 = "tf.ConcatV2"(%0#1, %0#0, %cst) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
// CHECK-NEXT: return %1 : tensor<4xf32>
func.func @list_in_another_order(%x: tensor<4xf32>) -> tensor<4xf32> {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %a, %b = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %y = "tf.ConcatV2"(%b, %a, %axis) : (tensor<2xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @op_without_results(
// CHECK-NEXT: return %arg0 : tensor<f32>
func.func @op_without_results(%x: tensor<f32>) -> tensor<f32> {
  %yes = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  "tf.Assert"(%yes, %x) : (tensor<i1>, tensor<f32>) -> ()
  return %x : tensor<f32>
}

// CHECK-LABEL: func.func @control_edge_into_an_inner_op(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Assert"(%arg1, %arg0) : (tensor<i1>, tensor<f32>) -> () loc("check")
// CHECK-NEXT: %outputs, %control_0 = tf_executor.island(%control) wraps "tf.AcmeSwish"(%arg0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<f32>
func.func @control_edge_into_an_inner_op(%x: tensor<f32>, %ok: tensor<i1>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %check = tf_executor.island wraps "tf.Assert"(%ok, %x) : (tensor<i1>, tensor<f32>) -> () loc("check")
    %s, %s_done = tf_executor.island(%check) wraps "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32> loc("s")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%x, %s) {device = "/GPU:0"} : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @control_edge_out_of_an_inner_op(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %control_0 = tf_executor.island(%control) wraps "tf.Acme"() : () -> () loc("second")
// CHECK-NEXT: %outputs, %control_1 = tf_executor.island(%control) wraps "tf.AcmeSwish"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs, %control_0 : tensor<f32>, !tf_executor.control
func.func @control_edge_out_of_an_inner_op(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %s, %s_done = tf_executor.island(%first) wraps "tf.Sigmoid"(%x) : (tensor<f32>) -> tensor<f32> loc("s")
    %second = tf_executor.island(%s_done) wraps "tf.Acme"() : () -> () loc("second")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%x, %s) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y, %second : tensor<f32>, !tf_executor.control
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @fetched_results_of_two_ops(
// CHECK-NEXT: %0:2 = tf_executor.graph {
// CHECK-NEXT: %control = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
// CHECK-NEXT: %outputs:2, %control_0 = tf_executor.island wraps "tf.AcmeSinPow"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) loc("sine")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control) wraps "tf.Identity"(%outputs#1) : (tensor<f32>) -> tensor<f32> loc("power")
// CHECK-NEXT: tf_executor.fetch %outputs#0, %outputs_1 : tensor<f32>, tensor<f32>
func.func @fetched_results_of_two_ops(%x: tensor<f32>, %n: tensor<f32>) -> (tensor<f32>, tensor<f32>)
    attributes {tf.entry_function = {control_outputs = "", inputs = "x,n", outputs = "sine,power"}} {
  %graph:2 = tf_executor.graph {
    %first = tf_executor.island wraps "tf.Acme"() : () -> () loc("first")
    %sine, %sine_done = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("sine")
    %power, %power_done = tf_executor.island(%first) wraps "tf.Pow"(%x, %n) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("power")
    tf_executor.fetch %sine, %power : tensor<f32>, tensor<f32>
  }
  return %graph#0, %graph#1 : tensor<f32>, tensor<f32>
}
