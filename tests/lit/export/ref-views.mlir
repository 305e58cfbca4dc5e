// RUN: tf-translate -ir-to-graphdef %s | %python %S/Inputs/nodes.py | FileCheck %s --match-full-lines

func.func @main() {
  return
}

// An Identity of a ref shares the variable's memory, so its user is done before the next write.
// CHECK-LABEL: stateful function view_then_write(input_0):
// CHECK-NEXT:  ref = VariableV2();
// CHECK-NEXT:  view = Identity(ref:ref:0);
// CHECK-NEXT:  use = Sin(view:output:0);
// CHECK-NEXT:  set = Assign(ref:ref:0, input_0, ^view, ^use);
// CHECK-NEXT:  await set = set;
func.func private @view_then_write(%x: tensor<f32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("ref")
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("view")
  %use = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32> loc("use")
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  return
}

// It also waits for the write before it.
// CHECK-LABEL: stateful function write_then_view(input_0):
// CHECK-NEXT:  ref = VariableV2();
// CHECK-NEXT:  view = Identity(ref:ref:0);
// CHECK-NEXT:  set = Assign(ref:ref:0, input_0, ^view);
// CHECK-NEXT:  use = Sin(view:output:0, ^set);
// CHECK-NEXT:  return output_0 = use:y:0;
// CHECK-NEXT:  await set = set;
// CHECK-NEXT:  await use = use;
func.func private @write_then_view(%x: tensor<f32>) -> tensor<f32> {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("ref")
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("view")
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  %use = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32> loc("use")
  return %use : tensor<f32>
}

// A Reshape of a view is a view.
// CHECK-LABEL: stateful function reshaped_view(input_0, input_1):
// CHECK-NEXT:  ref = VariableV2();
// CHECK-NEXT:  view = Identity(ref:ref:0);
// CHECK-NEXT:  same = Reshape(view:output:0, input_1);
// CHECK-NEXT:  use = Sin(same:output:0);
// CHECK-NEXT:  set = Assign(ref:ref:0, input_0, ^view, ^same, ^use);
// CHECK-NEXT:  await set = set;
func.func private @reshaped_view(%x: tensor<f32>, %shape: tensor<0xi32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("ref")
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("view")
  %same = "tf.Reshape"(%view, %shape) : (tensor<f32>, tensor<0xi32>) -> tensor<f32> loc("same")
  %use = "tf.Sin"(%same) : (tensor<f32>) -> tensor<f32> loc("use")
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  return
}

// The result of arithmetic is a copy, whose users are free.
// CHECK-LABEL: stateful function copy_of_view(input_0):
// CHECK-NEXT:  ref = VariableV2();
// CHECK-NEXT:  view = Identity(ref:ref:0);
// CHECK-NEXT:  copy = Sin(view:output:0);
// CHECK-NEXT:  use = Exp(copy:y:0);
// CHECK-NEXT:  set = Assign(ref:ref:0, input_0, ^view, ^copy);
// CHECK-NEXT:  await set = set;
func.func private @copy_of_view(%x: tensor<f32>) {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref> loc("ref")
  %view = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> tensor<f32> loc("view")
  %copy = "tf.Sin"(%view) : (tensor<f32>) -> tensor<f32> loc("copy")
  %use = "tf.Exp"(%copy) : (tensor<f32>) -> tensor<f32> loc("use")
  %set = "tf.Assign"(%ref, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  return
}

// With ref variables in the module, an argument of a library function may be a view.
// CHECK-LABEL: stateful function view_argument(input_0, input_1):
// CHECK-NEXT:  use = Sin(input_0);
// CHECK-NEXT:  ref = VariableV2();
// CHECK-NEXT:  set = Assign(ref:ref:0, input_1, ^use);
// CHECK-NEXT:  await set = set;
func.func private @view_argument(%x: tensor<f32>, %y: tensor<f32>) {
  %use = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32> loc("use")
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v"} : () -> tensor<!tf_type.f32ref> loc("ref")
  %set = "tf.Assign"(%ref, %y) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref> loc("set")
  return
}
