// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for constants and placeholders.

// CHECK-LABEL: func.func @constant() -> tensor<2x3xi32> {
func.func @constant() -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<*xi32>
  return %cst : tensor<*xi32>
}

// CHECK-LABEL: func.func @placeholder() -> tensor<?x3xf32> {
func.func @placeholder() -> tensor<*xf32> {
  %0 = "tf.Placeholder"() {shape = #tf_type.shape<?x3>} : () -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @default_does_not_fix_the_shape(%arg0: tensor<2x3xf32>) -> tensor<?x3xf32> {
func.func @default_does_not_fix_the_shape(%arg0: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.PlaceholderWithDefault"(%arg0) {shape = #tf_type.shape<?x3>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
