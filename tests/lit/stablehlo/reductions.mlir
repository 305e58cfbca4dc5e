// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @mean(
// CHECK-SAME:      %arg0: tensor<2x3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x1xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[REDUCE:.*]] = "stablehlo.reduce"(%arg0, %[[CONSTANT]]) <{dimensions = array<i64: 1>}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%[[REDUCE]]) : (tensor<2xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<3.000000e+00> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
// CHECK-NEXT:    %[[DIVIDE:.*]] = "stablehlo.divide"(%[[RESHAPE]], %[[CONSTANT_1]]) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:    return %[[DIVIDE]] : tensor<2x1xf32>
// CHECK-NEXT:  }
func.func @mean(%arg0: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// No axis may come twice, so two axes are all of them.
// CHECK-LABEL: func.func @every_axis(
// CHECK-SAME:      %arg0: tensor<2x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2xi32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<f32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[REDUCE:.*]] = "stablehlo.reduce"(%arg0, %[[CONSTANT]]) <{dimensions = array<i64: 0, 1>}> ({
// CHECK-NEXT:    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
// CHECK-NEXT:      %[[MAXIMUM:.*]] = "stablehlo.maximum"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[MAXIMUM]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %[[REDUCE]] : tensor<f32>
// CHECK-NEXT:  }
func.func @every_axis(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi32>) -> tensor<f32> {
  %0 = "tf.Max"(%arg0, %arg1) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @arg_max(
// CHECK-SAME:      %arg0: tensor<2x3xi32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2xi64> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[IOTA:.*]] = "stablehlo.iota"() <{iota_dimension = 1 : i64}> : () -> tensor<2x3xi32>
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<-2147483648> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[REDUCE:.*]]:2 = "stablehlo.reduce"(%arg0, %[[IOTA]], %[[CONSTANT]], %[[CONSTANT_1]]) <{dimensions = array<i64: 1>}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<i32>):
// CHECK-NEXT:      %[[compare:.*]] = "stablehlo.compare"(%arg1, %arg3) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      %[[compare_1:.*]] = "stablehlo.compare"(%arg1, %arg3) <{comparison_direction = #stablehlo<comparison_direction EQ>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      %[[compare_2:.*]] = "stablehlo.compare"(%arg2, %arg4) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      %[[AND:.*]] = "stablehlo.and"(%[[compare_1]], %[[compare_2]]) : (tensor<i1>, tensor<i1>) -> tensor<i1>
// CHECK-NEXT:      %[[OR:.*]] = "stablehlo.or"(%[[compare]], %[[AND]]) : (tensor<i1>, tensor<i1>) -> tensor<i1>
// CHECK-NEXT:      %[[SELECT:.*]] = "stablehlo.select"(%[[OR]], %arg1, %arg3) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:      %[[SELECT_1:.*]] = "stablehlo.select"(%[[OR]], %arg2, %arg4) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:      "stablehlo.return"(%[[SELECT]], %[[SELECT_1]]) : (tensor<i32>, tensor<i32>) -> ()
// CHECK-NEXT:    }) : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> (tensor<2xi32>, tensor<2xi32>)
// CHECK-NEXT:    %[[CONVERT:.*]] = "stablehlo.convert"(%[[REDUCE]]#1) : (tensor<2xi32>) -> tensor<2xi64>
// CHECK-NEXT:    return %[[CONVERT]] : tensor<2xi64>
// CHECK-NEXT:  }
func.func @arg_max(%arg0: tensor<2x3xi32>) -> tensor<2xi64> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ArgMax"(%arg0, %cst) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func.func @cumsum(
// CHECK-SAME:      %arg0: tensor<2x3xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<2x3xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[REDUCE_WINDOW:.*]] = "stablehlo.reduce_window"(%arg0, %[[CONSTANT]]) <{padding = dense<{{\[\[}}0, 0], [2, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 3>}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    %[[SLICE:.*]] = "stablehlo.slice"(%[[REDUCE_WINDOW]]) <{limit_indices = array<i64: 2, 2>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<2x3xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:    %[[PAD:.*]] = "stablehlo.pad"(%[[SLICE]], %[[CONSTANT]]) <{edge_padding_high = array<i64: 0, 0>, edge_padding_low = array<i64: 0, 1>, interior_padding = array<i64: 0, 0>}> : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[PAD]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @cumsum(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Cumsum"(%arg0, %cst) <{exclusive = true, reverse = false}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
