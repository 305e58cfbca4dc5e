// RUN: tf-opt -p tf-executor-island-coarsening,tf-canonicalize,tf-cse %s | tf-translate -ir-to-graphdef | %python %S/../export/Inputs/nodes.py | FileCheck %s --check-prefix=COARSE
// RUN: tf-opt -p tf-executor-island-coarsening,tf-executor-break-up-islands %s | tf-translate -ir-to-graphdef | %python %S/../export/Inputs/nodes.py | FileCheck %s --check-prefix=SPLIT
// RUN: tf-opt -p tf-inline,tf-functionalize-control-flow %s | tf-translate -ir-to-graphdef | %python %S/../export/Inputs/nodes.py | FileCheck %s --check-prefix=FLAT

// The edges that order effects, wherever TensorFlow inlines a call and each argument comes alone.

!v = tensor<!tf_type.resource<tensor<f32>>>
!s = tensor<f32>
!ref = tensor<!tf_type.f32ref>

func.func @main(%x: !s) -> !s {
  return %x : !s
}

// COARSE-LABEL: function reads_after(
// COARSE-DAG: [[X:[A-Za-z_0-9]+]] = Identity(x);
// COARSE-DAG: [[GATE:NoOp[_0-9]*]] = NoOp({{.*}}^[[X]]{{[,)]}}
// COARSE: read = ReadVariableOp(v, ^[[GATE]]);
func.func private @reads_after(%v: !v, %x: !s) -> !s attributes {tf.input_names = ["v", "x"]} {
  %0 = tf_executor.graph {
    %r, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%v) {tf.argument_controls = ["x"]} : (!v) -> !s loc("read")
    %n, %c1 = tf_executor.island wraps "tf.Neg"(%r) : (!s) -> !s loc("neg")
    tf_executor.fetch %n : !s
  }
  return %0 : !s
}

// A pure function passes order on too.
// SPLIT-LABEL: function pure(
// SPLIT: [[Y:[A-Za-z_0-9]+]] = Identity(input_1);
// SPLIT-NEXT: NoOp = NoOp(^Identity, ^[[Y]]);
// SPLIT-NEXT: first = Neg(input_0, ^NoOp);
// SPLIT-NEXT: second = Neg(input_1, ^NoOp);
func.func private @pure(%x: !s, %y: !s) -> !s {
  %0 = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (!s) -> !s loc("first")
    %b, %c1 = tf_executor.island(%c0) wraps "tf.Neg"(%y) : (!s) -> !s loc("second")
    tf_executor.fetch %b : !s
  }
  return %0 : !s
}

// The call still waits for x when nothing else is left of its island.
// COARSE-LABEL: function calls(
// COARSE-DAG: [[X:[A-Za-z_0-9]+]] = Identity(input_1);
// COARSE-DAG: [[GATE:NoOp[_0-9]*]] = NoOp({{.*}}^[[X]]{{[,)]}}
// COARSE: call = StatefulPartitionedCall(input_0, input_1, ^[[GATE]]);
// Inlining keeps the wait for an operand that the callee ignores.
// FLAT-LABEL: function calls(
// FLAT: [[X:Identity[_0-9]*]] = Identity(input_1);
// FLAT-NEXT: NoOp = NoOp(^wait, ^Identity, ^[[X]]);
// FLAT-NEXT: call/read = ReadVariableOp(input_0, ^NoOp);
func.func private @calls(%v: !v, %x: !s) -> !s {
  %0 = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Identity"(%x) : (!s) -> !s loc("wait")
    %b, %c1 = tf_executor.island(%c0) wraps "tf.StatefulPartitionedCall"(%v, %x) {f = @ignores} : (!v, !s) -> !s loc("call")
    tf_executor.fetch %b : !s
  }
  return %0 : !s
}

func.func private @ignores(%v: !v, %x: !s) -> !s {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !s loc("read")
  return %0 : !s
}

// An argument may be a view of the variable: its uses keep their side of the write, and stay two.
// COARSE-LABEL: function view(
// COARSE: before = Sin(input_0);
// COARSE: write = Assign(variable:ref:0, one:output:0, ^before);
// COARSE-NEXT: after = Sin(input_0, ^write);
func.func private @view(%view: !s) -> (!s, !s) {
  %a = "tf.Sin"(%view) : (!s) -> !s loc("before")
  %v = "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v"} : () -> !ref loc("variable")
  %one = "tf.Const"() {value = dense<1.0> : !s} : () -> !s loc("one")
  %w = "tf.Assign"(%v, %one) : (!ref, !s) -> !ref loc("write")
  %b = "tf.Sin"(%view) : (!s) -> !s loc("after")
  return %a, %b : !s, !s
}

// FLAT-LABEL: function if_then(
// FLAT: pivot = Identity(
// FLAT-NEXT: read = ReadVariableOp({{.*}}, ^pivot);
func.func private @branches(%v: !v, %x: !s, %p: tensor<i1>) -> !s {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !s loc("switch")
    %a, %c1 = tf_executor.island wraps "tf.Identity"(%yes) : (!s) -> !s loc("pivot")
    %r, %c2 = tf_executor.island(%c1) wraps "tf.ReadVariableOp"(%v) : (!v) -> !s loc("read")
    %m:3 = tf_executor.Merge %no, %r : !s loc("merge")
    tf_executor.fetch %m#0 : !s
  }
  return %0 : !s
}
