// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for boosted trees.

// CHECK-LABEL: func.func @predict(%arg0: tensor<5xi32>, %arg1: tensor<5xi32>) -> tensor<5x3xf32> {
func.func @predict(%arg0: tensor<5xi32>, %arg1: tensor<5xi32>) -> tensor<*xf32> {
  %0 = "tf.BoostedTreesEnsembleResourceHandleOp"() : () -> tensor<*x!tf_type.resource>
  %1 = "tf.BoostedTreesPredict"(%0, %arg0, %arg1) {logits_dimension = 3 : i64, num_bucketized_features = 2 : i64} : (tensor<*x!tf_type.resource>, tensor<5xi32>, tensor<5xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @aggregate_stats(%arg0: tensor<5xi32>, %arg1: tensor<5x2xf32>, %arg2: tensor<5x3xf32>, %arg3: tensor<5x4xi32>) -> tensor<6x4x8x5xf32> {
func.func @aggregate_stats(%arg0: tensor<5xi32>, %arg1: tensor<5x2xf32>, %arg2: tensor<5x3xf32>, %arg3: tensor<5x4xi32>) -> tensor<*xf32> {
  %0 = "tf.BoostedTreesAggregateStats"(%arg0, %arg1, %arg2, %arg3) {max_splits = 6 : i64, num_buckets = 7 : i64} : (tensor<5xi32>, tensor<5x2xf32>, tensor<5x3xf32>, tensor<5x4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
