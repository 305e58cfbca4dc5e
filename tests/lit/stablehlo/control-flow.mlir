// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// The weight never changes, so the loop does not carry it.
// CHECK-LABEL: func.func @loop(
// CHECK-SAME:      %arg0: tensor<i32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["input_1"]}, %arg2: tensor<2xf32> {tf_saved_model.index_path = ["input_2"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[WHILE:.*]]:2 = "stablehlo.while"(%arg0, %arg1) ({
// CHECK-NEXT:    ^bb0(%arg3: tensor<i32>, %arg4: tensor<2xf32>):
// CHECK-NEXT:      %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:      %[[compare:.*]] = "stablehlo.compare"(%arg3, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:      "stablehlo.return"(%[[compare]]) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^bb0(%arg3: tensor<i32>, %arg4: tensor<2xf32>):
// CHECK-NEXT:      %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:      %[[SUBTRACT:.*]] = "stablehlo.subtract"(%arg3, %[[CONSTANT_1]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:      %[[MULTIPLY:.*]] = "stablehlo.multiply"(%arg4, %arg2) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      "stablehlo.return"(%[[SUBTRACT]], %[[MULTIPLY]]) : (tensor<i32>, tensor<2xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
// CHECK-NEXT:    return %[[WHILE]]#1 : tensor<2xf32>
// CHECK-NEXT:  }
func.func @loop(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %0:3 = "tf.While"(%n, %x, %w) <{cond = @goes_on, body = @step, is_stateless = true}> : (tensor<i32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// A number is true unless it is zero.
// CHECK-LABEL: func.func @conditional(
// CHECK-SAME:      %arg0: tensor<i32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[compare:.*]] = "stablehlo.compare"(%arg0, %[[CONSTANT]]) <{comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:    %[[IF:.*]] = "stablehlo.if"(%[[compare]]) ({
// CHECK-NEXT:      %[[NEGATE:.*]] = "stablehlo.negate"(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      "stablehlo.return"(%[[NEGATE]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "stablehlo.return"(%arg1) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[IF]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @conditional(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%n, %x) <{then_branch = @negate, else_branch = @keep, is_stateless = true}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @choice(
// CHECK-SAME:      %arg0: tensor<i32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<2xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CASE:.*]] = "stablehlo.case"(%arg0) ({
// CHECK-NEXT:      %[[NEGATE:.*]] = "stablehlo.negate"(%arg1) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:      "stablehlo.return"(%[[NEGATE]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "stablehlo.return"(%arg1) : (tensor<2xf32>) -> ()
// CHECK-NEXT:    }) : (tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[CASE]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @choice(%n: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Case"(%n, %x) <{branches = [@negate, @keep], is_stateless = true}> : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-NOT:   @goes_on(
func.func private @goes_on(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<i1> {
  %zero = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Greater"(%n, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
// CHECK-NOT:   @step(
func.func private @step(%n: tensor<i32>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>, tensor<2xf32>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Sub"(%n, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Mul"(%x, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %w : tensor<i32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-NOT:   @negate(
func.func private @negate(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-NOT:   @keep(
func.func private @keep(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
