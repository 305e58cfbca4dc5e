// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for TensorLists.

// CHECK-LABEL: func.func @reserve() -> tensor<!tf_type.variant<tensor<?x3xf32>>> {
func.func @reserve() -> tensor<*x!tf_type.variant<tensor<*xf32>>> {
  %cst = "tf.Const"() <{value = dense<[-1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%cst, %cst_0) : (tensor<2xi32>, tensor<i32>) -> tensor<*x!tf_type.variant<tensor<*xf32>>>
  return %0 : tensor<*x!tf_type.variant<tensor<*xf32>>>
}

// CHECK-LABEL: func.func @stack_knows_the_length() -> tensor<4x2x3xf32> {
func.func @stack_knows_the_length() -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%cst, %cst_0) : (tensor<2xi32>, tensor<i32>) -> tensor<*x!tf_type.variant<tensor<*xf32>>>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.TensorListStack"(%0, %cst_1) : (tensor<*x!tf_type.variant<tensor<*xf32>>>, tensor<i32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @stack_learns_from_a_write(%arg0: tensor<2x3xf32>) -> tensor<4x2x3xf32> {
func.func @stack_learns_from_a_write(%arg0: tensor<2x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%cst, %cst_0) : (tensor<i32>, tensor<i32>) -> tensor<*x!tf_type.variant<tensor<*xf32>>>
  %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.TensorListSetItem"(%0, %cst_1, %arg0) : (tensor<*x!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<2x3xf32>) -> tensor<*x!tf_type.variant>
  %cst_2 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.TensorListStack"(%1, %cst_2) : (tensor<*x!tf_type.variant>, tensor<i32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @push_back_counts(%arg0: tensor<?x3xf32>) -> tensor<1x?x3xf32> {
func.func @push_back_counts(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.EmptyTensorList"(%cst, %cst_0) : (tensor<i32>, tensor<i32>) -> tensor<*x!tf_type.variant<tensor<*xf32>>>
  %1 = "tf.TensorListPushBack"(%0, %arg0) : (tensor<*x!tf_type.variant<tensor<*xf32>>>, tensor<?x3xf32>) -> tensor<*x!tf_type.variant>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.TensorListStack"(%1, %cst_1) : (tensor<*x!tf_type.variant>, tensor<i32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @get_item(%arg0: tensor<4x?x3xf32>) -> tensor<?x3xf32> {
func.func @get_item(%arg0: tensor<4x?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<4x?x3xf32>, tensor<i32>) -> tensor<*x!tf_type.variant>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.TensorListGetItem"(%0, %cst_0, %cst_1) : (tensor<*x!tf_type.variant>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>) -> tensor<2x3xf32> {
func.func @gather(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<*x!tf_type.variant>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tf.TensorListGather"(%0, %arg1, %cst_0) : (tensor<*x!tf_type.variant>, tensor<2xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @resize(%arg0: tensor<4x3xf32>) -> tensor<6x3xf32> {
func.func @resize(%arg0: tensor<4x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<*x!tf_type.variant>
  %cst_0 = "tf.Const"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.TensorListResize"(%0, %cst_0) : (tensor<*x!tf_type.variant>, tensor<i32>) -> tensor<*x!tf_type.variant>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.TensorListStack"(%1, %cst_1) : (tensor<*x!tf_type.variant>, tensor<i32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @length() -> tensor<4xi32> {
func.func @length() -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%cst_0, %cst_1) : (tensor<1xi32>, tensor<i32>) -> tensor<*x!tf_type.variant<tensor<*xf32>>>
  %1 = "tf.TensorListLength"(%0) : (tensor<*x!tf_type.variant<tensor<*xf32>>>) -> tensor<*xi32>
  %cst_2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.Range"(%cst, %1, %cst_2) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}
