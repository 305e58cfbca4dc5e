// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for quantized and fake-quantized ops.

// CHECK-LABEL: func.func @quantize(%arg0: tensor<?x3xf32>) -> (tensor<?x3x!tf_type.quint8>, tensor<f32>, tensor<f32>) {
func.func @quantize(%arg0: tensor<?x3xf32>) -> (tensor<*x!tf_type.quint8>, tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %output, %output_min, %output_max = "tf.QuantizeV2"(%arg0, %cst, %cst_0) : (tensor<?x3xf32>, tensor<f32>, tensor<f32>) -> (tensor<*x!tf_type.quint8>, tensor<*xf32>, tensor<*xf32>)
  return %output, %output_min, %output_max : tensor<*x!tf_type.quint8>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @dequantize(%arg0: tensor<?x3x!tf_type.quint8>) -> tensor<?x3xf32> {
func.func @dequantize(%arg0: tensor<?x3x!tf_type.quint8>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Dequantize"(%arg0, %cst, %cst_0) : (tensor<?x3x!tf_type.quint8>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @fake_quant(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @fake_quant(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %cst_0) : (tensor<?x3xf32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @fake_quant_per_channel(%arg0: tensor<2x?xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
func.func @fake_quant_per_channel(%arg0: tensor<2x?xf32>, %arg1: tensor<3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%arg0, %cst, %arg1) : (tensor<2x?xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @mat_mul(%arg0: tensor<?x3x!tf_type.quint8>, %arg1: tensor<3x5x!tf_type.quint8>) -> (tensor<?x5x!tf_type.qint32>, tensor<f32>, tensor<f32>) {
func.func @mat_mul(%arg0: tensor<?x3x!tf_type.quint8>, %arg1: tensor<3x5x!tf_type.quint8>) -> (tensor<*x!tf_type.qint32>, tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_2 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0:3 = "tf.QuantizedMatMul"(%arg0, %arg1, %cst, %cst_0, %cst_1, %cst_2) {T1 = !tf_type.quint8, T2 = !tf_type.quint8, Toutput = !tf_type.qint32} : (tensor<?x3x!tf_type.quint8>, tensor<3x5x!tf_type.quint8>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<*x!tf_type.qint32>, tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1, %0#2 : tensor<*x!tf_type.qint32>, tensor<*xf32>, tensor<*xf32>
}
