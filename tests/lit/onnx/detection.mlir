// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?x4xf32>, %arg1: tensor<?xf32>) -> tensor<?xi32> attributes {tf.entry_function = {control_outputs = "", inputs = "boxes,scores", outputs = "suppress"}} {
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>

  // One image with one class, of which only the index is kept.
  // CHECK: = Unsqueeze (boxes, {{.*}})
  // CHECK: = Unsqueeze (scores, {{.*}})
  // CHECK: = NonMaxSuppression ({{.*}})
  // CHECK: = Gather <axis: int = 1> ({{.*}})
  // CHECK: = Cast <to: int = 6> ({{.*}})
  %0 = "tf.NonMaxSuppressionV3"(%arg0, %arg1, %cst, %cst_0, %cst_1) : (tensor<?x4xf32>, tensor<?xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?xi32> loc("suppress")
  return %0 : tensor<?xi32>
}
