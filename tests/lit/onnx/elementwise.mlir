// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?x3xf32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi16>) -> (tensor<?x3xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?x3xf32>, tensor<?xi16>, tensor<?x3xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,i,s", outputs = "tanh,floor,modulo,round,widened,composite"}} {

  // An op that ONNX has is one node.
  // CHECK: = Tanh (x)
  %0 = "tf.Tanh"(%arg0) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("tanh")
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>

  // ONNX's Div truncates, so a negative quotient is corrected.
  // CHECK: = Div (i, {{.*}})
  // CHECK: = Mul ({{.*}})
  // CHECK: = And ({{.*}})
  // CHECK: = Cast <to: int = 6> ({{.*}})
  // CHECK: = Sub ({{.*}})
  %1 = "tf.FloorDiv"(%arg1, %cst) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32> loc("floor")
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>

  // Its Mod has the divisor's sign, as FloorMod does.
  // CHECK: = Mod (i, {{.*}})
  %2 = "tf.FloorMod"(%arg1, %cst_0) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32> loc("modulo")

  // Both round halves to even.
  // CHECK: = Round (x)
  %3 = "tf.Round"(%arg0) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("round")
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i16>}> : () -> tensor<i16>

  // The runtime has no Max for int16, and int32 is exact.
  // CHECK: = Cast <to: int = 6> (s)
  // CHECK: = Max ({{.*}})
  // CHECK: = Cast <to: int = 5> ({{.*}})
  %4 = "tf.Maximum"(%arg2, %cst_1) : (tensor<?xi16>, tensor<i16>) -> tensor<?xi16> loc("widened")
  %cst_2 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>

  // A composite goes through its decomposition.
  // CHECK: = Sub (x, composite_1)
  // CHECK: = Mul ({{.*}})
  %5 = "tf.SquaredDifference"(%arg0, %cst_2) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32> loc("composite")
  return %0, %1, %2, %3, %4, %5 : tensor<?x3xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?x3xf32>, tensor<?xi16>, tensor<?x3xf32>
}
