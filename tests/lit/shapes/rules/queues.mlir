// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for queues and staging areas.

// CHECK-LABEL: func.func @size() -> tensor<i32> {
func.func @size() -> tensor<*xi32> {
  %0 = "tf.FIFOQueueV2"() {component_types = [f32]} : () -> tensor<*x!tf_type.resource>
  %1 = "tf.QueueSizeV2"(%0) : (tensor<*x!tf_type.resource>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}

// CHECK-LABEL: func.func @dequeue() -> tensor<2x3xf32> {
func.func @dequeue() -> tensor<*xf32> {
  %0 = "tf.FIFOQueueV2"() {component_types = [f32], shapes = [#tf_type.shape<2x3>]} : () -> tensor<*x!tf_type.resource>
  %1 = "tf.QueueDequeueV2"(%0) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @dequeue_many() -> tensor<5x2x3xf32> {
func.func @dequeue_many() -> tensor<*xf32> {
  %0 = "tf.FIFOQueueV2"() {component_types = [f32], shapes = [#tf_type.shape<2x3>]} : () -> tensor<*x!tf_type.resource>
  %cst = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.QueueDequeueManyV2"(%0, %cst) {component_types = [f32]} : (tensor<*x!tf_type.resource>, tensor<i32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
