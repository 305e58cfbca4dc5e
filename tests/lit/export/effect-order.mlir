// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py | FileCheck %s --match-full-lines

func.func @main() {
  return
}

// Pure ops need no order.
// CHECK-LABEL: function pure(input_0):
// CHECK-NEXT:  a = Exp(input_0);
// CHECK-NEXT:  b = Sin(input_0);
// CHECK-NEXT:  return output_0 = a:y:0;
// CHECK-NEXT:  return output_1 = b:y:0;
func.func private @pure(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
  %b = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("b")
  return %a, %b : tensor<f32>, tensor<f32>
}

// A write waits for the write before it.
// CHECK-LABEL: stateful function write_write(input_0, input_1):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  bump = AssignAddVariableOp(input_0, input_1, ^set);
// CHECK-NEXT:  await bump = bump;
func.func private @write_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("bump")
  return
}

// A read waits for the write before it.
// CHECK-LABEL: stateful function write_read(input_0, input_1):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  read = ReadVariableOp(input_0, ^set);
// CHECK-NEXT:  return output_0 = read:value:0;
// CHECK-NEXT:  await read = read;
// CHECK-NEXT:  await set = set;
func.func private @write_read(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
  return %read : tensor<f32>
}

// A write waits for all the reads before it, which do not wait for each other.
// CHECK-LABEL: stateful function reads_write(input_0, input_1):
// CHECK-NEXT:  first = ReadVariableOp(input_0);
// CHECK-NEXT:  second = ReadVariableOp(input_0);
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1, ^first, ^second);
// CHECK-NEXT:  await set = set;
func.func private @reads_write(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %first = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("first")
  %second = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("second")
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  return
}

// A write needs no control edge from a read whose value it takes.
// CHECK-LABEL: stateful function read_feeds_write(input_0):
// CHECK-NEXT:  read = ReadVariableOp(input_0);
// CHECK-NEXT:  set = AssignVariableOp(input_0, read:value:0);
// CHECK-NEXT:  await set = set;
func.func private @read_feeds_write(%v: tensor<!tf_type.resource>) {
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
  "tf.AssignVariableOp"(%v, %read) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  return
}

// A result is ready only when the effects are over, since a caller may rely on data alone.
// CHECK-LABEL: stateful function unrelated_result(input_0, input_1):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  read = ReadVariableOp(input_0, ^set);
// CHECK-NEXT:  y = Neg(input_1);
// CHECK-NEXT:  Identity = Identity(y:y:0, ^read);
// CHECK-NEXT:  return output_0 = Identity:output:0;
// CHECK-NEXT:  await read = read;
// CHECK-NEXT:  await set = set;
func.func private @unrelated_result(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}

// Naming a variable happens at no one moment, so nothing waits for it.
// CHECK-LABEL: stateful function handle(input_0):
// CHECK-NEXT:  v = VarHandleOp();
// CHECK-NEXT:  set = AssignVariableOp(v:resource:0, input_0);
// CHECK-NEXT:  await set = set;
func.func private @handle(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
  return
}

// Random ops share a generator's state.
// CHECK-LABEL: stateful function random(input_0):
// CHECK-NEXT:  first = RandomUniform(input_0);
// CHECK-NEXT:  second = RandomUniform(input_0, ^first);
// CHECK-NEXT:  return output_0 = second:output:0;
// CHECK-NEXT:  await second = second;
func.func private @random(%shape: tensor<0xi32>) -> tensor<f32> {
  %first = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32> loc("first")
  %second = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32> loc("second")
  return %second : tensor<f32>
}

// Printing is an effect too.
// CHECK-LABEL: stateful function printing(input_0, input_1, input_2):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  print = PrintV2(input_2, ^set);
// CHECK-NEXT:  read = ReadVariableOp(input_0, ^print);
// CHECK-NEXT:  return output_0 = read:value:0;
// CHECK-NEXT:  await print = print;
// CHECK-NEXT:  await read = read;
func.func private @printing(%v: tensor<!tf_type.resource>, %x: tensor<f32>, %text: tensor<!tf_type.string>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  "tf.PrintV2"(%text) : (tensor<!tf_type.string>) -> () loc("print")
  %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
  return %read : tensor<f32>
}

// A call of a pure function takes no part in the order.
// CHECK-LABEL: stateful function pure_call(input_0, input_1):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  call = StatefulPartitionedCall(input_1);
// CHECK-NEXT:  bump = AssignAddVariableOp(input_0, call:output:0, ^set);
// CHECK-NEXT:  await bump = bump;
func.func private @pure_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  %call = "tf.StatefulPartitionedCall"(%x) {f = @negate} : (tensor<f32>) -> tensor<f32> loc("call")
  "tf.AssignAddVariableOp"(%v, %call) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("bump")
  return
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  return %y : tensor<f32>
}

