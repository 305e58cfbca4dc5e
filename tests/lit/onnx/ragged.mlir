// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?xi32>) -> (tensor<?xi64>, tensor<?xi32>) attributes {tf.entry_function = {control_outputs = "", inputs = "limits", outputs = "ranges,ranges:1"}} {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>

  // Rows of different lengths need no loop.
  // CHECK: = Sub (limits, {{.*}})
  // CHECK: = Reshape ({{.*}})
  // CHECK: = Mul ({{.*}})
  // CHECK: = Gather ({{.*}})
  // CHECK: = Add ({{.*}})
  %rt_nested_splits, %rt_dense_values = "tf.RaggedRange"(%cst, %arg0, %cst_0) : (tensor<i32>, tensor<?xi32>, tensor<i32>) -> (tensor<?xi64>, tensor<?xi32>) loc("ranges")
  return %rt_nested_splits, %rt_dense_values : tensor<?xi64>, tensor<?xi32>
}
