// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for strings.

// CHECK-LABEL: func.func @as_string(%arg0: tensor<?x3xf32>) -> tensor<?x3x!tf_type.string> {
func.func @as_string(%arg0: tensor<?x3xf32>) -> tensor<*x!tf_type.string> {
  %0 = "tf.AsString"(%arg0) : (tensor<?x3xf32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @hash_bucket(%arg0: tensor<?x3x!tf_type.string>) -> tensor<?x3xi64> {
func.func @hash_bucket(%arg0: tensor<?x3x!tf_type.string>) -> tensor<*xi64> {
  %0 = "tf.StringToHashBucketFast"(%arg0) <{num_buckets = 10 : i64}> : (tensor<?x3x!tf_type.string>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @join_broadcasts_scalars(%arg0: tensor<!tf_type.string>, %arg1: tensor<?x3x!tf_type.string>) -> tensor<?x3x!tf_type.string> {
func.func @join_broadcasts_scalars(%arg0: tensor<!tf_type.string>, %arg1: tensor<?x3x!tf_type.string>) -> tensor<*x!tf_type.string> {
  %0 = "tf.StringJoin"(%arg0, %arg1) : (tensor<!tf_type.string>, tensor<?x3x!tf_type.string>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @reduce_join(%arg0: tensor<?x3x!tf_type.string>) -> tensor<?x!tf_type.string> {
func.func @reduce_join(%arg0: tensor<?x3x!tf_type.string>) -> tensor<*x!tf_type.string> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.ReduceJoin"(%arg0, %cst) : (tensor<?x3x!tf_type.string>, tensor<1xi32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @split(%arg0: tensor<3x!tf_type.string>) -> (tensor<?x2xi64>, tensor<?x!tf_type.string>, tensor<2xi64>) {
func.func @split(%arg0: tensor<3x!tf_type.string>) -> (tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<" "> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %0:3 = "tf.StringSplitV2"(%arg0, %cst) : (tensor<3x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*x!tf_type.string>, tensor<*xi64>
}

// CHECK-LABEL: func.func @decode_padded_raw(%arg0: tensor<?x!tf_type.string>) -> tensor<?x4xi16> {
func.func @decode_padded_raw(%arg0: tensor<?x!tf_type.string>) -> tensor<*xi16> {
  %cst = "tf.Const"() <{value = dense<8> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.DecodePaddedRaw"(%arg0, %cst) : (tensor<?x!tf_type.string>, tensor<i32>) -> tensor<*xi16>
  return %0 : tensor<*xi16>
}

// CHECK-LABEL: func.func @fingerprint(%arg0: tensor<3x?xf32>) -> tensor<3x8xui8> {
func.func @fingerprint(%arg0: tensor<3x?xf32>) -> tensor<*xui8> {
  %cst = "tf.Const"() <{value = dense<"farmhash64"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %0 = "tf.Fingerprint"(%arg0, %cst) {T = f32} : (tensor<3x?xf32>, tensor<!tf_type.string>) -> tensor<*xui8>
  return %0 : tensor<*xui8>
}
