// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for fused recurrent cells and CTC.

// CHECK-LABEL: func.func @gru_cell(%arg0: tensor<?x3xf32>, %arg1: tensor<?x4xf32>, %arg2: tensor<7x8xf32>, %arg3: tensor<7x4xf32>, %arg4: tensor<8xf32>, %arg5: tensor<4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>) {
func.func @gru_cell(%arg0: tensor<?x3xf32>, %arg1: tensor<?x4xf32>, %arg2: tensor<7x8xf32>, %arg3: tensor<7x4xf32>, %arg4: tensor<8xf32>, %arg5: tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %0:4 = "tf.GRUBlockCell"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) {T = f32} : (tensor<?x3xf32>, tensor<?x4xf32>, tensor<7x8xf32>, tensor<7x4xf32>, tensor<8xf32>, tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @lstm_cell(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>, %arg3: tensor<7x16xf32>, %arg4: tensor<4xf32>, %arg5: tensor<4xf32>, %arg6: tensor<4xf32>, %arg7: tensor<16xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
func.func @lstm_cell(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x4xf32>, %arg3: tensor<7x16xf32>, %arg4: tensor<4xf32>, %arg5: tensor<4xf32>, %arg6: tensor<4xf32>, %arg7: tensor<16xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %0:7 = "tf.LSTMBlockCell"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) {T = f32} : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<7x16xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<16xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4, %0#5, %0#6 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @block_lstm(%arg0: tensor<5x?x3xf32>, %arg1: tensor<?x4xf32>, %arg2: tensor<?x4xf32>, %arg3: tensor<7x16xf32>, %arg4: tensor<4xf32>, %arg5: tensor<4xf32>, %arg6: tensor<4xf32>, %arg7: tensor<16xf32>) -> (tensor<5x?x4xf32>, tensor<5x?x4xf32>, tensor<5x?x4xf32>, tensor<5x?x4xf32>, tensor<5x?x4xf32>, tensor<5x?x4xf32>, tensor<5x?x4xf32>) {
func.func @block_lstm(%arg0: tensor<5x?x3xf32>, %arg1: tensor<?x4xf32>, %arg2: tensor<?x4xf32>, %arg3: tensor<7x16xf32>, %arg4: tensor<4xf32>, %arg5: tensor<4xf32>, %arg6: tensor<4xf32>, %arg7: tensor<16xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<5> : tensor<i64>}> : () -> tensor<i64>
  %0:7 = "tf.BlockLSTM"(%cst, %arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) {T = f32} : (tensor<i64>, tensor<5x?x3xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<7x16xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<16xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4, %0#5, %0#6 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @ctc_greedy_decoder(%arg0: tensor<5x2x3xf32>) -> (tensor<?x2xi64>, tensor<?xi64>, tensor<2xi64>, tensor<2x1xf32>) {
func.func @ctc_greedy_decoder(%arg0: tensor<5x2x3xf32>) -> (tensor<*xi64>, tensor<*xi64>, tensor<*xi64>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0:4 = "tf.CTCGreedyDecoder"(%arg0, %cst) {T = f32} : (tensor<5x2x3xf32>, tensor<2xi32>) -> (tensor<*xi64>, tensor<*xi64>, tensor<*xi64>, tensor<*xf32>)
  return %0#0, %0#1, %0#2, %0#3 : tensor<*xi64>, tensor<*xi64>, tensor<*xi64>, tensor<*xf32>
}
