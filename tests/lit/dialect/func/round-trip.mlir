// Functions, calls and blocks. What is printed reads back the same.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func private @declaration(tensor<f32> {tf.a}) -> (tensor<f32> {tf.b = 1 : i32})
func.func private @declaration(tensor<f32> {tf.a}) -> (tensor<f32> {tf.b = 1 : i32})

// CHECK-LABEL: func.func @call(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = call @declaration(%arg0) {note} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
func.func @call(%x: tensor<f32>) -> tensor<f32> {
  %0 = func.call @declaration(%x) {note} : (tensor<f32>) -> tensor<f32>
  func.return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @branches(%arg0: i1, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    "cf.cond_br"(%arg0, %arg1)[^bb2, ^bb1] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, tensor<f32>) -> ()
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "cf.br"(%arg1)[^bb2] : (tensor<f32>) -> ()
// CHECK-NEXT:  ^bb2(%0: tensor<f32>):
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
func.func @branches(%p: i1, %x: tensor<f32>) -> tensor<f32> {
  cf.cond_br %p, ^last(%x : tensor<f32>), ^middle
^middle:
  cf.br ^last(%x : tensor<f32>)
^last(%y: tensor<f32>):
  return %y : tensor<f32>
}
