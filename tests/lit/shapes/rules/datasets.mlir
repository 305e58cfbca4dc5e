// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for datasets, iterators and optionals.

// CHECK-LABEL: func.func @dataset_is_a_scalar() -> tensor<!tf_type.variant> {
func.func @dataset_is_a_scalar() -> tensor<*x!tf_type.variant> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
  %cst_0 = "tf.Const"() <{value = dense<5> : tensor<i64>}> : () -> tensor<i64>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
  %0 = "tf.RangeDataset"(%cst, %cst_0, %cst_1) <{output_shapes = [#tf_type.shape<>], output_types = [i64]}> : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<*x!tf_type.variant>
  return %0 : tensor<*x!tf_type.variant>
}

// CHECK-LABEL: func.func @cardinality(%arg0: tensor<?x3xf32>) -> tensor<i64> {
func.func @cardinality(%arg0: tensor<?x3xf32>) -> tensor<*xi64> {
  %0 = "tf.TensorSliceDataset"(%arg0) <{output_shapes = [#tf_type.shape<3>]}> : (tensor<?x3xf32>) -> tensor<*x!tf_type.variant>
  %1 = "tf.DatasetCardinality"(%0) : (tensor<*x!tf_type.variant>) -> tensor<*xi64>
  return %1 : tensor<*xi64>
}

// CHECK-LABEL: func.func @single_element(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
func.func @single_element(%arg0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.TensorDataset"(%arg0) {Toutput_types = [f32], output_shapes = [#tf_type.shape<2x3>]} : (tensor<2x3xf32>) -> tensor<*x!tf_type.variant>
  %1 = "tf.DatasetToSingleElement"(%0) {output_shapes = [#tf_type.shape<2x3>], output_types = [f32]} : (tensor<*x!tf_type.variant>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @optional_has_value(%arg0: tensor<?x3xf32>) -> tensor<i1> {
func.func @optional_has_value(%arg0: tensor<?x3xf32>) -> tensor<*xi1> {
  %0 = "tf.OptionalFromValue"(%arg0) : (tensor<?x3xf32>) -> tensor<*x!tf_type.variant>
  %1 = "tf.OptionalHasValue"(%0) : (tensor<*x!tf_type.variant>) -> tensor<*xi1>
  return %1 : tensor<*xi1>
}