// The results of a call may come before its end, so a write that takes one still waits for it.
// CHECK-LABEL: stateful function writing_call(input_0, input_1):
// CHECK-NEXT:  call = StatefulPartitionedCall(input_0, input_1);
// CHECK-NEXT:  bump = AssignAddVariableOp(input_0, call:output:0, ^call);
// CHECK-NEXT:  await bump = bump;
func.func private @writing_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %call = "tf.StatefulPartitionedCall"(%v, %x) {f = @store} : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32> loc("call")
  "tf.AssignAddVariableOp"(%v, %call) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("bump")
  return
}
func.func private @store(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
  return %x : tensor<f32>
}

// A graph may order a write by its results alone, so what follows waits for those too.
// CHECK-LABEL: stateful function graph_call(input_0, input_1):
// CHECK-NEXT:  call = StatefulPartitionedCall(input_0, input_1);
// CHECK-NEXT:  Identity = Identity(call:output:0);
// CHECK-NEXT:  NoOp = NoOp(^call, ^Identity);
// CHECK-NEXT:  bump = AssignAddVariableOp(input_0, input_1, ^NoOp);
// CHECK-NEXT:  await bump = bump;
func.func private @graph_call(%v: tensor<!tf_type.resource>, %x: tensor<f32>) {
  %call = "tf.StatefulPartitionedCall"(%v, %x) {f = @store_in_graph} : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32> loc("call")
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("bump")
  return
}
func.func private @store_in_graph(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// All of an island waits for its control operands.
// CHECK-LABEL: stateful function island_controls(input_0, input_1):
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1);
// CHECK-NEXT:  Identity = Identity(input_0);
// CHECK-NEXT:  NoOp = NoOp(^set, ^Identity);
// CHECK-NEXT:  k = Const(^NoOp);
// CHECK-NEXT:  read = ReadVariableOp(input_0, ^NoOp);
// CHECK-NEXT:  sum = AddV2(k:output:0, read:value:0);
// CHECK-NEXT:  return output_0 = sum:z:0;
func.func private @island_controls(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
    %y, %y_done = tf_executor.island(%set_done) {
      %k = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32> loc("k")
      %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
      %sum = "tf.AddV2"(%k, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32> loc("sum")
      tf_executor.yield %sum : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// Waiting for an island is waiting for its effects.
// CHECK-LABEL: stateful function island_awaited(input_0, input_1):
// CHECK-NEXT:  Identity = Identity(input_0);
// CHECK-NEXT:  Identity_1 = Identity(input_1);
// CHECK-NEXT:  NoOp = NoOp(^Identity, ^Identity_1);
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1, ^NoOp);
// CHECK-NEXT:  bump = AssignAddVariableOp(input_0, input_1, ^set);
// CHECK-NEXT:  read = ReadVariableOp(input_0, ^bump);
// CHECK-NEXT:  return output_0 = read:value:0;
// CHECK-NEXT:  await bump = bump;
func.func private @island_awaited(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %both_done = tf_executor.island {
      "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
      "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("bump")
      tf_executor.yield
    }
    %read, %read_done = tf_executor.island(%both_done) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> loc("read")
    tf_executor.fetch %read : tensor<f32>
  }
  return %result : tensor<f32>
}

// The results of an island come after its effects.
// CHECK-LABEL: stateful function island_result(input_0, input_1):
// CHECK-NEXT:  Identity = Identity(input_1);
// CHECK-NEXT:  Identity_1 = Identity(input_0);
// CHECK-NEXT:  NoOp = NoOp(^Identity, ^Identity_1);
// CHECK-NEXT:  n = Neg(input_1, ^NoOp);
// CHECK-NEXT:  set = AssignVariableOp(input_0, input_1, ^NoOp);
// CHECK-NEXT:  Identity_2 = Identity(n:y:0, ^set);
// CHECK-NEXT:  return output_0 = Identity_2:output:0;
// CHECK-NEXT:  await set = set;
func.func private @island_result(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %y, %y_done = tf_executor.island {
      %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("n")
      "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<f32>) -> () loc("set")
      tf_executor.yield %n : tensor<f32>
    }
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// A constant is dead with its island.
// CHECK-LABEL: function island_in_branch(input_0, input_1):
// CHECK-NEXT:  s = Switch(input_0, input_1);
// CHECK-NEXT:  Identity = Identity(s:output_true:0);
// CHECK-NEXT:  k = Const(^Identity);
// CHECK-NEXT:  n = Neg(s:output_true:0, ^Identity);
// CHECK-NEXT:  m = Merge(s:output_false:0, k:output:0);
// CHECK-NEXT:  return output_0 = m:output:0;
func.func private @island_in_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s_false, %s_true, %s_done = tf_executor.Switch %x, %p : tensor<f32> loc("s")
    %y, %y_done = tf_executor.island {
      %k = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32> loc("k")
      %n = "tf.Neg"(%s_true) : (tensor<f32>) -> tensor<f32> loc("n")
      tf_executor.yield %k : tensor<f32>
    }
    %m, %m_index, %m_done = tf_executor.Merge %s_false, %y : tensor<f32> loc("m")
    tf_executor.fetch %m : tensor<f32>
  }
  return %result : tensor<f32>
}
