// RUN: tf-opt -split-input-file -p 'tf-inline{force=true}' %s | FileCheck %s --match-full-lines

// The mark on a call is overruled, also with the flag that `jit_compile` sets.
// CHECK-LABEL: func.func @call_says_no(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @call_says_no(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @negate, _noinline = true, _XlaMustCompile = true} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// So is the mark on a function.
// CHECK-LABEL: func.func @callee_says_no(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @callee_says_no(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> attributes {tf._noinline = true} {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A recursive function still stays.
// CHECK-LABEL: func.func @recursive(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @again(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.StatefulPartitionedCall"(%arg0) <{f = @again}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @recursive(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @again(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.StatefulPartitionedCall"(%x) {f = @again} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
