// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for files, readers and summaries.

// CHECK-LABEL: func.func @sharded_filename() -> tensor<!tf_type.string> {
func.func @sharded_filename() -> tensor<*x!tf_type.string> {
  %cst = "tf.Const"() <{value = dense<"part"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ShardedFilename"(%cst, %cst_0, %cst_1) : (tensor<!tf_type.string>, tensor<i32>, tensor<i32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @records_produced() -> tensor<i64> {
func.func @records_produced() -> tensor<*xi64> {
  %0 = "tf.IdentityReaderV2"() : () -> tensor<*x!tf_type.resource>
  %1 = "tf.ReaderNumRecordsProducedV2"(%0) : (tensor<*x!tf_type.resource>) -> tensor<*xi64>
  return %1 : tensor<*xi64>
}

// CHECK-LABEL: func.func @summary(%arg0: tensor<?x3xf32>) -> tensor<!tf_type.string> {
func.func @summary(%arg0: tensor<?x3xf32>) -> tensor<*x!tf_type.string> {
  %cst = "tf.Const"() <{value = dense<"weights"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %0 = "tf.HistogramSummary"(%cst, %arg0) {T = f32} : (tensor<!tf_type.string>, tensor<?x3xf32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @restore_of_a_slice() -> tensor<3x5xf32> {
func.func @restore_of_a_slice() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<"model"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %cst_0 = "tf.Const"() <{value = dense<"w"> : tensor<1x!tf_type.string>}> : () -> tensor<1x!tf_type.string>
  %cst_1 = "tf.Const"() <{value = dense<"8 5 1,3:-"> : tensor<1x!tf_type.string>}> : () -> tensor<1x!tf_type.string>
  %0 = "tf.RestoreV2"(%cst, %cst_0, %cst_1) : (tensor<!tf_type.string>, tensor<1x!tf_type.string>, tensor<1x!tf_type.string>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
