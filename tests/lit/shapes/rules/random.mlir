// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for random numbers.

// CHECK-LABEL: func.func @uniform() -> tensor<2x3xf32> {
func.func @uniform() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.RandomUniform"(%cst) : (tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @normal_of_a_partly_known_shape(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @normal_of_a_partly_known_shape(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<*xi32>
  %1 = "tf.RandomStandardNormal"(%0) : (tensor<*xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @stateless() -> tensor<2x3xf32> {
func.func @stateless() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<1xui64>}> : () -> tensor<1xui64>
  %cst_1 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xui64>}> : () -> tensor<2xui64>
  %cst_2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.StatelessRandomUniformV2"(%cst, %cst_0, %cst_1, %cst_2) : (tensor<2xi32>, tensor<1xui64>, tensor<2xui64>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gamma_appends_the_parameters(%arg0: tensor<?x3xf32>) -> tensor<4x?x3xf32> {
func.func @gamma_appends_the_parameters(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RandomGamma"(%cst, %arg0) : (tensor<1xi32>, tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @multinomial(%arg0: tensor<?x3xf32>) -> tensor<?x5xi64> {
func.func @multinomial(%arg0: tensor<?x3xf32>) -> tensor<*xi64> {
  %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Multinomial"(%arg0, %cst) : (tensor<?x3xf32>, tensor<i32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @shuffle(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @shuffle(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.RandomShuffle"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
