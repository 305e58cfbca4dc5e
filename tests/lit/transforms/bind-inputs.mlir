// RUN: tf-opt -p 'tf-bind-inputs{values=training=False,keep:0=1,mean=[.5,-inf],label=cat shapes=batch=5x?,image=1,8}' %s | FileCheck %s
// RUN: not tf-opt -p 'tf-bind-inputs{values=trainng=false}' %s 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not tf-opt -p 'tf-bind-inputs{values=training=2}' %s 2>&1 | FileCheck %s --check-prefix=DTYPE
// RUN: not tf-opt -p 'tf-bind-inputs{values=mean=[1,2,3]}' %s 2>&1 | FileCheck %s --check-prefix=SHAPE

// NAME: error: {{.*}}there is no input 'trainng'
// NAME: hint: did you mean 'training'?
// DTYPE: error: {{.*}}input 'training': '2' is not a value of dtype bool
// SHAPE: error: {{.*}}input 'mean': '[1,2,3]' is a tensor<3xf32>, but the input is a tensor<2xf32>

// CHECK-LABEL: func.func @argument_leaves_the_signature(%arg0: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "y"}} {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1> loc("training")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.SelectV2"(%outputs, %arg0, %arg0) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<f32>
func.func @argument_leaves_the_signature(%x: tensor<f32>, %training: tensor<i1>) -> tensor<f32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "x,training", outputs = "y"}} {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.SelectV2"(%training, %x, %x) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @scalar_fills_a_static_shape(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32> loc("keep")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<3xf32>
func.func @scalar_fills_a_static_shape() -> tensor<3xf32> {
  %graph = tf_executor.graph {
    %default, %default_done = tf_executor.island wraps "tf.Const"() <{value = dense<0.5> : tensor<3xf32>}> : () -> tensor<3xf32> loc("default")
    %keep, %keep_done = tf_executor.island wraps "tf.PlaceholderWithDefault"(%default) : (tensor<3xf32>) -> tensor<3xf32> loc("keep")
    tf_executor.fetch %keep : tensor<3xf32>
  }
  return %graph : tensor<3xf32>
}

// CHECK-LABEL: func.func @list(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<[5.000000e-01, 0xFF800000]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("mean")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<2xf32>
func.func @list() -> tensor<2xf32> {
  %graph = tf_executor.graph {
    %mean, %mean_done = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<2xf32> loc("mean")
    tf_executor.fetch %mean : tensor<2xf32>
  }
  return %graph : tensor<2xf32>
}

// CHECK-LABEL: func.func @string() -> tensor<!tf_type.string> {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<"cat"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string> loc("label")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<!tf_type.string>
func.func @string() -> tensor<*x!tf_type.string> {
  %graph = tf_executor.graph {
    %label, %label_done = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<*x!tf_type.string> loc("label")
    tf_executor.fetch %label : tensor<*x!tf_type.string>
  }
  return %graph : tensor<*x!tf_type.string>
}

// CHECK-LABEL: func.func @sharper_shape() -> tensor<1x8xf32> {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<1x8>} : () -> tensor<1x8xf32> loc("image")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Tanh"(%outputs) : (tensor<1x8xf32>) -> tensor<1x8xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_0 : tensor<1x8xf32>
func.func @sharper_shape() -> tensor<?x8xf32> {
  %graph = tf_executor.graph {
    %image, %image_done = tf_executor.island wraps "tf.Placeholder"() {shape = #tf_type.shape<?x8>} : () -> tensor<?x8xf32> loc("image")
    %y, %y_done = tf_executor.island wraps "tf.Tanh"(%image) : (tensor<?x8xf32>) -> tensor<?x8xf32> loc("y")
    tf_executor.fetch %y : tensor<?x8xf32>
  }
  return %graph : tensor<?x8xf32>
}

// The old shape leaves no trace, not even in the function that the input is passed to.
// CHECK-LABEL: func.func @contradicting_shape(%arg0: tensor<5x?xf32>) -> tensor<5x?xf32> attributes {tf.entry_function = {control_outputs = "", inputs = "batch", outputs = "y"}} {
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.PartitionedCall"(%arg0) <{f = @activate}> : (tensor<5x?xf32>) -> tensor<5x?xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<5x?xf32>
func.func @contradicting_shape(%batch: tensor<2x3xf32>) -> tensor<2x3xf32>
    attributes {tf.entry_function = {control_outputs = "", inputs = "batch", outputs = "y"}} {
  %graph = tf_executor.graph {
    %y, %y_done = tf_executor.island wraps "tf.PartitionedCall"(%batch) <{f = @activate}> : (tensor<2x3xf32>) -> tensor<2x3xf32> loc("y")
    tf_executor.fetch %y : tensor<2x3xf32>
  }
  return %graph : tensor<2x3xf32>
}

// CHECK-LABEL: func.func private @activate(%arg0: tensor<5x?xf32>) -> tensor<5x?xf32> {
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<5x?xf32>) -> tensor<5x?xf32>
// CHECK-NEXT: return %0 : tensor<5x?xf32>
func.func private @activate(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %y = "tf.Relu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @other_nodes_keep_their_shapes(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Acme"() : () -> tensor<7xf32> loc("other")
// CHECK-NEXT: tf_executor.fetch %outputs : tensor<7xf32>
func.func @other_nodes_keep_their_shapes() -> tensor<7xf32> {
  %graph = tf_executor.graph {
    %other, %other_done = tf_executor.island wraps "tf.Acme"() : () -> tensor<7xf32> loc("other")
    tf_executor.fetch %other : tensor<7xf32>
  }
  return %graph : tensor<7xf32>
}
