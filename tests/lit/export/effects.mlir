// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>
!s = tensor<f32>

// Reads may overlap, nothing passes a write, and a call has the effects of its function.
// CHECK:      v = VarHandleOp();
// CHECK-NEXT: set = AssignVariableOp(v, x);
// CHECK-NEXT: first = ReadVariableOp(v, ^set);
// CHECK-NEXT: second = ReadVariableOp(v, ^set);
// CHECK-NEXT: pure = PartitionedCall(x);
// CHECK-NEXT: bump = StatefulPartitionedCall(v, first, ^first, ^second);
// CHECK-NEXT: add = AssignAddVariableOp(v, bump, ^bump);
// CHECK-NEXT: out_1 = Neg(pure);
// CHECK-NEXT: out = Identity(out_1, ^add);
// CHECK-NEXT: train = NoOp(^add);
func.func @main(%x: !s) -> !s
    attributes {tf.entry_function = {inputs = "x", outputs = "out", control_outputs = "train"}} {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v loc("v")
  "tf.AssignVariableOp"(%v, %x) : (!v, !s) -> () loc("set")
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !s loc("first")
  %1 = "tf.ReadVariableOp"(%v) : (!v) -> !s loc("second")
  %2 = "tf.PartitionedCall"(%x) {f = @same} : (!s) -> !s loc("pure")
  %3 = func.call @bump(%v, %0) : (!v, !s) -> !s loc("bump")
  "tf.AssignAddVariableOp"(%v, %3) : (!v, !s) -> () loc("add")
  %4 = "tf.Neg"(%2) : (!s) -> !s loc("out")
  return %4 : !s
}

// CHECK-NEXT: {{^}}function same(input_0):
// CHECK-NEXT: return output_0 = input_0;
func.func private @same(%x: !s) -> !s {
  return %x : !s
}

// A caller must wait for the last write, and for the reads after it.
// CHECK-NEXT: stateful function bump(input_0, input_1):
// CHECK-NEXT: write = AssignAddVariableOp(input_0, input_1);
// CHECK-NEXT: read = ReadVariableOp(input_0, ^write);
// CHECK-NEXT: Identity = Identity(input_1, ^read);
// CHECK-NEXT: return output_0 = Identity:output:0;
// CHECK-NEXT: await read = read;
// CHECK-NEXT: await write = write;
func.func private @bump(%v: !v, %x: !s) -> !s {
  "tf.AssignAddVariableOp"(%v, %x) : (!v, !s) -> () loc("write")
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !s loc("read")
  return %x : !s
}

// All of an island is in the branch of its inputs, and its results wait for its effects.
// CHECK-NEXT: stateful function islands(input_0, input_1, input_2):
// CHECK-NEXT: switch = Switch(input_1, input_2);
// CHECK-NEXT: Identity = Identity(input_0);
// CHECK-NEXT: Identity_1 = Identity(switch:output_true:0);
// CHECK-NEXT: NoOp = NoOp(^Identity, ^Identity_1);
// CHECK-NEXT: one = Const(^NoOp);
// CHECK-NEXT: write = AssignAddVariableOp(input_0, one:output:0);
// CHECK-NEXT: sum = AddV2(switch:output_true:0, one:output:0);
// CHECK-NEXT: Identity_2 = Identity(sum:z:0, ^write);
// CHECK-NEXT: merge = Merge(switch:output_false:0, Identity_2:output:0);
// CHECK-NEXT: return output_0 = merge:output:0;
// CHECK-NEXT: end
func.func private @islands(%v: !v, %x: !s, %p: tensor<i1>) -> !s {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : !s loc("switch")
    %sum, %c1 = tf_executor.island {
      %one = "tf.Const"() {value = dense<1.0> : !s} : () -> !s loc("one")
      "tf.AssignAddVariableOp"(%v, %one) : (!v, !s) -> () loc("write")
      %1 = "tf.AddV2"(%yes, %one) : (!s, !s) -> !s loc("sum")
      tf_executor.yield %1 : !s
    }
    %merged:3 = tf_executor.Merge %no, %sum : !s loc("merge")
    tf_executor.fetch %merged#0 : !s
  }
  return %0 : !s
}
