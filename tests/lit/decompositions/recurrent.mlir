// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @gru_cell(
// CHECK-SAME:      %arg0: tensor<?x3xf32>, %arg1: tensor<?x2xf32>, %arg2: tensor<5x4xf32>, %arg3: tensor<5x2xf32>, %arg4: tensor<4xf32>, %arg5: tensor<2xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONCAT_V2:.*]] = "tf.ConcatV2"(%arg0, %arg1, %[[CONST]]) : (tensor<?x3xf32>, tensor<?x2xf32>, tensor<i32>) -> tensor<?x5xf32>
// CHECK-NEXT:    %[[MAT_MUL:.*]] = "tf.MatMul"(%[[CONCAT_V2]], %arg2) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<?x5xf32>, tensor<5x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[MAT_MUL]], %arg4) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:    %[[SIGMOID:.*]] = "tf.Sigmoid"(%[[ADD_V2]]) : (tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[SPLIT:.*]]:2 = "tf.Split"(%[[CONST_1]], %[[SIGMOID]]) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>)
// CHECK-NEXT:    return %[[SPLIT]]#0 : tensor<?x2xf32>
// CHECK-NEXT:  }
func.func @gru_cell(%arg0: tensor<?x3xf32>, %arg1: tensor<?x2xf32>, %arg2: tensor<5x4xf32>, %arg3: tensor<5x2xf32>, %arg4: tensor<4xf32>, %arg5: tensor<2xf32>) -> tensor<?x2xf32> {
  %0:4 = "tf.GRUBlockCell"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) {T = f32} : (tensor<?x3xf32>, tensor<?x2xf32>, tensor<5x4xf32>, tensor<5x2xf32>, tensor<4xf32>, tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>)
  return %0#0 : tensor<?x2xf32>
}

// Refused: it cannot be unrolled.
// CHECK-LABEL: func.func @unknown_steps(
// CHECK-SAME:      %arg0: tensor<?x1x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>, %arg3: tensor<2x4xf32>, %arg4: tensor<1xf32>, %arg5: tensor<1xf32>, %arg6: tensor<1xf32>, %arg7: tensor<4xf32>) -> tensor<?x1x1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:    %[[BLOCK_LSTM:.*]]:7 = "tf.BlockLSTM"(%[[CONST]], %arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) {T = f32, cell_clip = 3.000000e+00 : f32, forget_bias = 1.000000e+00 : f32, use_peephole = false} : (tensor<i64>, tensor<?x1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<2x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<4xf32>) -> (tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>)
// CHECK-NEXT:    return %[[BLOCK_LSTM]]#0 : tensor<?x1x1xf32>
// CHECK-NEXT:  }
func.func @unknown_steps(%arg0: tensor<?x1x1xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>, %arg3: tensor<2x4xf32>, %arg4: tensor<1xf32>, %arg5: tensor<1xf32>, %arg6: tensor<1xf32>, %arg7: tensor<4xf32>) -> tensor<?x1x1xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
  %0:7 = "tf.BlockLSTM"(%cst, %arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) {T = f32, cell_clip = 3.000000e+00 : f32, forget_bias = 1.000000e+00 : f32, use_peephole = false} : (tensor<i64>, tensor<?x1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<2x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<4xf32>) -> (tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>, tensor<?x1x1xf32>)
  return %0#0 : tensor<?x1x1xf32>
}
