// What the two presets make of the same module.
// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py '*' | FileCheck %s --match-full-lines --check-prefix=GRAPH
// RUN: tf-translate -mlir-to-graphdef %s -tf-export-output-shapes=false | %python %S/Inputs/nodes.py '*' \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=UPSTREAM
// Only upstream writes debug info, which names the nodes that one was made from.
// RUN: tf-translate -mlir-to-graphdef %s | FileCheck %s --check-prefix=ORIGINS
// ORIGINS:      original_node_names: "inner"
// ORIGINS-NEXT: original_func_names: "f"

!t = tensor<2xf32>

func.func @main(%x: !t) -> !t attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = tf_executor.graph {
    // Upstream lists no zeros, and lists halves instead of packing them.
    %zeros:2 = tf_executor.island wraps "tf.Const"() {value = dense<0.0> : !t} : () -> !t loc("zeros")
    %halves:2 = tf_executor.island wraps "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf16>} : () -> tensor<2xf16> loc("halves")
    // It sorts control inputs, drops `name`, reads mangled strings and keeps a lost colocation.
    %wait = tf_executor.island(%zeros#1, %halves#1) wraps "tf.NoOp"() {name = "n", _t = "tfdtype$DT_INT32", _class = ["loc:@gone"]} : () -> () loc("wait")
    // It adds defaults, and ignores what is written for a derived attribute.
    %open:2 = tf_executor.island wraps "tf.Placeholder"() : () -> !t loc("open")
    %relu:2 = tf_executor.island wraps "tf.LeakyRelu"(%x) : (!t) -> !t loc(callsite("inner@f" at "outer"))
    %handle:2 = tf_executor.island wraps "tf.VarHandleOp"() {container = "", shared_name = "v", dtype = f32, shape = #tf_type.shape<?>} : () -> tensor<!tf_type.resource<!t>> loc("handle")
    // It writes a Cast that changes nothing as an Identity, and keeps a call's flag.
    %cast:2 = tf_executor.island wraps "tf.Cast"(%x) {Truncate = false} : (!t) -> !t loc("cast it")
    %y:2 = tf_executor.island wraps "tf.LegacyCall"(%x, %handle#0) {f = @NoOp, _disable_call_shape_inference = false} : (!t, tensor<!tf_type.resource<!t>>) -> !t loc("y")
    tf_executor.fetch %y#0 : !t
  }
  return %0 : !t
}

// Upstream writes gradients last.
func.func private @gradient(%x: tensor<*xf32>) -> tensor<*xf32> attributes {tf._original_func_name = "slope"} {
  %0 = tf_executor.graph {
    tf_executor.fetch %x : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

// It lets a function hide an op, takes only its word that it is stateless, keeps stale
// `_input_shapes` and the attributes of other dialects, and names arguments for the function.
func.func private @NoOp(%x: !t, %v: tensor<!tf_type.resource<!t>>) -> !t
    attributes {tf._input_shapes = [#tf_type.shape<5>], acme.note = 1, tf.gradient = @gradient} {
  %0 = tf_executor.graph {
    %cast:2 = tf_executor.island wraps "tf.Cast"(%x) {Truncate = false} : (!t) -> !t loc("relu")
    %set = tf_executor.island wraps "tf.AssignVariableOp"(%v, %cast#0) : (tensor<!tf_type.resource<!t>>, !t) -> () loc("set")
    tf_executor.fetch %cast#0, %set : !t, !tf_executor.control
  }
  return %0 : !t
}

// GRAPH:      x = Placeholder() dtype=<type: DT_FLOAT> shape=<shape { dim { size: 2 } }>;
// GRAPH-NEXT: zeros = Const() dtype=<type: DT_FLOAT> value=<tensor { dtype: DT_FLOAT tensor_shape { dim { size: 2 } } float_val: 0.0 }>;
// GRAPH-NEXT: halves = Const() dtype=<type: DT_HALF> value=<tensor { dtype: DT_HALF tensor_shape { dim { size: 2 } } tensor_content: "\000<\000@" }>;
// GRAPH-NEXT: wait = NoOp(^zeros, ^halves) _t=<s: "tfdtype$DT_INT32"> name=<s: "n">;
// GRAPH-NEXT: open = Placeholder() dtype=<type: DT_FLOAT> shape=<shape { dim { size: 2 } }>;
// GRAPH-NEXT: inner = LeakyRelu(x) T=<type: DT_FLOAT>;
// GRAPH-NEXT: handle = VarHandleOp() container=<s: ""> dtype=<type: DT_FLOAT> shape=<shape { dim { size: -1 } }> shared_name=<s: "v">;
// GRAPH-NEXT: cast it = Cast(x) DstT=<type: DT_FLOAT> SrcT=<type: DT_FLOAT> Truncate=<b: false>;
// GRAPH-NEXT: y = NoOp_function(x, handle);
// GRAPH-NEXT: function slope(input_0):
// GRAPH-NEXT: return output_0 = input_0;
// GRAPH-NEXT: stateful function NoOp_function(input_0, input_1) _input_shapes=<list { shape { dim { size: 2 } } shape { } }>:
// GRAPH-NEXT: relu = Cast(input_0) DstT=<type: DT_FLOAT> SrcT=<type: DT_FLOAT> Truncate=<b: false>;
// GRAPH-NEXT: set = AssignVariableOp(input_1, relu:y:0) dtype=<type: DT_FLOAT>;
// GRAPH-NEXT: return output_0 = relu:y:0;
// GRAPH-NEXT: await set = set;
// GRAPH-NEXT: gradient of NoOp_function is slope;

// UPSTREAM:      x = _Arg() T=<type: DT_FLOAT> _output_shapes=<list { shape { dim { size: 2 } } }> index=<i: 0>;
// UPSTREAM-NEXT: zeros = Const() dtype=<type: DT_FLOAT> value=<tensor { dtype: DT_FLOAT tensor_shape { dim { size: 2 } } }>;
// UPSTREAM-NEXT: halves = Const() dtype=<type: DT_HALF> value=<tensor { dtype: DT_HALF tensor_shape { dim { size: 2 } } half_val: 15360 half_val: 16384 }>;
// UPSTREAM-NEXT: wait = NoOp(^halves, ^zeros) _class=<list { s: "loc:@gone" }> _t=<type: DT_INT32>;
// UPSTREAM-NEXT: open = Placeholder() dtype=<type: DT_FLOAT> shape=<shape { unknown_rank: true }>;
// UPSTREAM-NEXT: inner = LeakyRelu(x) T=<type: DT_FLOAT> alpha=<f: 0.2>;
// UPSTREAM-NEXT: handle = VarHandleOp() allowed_devices=<list { }> container=<s: ""> debug_name=<s: ""> dtype=<type: DT_FLOAT> shape=<shape { dim { size: 2 } }> shared_name=<s: "v">;
// UPSTREAM-NEXT: cast.it = Identity(x) T=<type: DT_FLOAT>;
// UPSTREAM-NEXT: y_0_1 = NoOp(x, handle) _disable_call_shape_inference=<b: false>;
// UPSTREAM-NEXT: y = _Retval(y_0_1) T=<type: DT_FLOAT> index=<i: 0>;
// UPSTREAM-NEXT: function NoOp(noop, noop1) _input_shapes=<list { shape { dim { size: 5 } } }> acme.note=<i: 1>:
// UPSTREAM-NEXT: relu = Identity(noop) T=<type: DT_FLOAT>;
// UPSTREAM-NEXT: set = AssignVariableOp(noop1, relu:output:0) dtype=<type: DT_FLOAT> validate_shape=<b: false>;
// UPSTREAM-NEXT: return noop2 = relu:output:0;
// UPSTREAM-NEXT: await set = set;
// UPSTREAM-NEXT: function gradient(gradient) _original_func_name=<s: "slope">:
// UPSTREAM-NEXT: return gradient1 = gradient;
// UPSTREAM-NEXT: gradient of NoOp is gradient;
