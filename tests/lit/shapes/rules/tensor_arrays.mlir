// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for TensorArrays.

// CHECK-LABEL: func.func @read_has_the_element_shape() -> tensor<2x3xf32> {
func.func @read_has_the_element_shape() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %handle, %flow = "tf.TensorArrayV3"(%cst) <{dtype = f32, element_shape = #tf_type.shape<2x3>}> : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<*xf32>)
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorArrayReadV3"(%handle, %cst_0, %flow) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @read_learns_from_a_write(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @read_learns_from_a_write(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %handle, %flow = "tf.TensorArrayV3"(%cst) <{dtype = f32, identical_element_shapes = true}> : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<*xf32>)
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorArrayWriteV3"(%handle, %cst_1, %arg0, %flow) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<?x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  %1 = "tf.TensorArrayReadV3"(%handle, %cst_0, %0) : (tensor<*x!tf_type.resource>, tensor<i32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather(%arg0: tensor<2xi32>) -> tensor<2x3xf32> {
func.func @gather(%arg0: tensor<2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %handle, %flow = "tf.TensorArrayV3"(%cst) <{dtype = f32, element_shape = #tf_type.shape<3>}> : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<*xf32>)
  %0 = "tf.TensorArrayGatherV3"(%handle, %arg0, %flow) : (tensor<*x!tf_type.resource>, tensor<2xi32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @size() -> tensor<4xi32> {
func.func @size() -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %handle, %flow = "tf.TensorArrayV3"(%cst_0) <{dtype = f32}> : (tensor<i32>) -> (tensor<*x!tf_type.resource>, tensor<*xf32>)
  %0 = "tf.TensorArraySizeV3"(%handle, %flow) : (tensor<*x!tf_type.resource>, tensor<*xf32>) -> tensor<*xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Range"(%cst, %0, %cst_1) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}
