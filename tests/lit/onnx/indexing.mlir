// RUN: tf-translate -to-onnx %s -verify-values 2>&1 | FileCheck %s
// CHECK-NOT: warning

func.func @main(%arg0: tensor<12x12xf32>, %arg1: tensor<12xi32>) -> (tensor<12xf32>, tensor<10x12xf32>, tensor<12x4xf32>, tensor<12x2xf32>, tensor<12x2xi32>, tensor<?x1xi64>) attributes {tf.entry_function = {control_outputs = "", inputs = "x,i", outputs = "gather,segments,hot,top,top:1,where"}} {
  %0 = "tf.Abs"(%arg1) : (tensor<12xi32>) -> tensor<12xi32>
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>

  // Gathering by batch.
  // CHECK: = Cast <to: int = 7> ("Abs:0")
  // CHECK: = Unsqueeze ({{.*}})
  // CHECK: = GatherND <batch_dims: int = 1> (x, {{.*}})
  %1 = "tf.GatherV2"(%arg0, %0, %cst) <{batch_dims = 1 : i64}> : (tensor<12x12xf32>, tensor<12xi32>, tensor<i32>) -> tensor<12xf32> loc("gather")
  %cst_0 = "tf.Const"() <{value = dense<10> : tensor<i32>}> : () -> tensor<i32>

  // Negative segment ids go to a spare row, which is cut off.
  // CHECK: = Cast <to: int = 7> (i)
  // CHECK: = Reshape ({{.*}})
  // CHECK: = Expand ({{.*}})
  // CHECK: = ScatterElements <reduction: string = "add"> ({{.*}}, x)
  // CHECK: = Slice ({{.*}})
  %2 = "tf.UnsortedSegmentSum"(%arg0, %arg1, %cst_0) : (tensor<12x12xf32>, tensor<12xi32>, tensor<i32>) -> tensor<10x12xf32> loc("segments")
  %cst_1 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_3 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>

  // A negative index gives a row of zeros.
  // CHECK: = Unsqueeze (i, {{.*}})
  // CHECK: = Equal ({{.*}}, hot_1)
  // CHECK: = Where ({{.*}}, hot_2, {{.*}})
  %3 = "tf.OneHot"(%arg1, %cst_1, %cst_2, %cst_3) <{axis = -1 : i64}> : (tensor<12xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<12x4xf32> loc("hot")
  %cst_4 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>

  // The indices keep their dtype.
  // CHECK: = TopK (x, {{.*}})
  // CHECK: = Cast <to: int = 6> ({{.*}})
  %values, %indices = "tf.TopKV2"(%arg0, %cst_4) <{sorted = true}> : (tensor<12x12xf32>, tensor<i32>) -> (tensor<12x2xf32>, tensor<12x2xi32>) loc("top")

  // A size that depends on the values.
  // CHECK: = Cast <to: int = 9> (i)
  // CHECK: = NonZero ({{.*}})
  // CHECK: = Transpose <perm: ints = [1, 0]> ({{.*}})
  %4 = "tf.Where"(%arg1) : (tensor<12xi32>) -> tensor<?x1xi64> loc("where")
  return %1, %2, %3, %values, %indices, %4 : tensor<12xf32>, tensor<10x12xf32>, tensor<12x4xf32>, tensor<12x2xf32>, tensor<12x2xi32>, tensor<?x1xi64>
}
