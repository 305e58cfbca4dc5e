// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py '*' | FileCheck %s
// RUN: tf-translate -ir-to-graphdef %s -tf-strip-default-attrs -tf-export-output-shapes \
// RUN:     -tf-export-original-func-name=false -tf-graph-as-function \
// RUN:   | %python %S/Inputs/nodes.py '*' | FileCheck %s --check-prefix=FLAGS

!t = tensor<2xf32>

// Derived attributes are rebuilt, and unnamed arguments and results are numbered.
// What follows a call of a graph with effects waits for its results as well as its control outputs.
// CHECK:      input_0 = Placeholder() dtype=<type: DT_FLOAT> shape=<shape { dim { size: 2 } }>;
// CHECK:      if = StatelessIf(input_1, input_0) Tcond=<type: DT_BOOL> Tin=<list { type: DT_FLOAT }>
// CHECK-SAME:   else_branch=<func { name: "twice_1" }> output_shapes=<list { shape { dim { size: 2 } } }>
// CHECK-SAME:   then_branch=<func { name: "twice" attr { key: "_hint" value { i: 1 } } }>;
// CHECK:      call = twice(if, ^NoOp);
// CHECK-NEXT: Identity_1 = Identity(call) T=<type: DT_FLOAT>;
// CHECK-NEXT: NoOp_1 = NoOp(^call, ^Identity_1);
// CHECK-NEXT: clip = LeakyRelu(call) T=<type: DT_FLOAT> alpha=<f: 0.2>;
// CHECK-NEXT: output_0 = Identity(clip, ^NoOp_1) T=<type: DT_FLOAT>;

// FLAGS:      input_0 = _Arg() T=<type: DT_FLOAT> _output_shapes=<list { shape { dim { size: 2 } } }> index=<i: 0>;
// FLAGS:      call = twice0(if, ^NoOp) _output_shapes=<list { shape { dim { size: 2 } } }>;
// FLAGS:      clip = LeakyRelu(call) _output_shapes=<list { shape { dim { size: 2 } } }>;
// FLAGS-NEXT: Identity_2 = Identity(clip, ^NoOp_1)
// FLAGS-NEXT: output_0 = _Retval(Identity_2) T=<type: DT_FLOAT> index=<i: 0>;
func.func @main(%x: !t, %p: tensor<i1>) -> !t {
  %0 = "tf.If"(%p, %x) {then_branch = @twice0, then_branch._hint = 1, else_branch = @copy,
                        is_stateless = true} : (tensor<i1>, !t) -> !t loc("if")
  %1 = "tf.LegacyCall"(%0) {f = @twice0, _disable_call_shape_inference = false} : (!t) -> !t loc("call")
  %2 = "tf.LeakyRelu"(%1) {alpha = 0.2 : f32} : (!t) -> !t loc("clip")
  return %2 : !t
}

// Edges name their outputs: by the signature, by the callee, or as the op says.
// CHECK-NEXT: function twice(x):
// CHECK-NEXT: axis = Const()
// CHECK-NEXT: split = Split(axis:output:0, x) T=<type: DT_FLOAT> num_split=<i: 2>;
// CHECK-NEXT: x_1 = Mystery(split:output:1);
// CHECK-NEXT: call = twice_1(x_1:extra:0);
// CHECK-NEXT: return y = call:output_0:0;
func.func private @twice0(%x: !t) -> !t attributes {tf._original_func_name = "twice",
    tf.input_names = ["x"], tf.output_names = ["y"], tf.gradient = @copy} {
  %0 = tf_executor.graph {
    %axis:2 = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32> loc("axis")
    %parts:3 = tf_executor.island wraps "tf.Split"(%axis#0, %x) : (tensor<i32>, !t) -> (tensor<1xf32>, tensor<1xf32>) loc("split")
    %odd:3 = tf_executor.island wraps "tf.Mystery"(%parts#1) {tf.output_names = ["main:0", "extra:0"]} : (tensor<1xf32>) -> (!t, !t) loc("x")
    %y:2 = tf_executor.island wraps "tf.LegacyCall"(%odd#1) {f = @copy} : (!t) -> !t loc("call")
    tf_executor.fetch %y#0 : !t
  }
  return %0 : !t
}

// A pass copied this function and dropped an argument, so what it says of its arguments is stale.
// CHECK-NEXT: function twice_1(input_0) _input_shapes=<list { shape { dim { size: 2 } } }>:
// CHECK-NEXT: return output_0 = input_0;
// CHECK-NEXT: gradient of twice is twice_1;
func.func private @copy(%x: !t) -> !t attributes {tf._original_func_name = "twice",
    tf.input_names = ["a", "b"], tf._input_shapes = [#tf_type.shape<>, #tf_type.shape<2>]} {
  return %x : !t
}
