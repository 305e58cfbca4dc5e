// RUN: tf-translate -inspect -layers %s | FileCheck %s --match-full-lines
// RUN: tf-translate -inspect -layers %s -json | FileCheck %s --check-prefix=JSON

// CHECK:      Layer Output Parameters FLOPs Ops
// There are 6 * 6 * 4 = 144 results, each of 27 products and sums, a bias and a maximum.
// CHECK-NEXT: conv float32 [1, 6, 6, 4] 112 8,064 Conv2D, BiasAdd, Relu
// CHECK-NEXT: depthwise float32 [1, 6, 6, 8] 72 5,184 DepthwiseConv2dNative
// CHECK-NEXT: pool float32 [1, 3, 3, 8] 0 288 MaxPool
// The Transpose of a weight costs nothing, and neither do shapes and axes.
// CHECK-NEXT: dense float32 [1, 2] 144 288 MatMul
// CHECK-NEXT: mix float32 [1, 1] 0 4 Einsum
// CHECK-NEXT: choice float32 [1, 1] 0 6 If
// CHECK-NEXT: odd float32 [1, 1] 0 ? Lgamma
// A weight that is used again counts once. The transposed convolution does the same work.
// CHECK-NEXT: shared float32 [1, 6, 6, 4] 0 7,776 Conv2D
// CHECK-NEXT: up float32 [1, 8, 8, 3] 0 7,776 Conv2DBackpropInput
// CHECK-NEXT: Total 328 at least 29,386
// CHECK-NEXT: Each branch and each loop body is counted once.
// CHECK-NEXT: Not counted: 1 Lgamma.

// JSON:      "name": "pool",
// JSON:      "parameters": 0,
// JSON-NEXT: "flops": 288
// JSON:      "parameters": 328,
// JSON-NEXT: "flops": 29386,
// JSON-NEXT: "has_unknown_sizes": false,

// With an unknown size, it offers flags that work.
// RUN: tf-translate -inspect -layers %examples/conditional.pbtxt | FileCheck %s --check-prefix=OPEN
// RUN: tf-translate -inspect -layers %examples/conditional.pbtxt -tf-input-arrays=x -tf-input-shapes=1,3 \
// RUN:   | FileCheck %s --check-prefix=FED
// OPEN: Some sizes are unknown; try -tf-input-arrays=x -tf-input-shapes=1,3
// FED:  Total 0 6

// The summary takes IR too.
// RUN: tf-translate -inspect %s | FileCheck %s --check-prefix=SUMMARY
// SUMMARY: Format IR, text
// SUMMARY: Constants 6 constants, 332 parameters
!any = tensor<*xf32>

func.func @main(%x: tensor<1x8x8x3xf32>, %p: tensor<i1>) -> (!any, !any) {
  %kernel = "tf.Const"() {value = dense<0.5> : tensor<3x3x3x4xf32>} : () -> !any loc("net/conv/kernel")
  %bias = "tf.Const"() {value = dense<0.5> : tensor<4xf32>} : () -> !any loc("net/conv/bias")
  %0 = "tf.Conv2D"(%x, %kernel) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x8x8x3xf32>, !any) -> !any loc("net/conv/Conv2D")
  %1 = "tf.BiasAdd"(%0, %bias) : (!any, !any) -> !any loc("net/conv/BiasAdd")
  %2 = "tf.Relu"(%1) : (!any) -> !any loc("net/conv/Relu")
  %each = "tf.Const"() {value = dense<0.5> : tensor<3x3x4x2xf32>} : () -> !any loc("elsewhere")
  %3 = "tf.DepthwiseConv2dNative"(%2, %each) {padding = "SAME", strides = [1, 1, 1, 1]} : (!any, !any) -> !any loc("net/depthwise/op")
  %4 = "tf.MaxPool"(%3) {ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]} : (!any) -> !any loc("net/pool/op")
  %flat = "tf.Const"() {value = dense<[1, 72]> : tensor<2xi32>} : () -> tensor<2xi32>
  %swap = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %w = "tf.Const"() {value = dense<0.5> : tensor<2x72xf32>} : () -> !any
  %wt = "tf.Transpose"(%w, %swap) : (!any, tensor<2xi32>) -> !any loc("net/dense/Transpose")
  %5 = "tf.Reshape"(%4, %flat) : (!any, tensor<2xi32>) -> !any loc("net/dense/Reshape")
  %6 = "tf.MatMul"(%5, %wt) : (!any, !any) -> !any loc("net/dense/MatMul")
  %7 = "tf.Einsum"(%6, %6) {equation = "ik,jk->ij"} : (!any, !any) -> !any loc("net/mix/op")
  %8 = "tf.If"(%p, %7) {then_branch = @soft, else_branch = @negated, is_stateless = true} : (tensor<i1>, !any) -> !any loc("net/choice/op")
  %9 = "tf.Lgamma"(%8) : (!any) -> !any loc("net/odd/op")
  %10 = "tf.Conv2D"(%x, %kernel) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x8x8x3xf32>, !any) -> !any loc("net/shared/op")
  %size = "tf.Shape"(%x) : (tensor<1x8x8x3xf32>) -> tensor<4xi32> loc("net/sizes/Shape")
  %11 = "tf.Conv2DBackpropInput"(%size, %kernel, %10) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4xi32>, !any, !any) -> !any loc("net/up/op")
  return %9, %11 : !any, !any
}

func.func private @soft(%x: !any) -> !any {
  %0 = "tf.Softmax"(%x) : (!any) -> !any
  return %0 : !any
}

func.func private @negated(%x: !any) -> !any {
  %0 = "tf.Neg"(%x) : (!any) -> !any
  return %0 : !any
}
