// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<?x3xf32>, %arg1: tensor<?x3xi32>) -> (tensor<?xf32>, tensor<3xf32>, tensor<?xi32>, tensor<?xf32>, tensor<?x3xf32>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,i", outputs = "mean,unknown,sum,max,cumsum"}} {
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>

  // A mean over a known size.
  // CHECK: = ReduceMean <keepdims: int = 0> (x, {{.*}})
  %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = false}> : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?xf32> loc("mean")
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>

  // Over an unknown size it may be the mean of nothing, which is NaN.
  // CHECK: = Shape (x)
  // CHECK: = Gather ({{.*}})
  // CHECK: = ReduceProd <keepdims: int = 0> ({{.*}})
  // CHECK: = ReduceSum <keepdims: int = 0> (x, {{.*}})
  // CHECK: = Cast <to: int = 1> ({{.*}})
  // CHECK: = Div ({{.*}})
  %1 = "tf.Mean"(%arg0, %cst_0) <{keep_dims = false}> : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<3xf32> loc("unknown")
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>

  // The runtime would saturate an int32 sum.
  // CHECK: = Cast <to: int = 7> (i)
  // CHECK: = ReduceSum <keepdims: int = 0> ({{.*}})
  // CHECK: = Cast <to: int = 6> ({{.*}})
  %2 = "tf.Sum"(%arg1, %cst_1) <{keep_dims = false}> : (tensor<?x3xi32>, tensor<1xi32>) -> tensor<?xi32> loc("sum")
  %cst_2 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>

  // It may pass over a NaN.
  // CHECK: = ReduceMax <keepdims: int = 0> (x, {{.*}})
  // CHECK: = IsNaN (x)
  // CHECK: = Cast <to: int = 2> ({{.*}})
  // CHECK: = ReduceMax <keepdims: int = 0> ({{.*}})
  // CHECK: = Cast <to: int = 9> ({{.*}})
  // CHECK: = Where ({{.*}})
  %3 = "tf.Max"(%arg0, %cst_2) <{keep_dims = false}> : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?xf32> loc("max")
  %cst_3 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>

  // A scan that ONNX has.
  // CHECK: = CumSum <exclusive: int = 1, reverse: int = 0> (x, {{.*}})
  %4 = "tf.Cumsum"(%arg0, %cst_3) <{exclusive = true, reverse = false}> : (tensor<?x3xf32>, tensor<i32>) -> tensor<?x3xf32> loc("cumsum")
  return %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<3xf32>, tensor<?xi32>, tensor<?xf32>, tensor<?x3xf32>
}
