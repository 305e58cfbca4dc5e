// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for tables and maps.

// CHECK-LABEL: func.func @find_has_the_shape_of_the_keys(%arg0: tensor<?x3x!tf_type.string>) -> tensor<?x3xf32> {
func.func @find_has_the_shape_of_the_keys(%arg0: tensor<?x3x!tf_type.string>) -> tensor<*xf32> {
  %0 = "tf.MutableHashTableV2"() <{key_dtype = !tf_type.string, value_dtype = f32}> : () -> tensor<*x!tf_type.resource>
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.LookupTableFindV2"(%0, %arg0, %cst) : (tensor<*x!tf_type.resource>, tensor<?x3x!tf_type.string>, tensor<f32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @find_of_tensors(%arg0: tensor<?x!tf_type.string>, %arg1: tensor<4xf32>) -> tensor<?x4xf32> {
func.func @find_of_tensors(%arg0: tensor<?x!tf_type.string>, %arg1: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tf.MutableHashTableOfTensorsV2"() <{key_dtype = !tf_type.string, value_dtype = f32, value_shape = #tf_type.shape<4>}> : () -> tensor<*x!tf_type.resource>
  %1 = "tf.LookupTableFindV2"(%0, %arg0, %arg1) : (tensor<*x!tf_type.resource>, tensor<?x!tf_type.string>, tensor<4xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @size() -> tensor<i64> {
func.func @size() -> tensor<*xi64> {
  %0 = "tf.MutableHashTableV2"() <{key_dtype = !tf_type.string, value_dtype = f32}> : () -> tensor<*x!tf_type.resource>
  %1 = "tf.LookupTableSizeV2"(%0) : (tensor<*x!tf_type.resource>) -> tensor<*xi64>
  return %1 : tensor<*xi64>
}

// CHECK-LABEL: func.func @map_has_key(%arg0: tensor<3xf32>) -> tensor<i1> {
func.func @map_has_key(%arg0: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tf.EmptyTensorMap"() : () -> tensor<*x!tf_type.variant>
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.TensorMapInsert"(%0, %cst, %arg0) {key_dtype = i32, value_dtype = f32} : (tensor<*x!tf_type.variant>, tensor<i32>, tensor<3xf32>) -> tensor<*x!tf_type.variant>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.TensorMapHasKey"(%1, %cst_0) {key_dtype = i32} : (tensor<*x!tf_type.variant>, tensor<i32>) -> tensor<*xi1>
  return %2 : tensor<*xi1>
}
