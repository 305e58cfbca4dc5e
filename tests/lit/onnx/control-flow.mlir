// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

// The loop carries the counter and the state. The weight never changes, so the body reads it
// from outside, and the condition is computed before the loop and at the end of the body.
// CHECK:      = Greater (n,
// CHECK:      = Loop ("", {{.*}}, n, x) <body: graph = "loop/body" (int64 {{.*}}, bool {{.*}}, int32 {{.*}}, float[2] {{.*}}) =>
// CHECK:        = Mul ({{.*}}, w)
// CHECK:        = Greater (

// A negative index takes the last branch, as a large one does.
// CHECK:      = Less (n,
// CHECK-NEXT: = Where (
// CHECK-NEXT: = LessOrEqual (
// CHECK-NEXT: = If (
// CHECK-NEXT:   = Neg (x)
// CHECK-NEXT: else_branch
// CHECK-NEXT:   = Identity (x)
func.func @main(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
    attributes {tf.entry_function = {inputs = "n,x,w", outputs = "loop:1,choice"}} {
  %0:3 = "tf.While"(%n, %x, %w) <{cond = @goes_on, body = @step, is_stateless = true}> : (tensor<i32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>) loc("loop")
  %1 = "tf.Case"(%n, %x) <{branches = [@negate, @keep], is_stateless = true}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32> loc("choice")
  return %0#1, %1 : tensor<2xf32>, tensor<2xf32>
}
func.func private @goes_on(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<i1> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Greater"(%n, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @step(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Sub"(%n, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Mul"(%x, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %w : tensor<i32>, tensor<2xf32>, tensor<2xf32>
}
func.func private @negate(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @keep(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
