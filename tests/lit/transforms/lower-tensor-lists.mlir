// RUN: tf-opt -split-input-file -p tf-lower-tensor-lists,tf-standard-pipeline %s | FileCheck %s --match-full-lines

// A list that is made from a tensor is that tensor.
// CHECK-LABEL: func.func @get_item(%arg0: tensor<3x2xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.GatherV2"(%arg0, %arg1, %cst) <{batch_dims = 0 : i64}> : (tensor<3x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @get_item(%x: tensor<3x2xf32>, %i: tensor<i32>) -> tensor<2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %list = "tf.TensorListFromTensor"(%x, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %y = "tf.TensorListGetItem"(%list, %i, %shape) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// The shape of the elements is learnt from what is written, and the others are zeros.
// CHECK-LABEL: func.func @set_item(%arg0: tensor<2xf32>, %arg1: tensor<i32>) -> tensor<3x2xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.ExpandDims"(%arg0, %cst_0) : (tensor<2xf32>, tensor<i32>) -> tensor<1x2xf32>
// CHECK-NEXT:    %cst_1 = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %1 = "tf.Reshape"(%arg1, %cst_1) : (tensor<i32>, tensor<2xi32>) -> tensor<1x1xi32>
// CHECK-NEXT:    %2 = "tf.TensorScatterUpdate"(%cst, %1, %0) <{bad_indices_policy = ""}> : (tensor<3x2xf32>, tensor<1x1xi32>, tensor<1x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    return %2 : tensor<3x2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @set_item(%x: tensor<2xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.TensorListReserve"(%any, %three) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %set = "tf.TensorListSetItem"(%list, %i, %x) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %y = "tf.TensorListStack"(%set, %any) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// A size that only a run can tell starts as 0, and the first write pads the rows to it.
// CHECK-LABEL: func.func @run_time_size(%arg0: tensor<?xf32>, %arg1: tensor<i32>) -> tensor<3x?xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<> : tensor<3x0xf32>}> : () -> tensor<3x0xf32>
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.ExpandDims"(%arg0, %cst_0) : (tensor<?xf32>, tensor<i32>) -> tensor<1x?xf32>
// CHECK-NEXT:    %1 = "tf.Shape"(%0) : (tensor<1x?xf32>) -> tensor<2xi32>
// CHECK-NEXT:    %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %2 = "tf.GatherV2"(%1, %cst_1, %cst_0) <{batch_dims = 0 : i64}> : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    %3 = "tf.Pack"(%cst_0, %cst_0, %cst_0, %2) <{axis = 0 : i64}> : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4xi32>
// CHECK-NEXT:    %cst_2 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %4 = "tf.Reshape"(%3, %cst_2) : (tensor<4xi32>, tensor<2xi32>) -> tensor<2x2xi32>
// CHECK-NEXT:    %5 = "tf.Pad"(%cst, %4) : (tensor<3x0xf32>, tensor<2x2xi32>) -> tensor<3x?xf32>
// CHECK-NEXT:    %cst_3 = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %6 = "tf.Reshape"(%arg1, %cst_3) : (tensor<i32>, tensor<2xi32>) -> tensor<1x1xi32>
// CHECK-NEXT:    %7 = "tf.TensorScatterUpdate"(%5, %6, %0) <{bad_indices_policy = ""}> : (tensor<3x?xf32>, tensor<1x1xi32>, tensor<1x?xf32>) -> tensor<3x?xf32>
// CHECK-NEXT:    return %7 : tensor<3x?xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @run_time_size(%x: tensor<?xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.TensorListReserve"(%any, %three) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %set = "tf.TensorListSetItem"(%list, %i, %x) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<?xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %y = "tf.TensorListStack"(%set, %any) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// A list that grows in a loop lets the loop change its shape.
// CHECK-LABEL: func.func @push_in_loop(%arg0: tensor<2xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<> : tensor<0x2xf32>}> : () -> tensor<0x2xf32>
// CHECK-NEXT:    %0:2 = "tf.While"(%cst, %arg0) <{body = @push, cond = @is_short, is_stateless = true, shape_invariant}> : (tensor<0x2xf32>, tensor<2xf32>) -> (tensor<?x2xf32>, tensor<2xf32>)
// CHECK-NEXT:    return %0#0 : tensor<?x2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @is_short(%arg0: tensor<?x2xf32>, %arg1: tensor<2xf32>) -> tensor<i1> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.Shape"(%arg0) : (tensor<?x2xf32>) -> tensor<2xi32>
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %1 = "tf.GatherV2"(%0, %cst_0, %cst_0) <{batch_dims = 0 : i64}> : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:    %2 = "tf.Less"(%1, %cst) : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:    return %2 : tensor<i1>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @push(%arg0: tensor<?x2xf32>, %arg1: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.ExpandDims"(%arg1, %cst) : (tensor<2xf32>, tensor<i32>) -> tensor<1x2xf32>
// CHECK-NEXT:    %1 = "tf.ConcatV2"(%arg0, %0, %cst) : (tensor<?x2xf32>, tensor<1x2xf32>, tensor<i32>) -> tensor<?x2xf32>
// CHECK-NEXT:    return %1, %arg1 : tensor<?x2xf32>, tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @push_in_loop(%x: tensor<2xf32>) -> tensor<?x2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.EmptyTensorList"(%shape, %any) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %full, %same = "tf.While"(%list, %x) {cond = @is_short, body = @push, is_stateless = true} : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>) -> (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>)
  %y = "tf.TensorListStack"(%full, %shape) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
func.func private @is_short(%list: tensor<!tf_type.variant<tensor<2xf32>>>, %x: tensor<2xf32>) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %length = "tf.TensorListLength"(%list) : (tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<i32>
  %y = "tf.Less"(%length, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %y : tensor<i1>
}
func.func private @push(%list: tensor<!tf_type.variant<tensor<2xf32>>>, %x: tensor<2xf32>) -> (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>) {
  %more = "tf.TensorListPushBack"(%list, %x) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  return %more, %x : tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>
}

// -----

// The flow of an array holds its elements.
// CHECK-LABEL: func.func @array(%arg0: tensor<3x2xf32>, %arg1: tensor<3xi32>, %arg2: tensor<i32>) -> tensor<2xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
// CHECK-NEXT:    %cst_0 = "tf.Const"() <{value = dense<[-1, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %0 = "tf.Reshape"(%arg1, %cst_0) : (tensor<3xi32>, tensor<2xi32>) -> tensor<3x1xi32>
// CHECK-NEXT:    %1 = "tf.TensorScatterUpdate"(%cst, %0, %arg0) <{bad_indices_policy = ""}> : (tensor<3x2xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT:    %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %2 = "tf.GatherV2"(%1, %arg2, %cst_1) <{batch_dims = 0 : i64}> : (tensor<3x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    return %2 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @array(%x: tensor<3x2xf32>, %indices: tensor<3xi32>, %i: tensor<i32>) -> tensor<2xf32> {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %array, %flow = "tf.TensorArrayV3"(%three) {dtype = f32} : (tensor<i32>) -> (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<f32>)
  %written = "tf.TensorArrayScatterV3"(%array, %indices, %x, %flow) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<3xi32>, tensor<3x2xf32>, tensor<f32>) -> tensor<f32>
  %y = "tf.TensorArrayReadV3"(%array, %i, %written) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<i32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// A list that is never read goes, and with it the only reason to keep the list inside it.
// CHECK-LABEL: func.func @never_read(%arg0: tensor<3x2xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.GatherV2"(%arg0, %arg1, %cst) <{batch_dims = 0 : i64}> : (tensor<3x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2xf32>
// CHECK-NEXT:    return %0 : tensor<2xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @never_read(%x: tensor<3x2xf32>, %i: tensor<i32>) -> tensor<2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.TensorListFromTensor"(%x, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %lists = "tf.EmptyTensorList"(%any, %any) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<!tf_type.variant>>>
  %y, %kept = "tf.StatefulPartitionedCall"(%lists, %list, %i) {f = @keep} : (tensor<!tf_type.variant<tensor<!tf_type.variant>>>, tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>) -> (tensor<2xf32>, tensor<!tf_type.variant<tensor<!tf_type.variant>>>)
  return %y : tensor<2xf32>
}
func.func private @keep(%lists: tensor<!tf_type.variant<tensor<!tf_type.variant>>>, %list: tensor<!tf_type.variant<tensor<2xf32>>>, %i: tensor<i32>) -> (tensor<2xf32>, tensor<!tf_type.variant<tensor<!tf_type.variant>>>) {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %more = "tf.TensorListPushBack"(%lists, %list) : (tensor<!tf_type.variant<tensor<!tf_type.variant>>>, tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<!tf_type.variant<tensor<!tf_type.variant>>>
  %y = "tf.TensorListGetItem"(%list, %i, %shape) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<i32>, tensor<1xi32>) -> tensor<2xf32>
  return %y, %more : tensor<2xf32>, tensor<!tf_type.variant<tensor<!tf_type.variant>>>
}

// -----

// Elements of two shapes fit no tensor.
// CHECK-LABEL: func.func @two_shapes(%arg0: tensor<3x2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<i32>) -> tensor<?xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<3x2xf32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-NEXT:    %1 = "tf.TensorListSetItem"(%0, %arg2, %arg1) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<3xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-NEXT:    %2 = "tf.TensorListGetItem"(%1, %arg2, %cst) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<i32>) -> tensor<?xf32>
// CHECK-NEXT:    return %2 : tensor<?xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @two_shapes(%x: tensor<3x2xf32>, %y: tensor<3xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.TensorListFromTensor"(%x, %any) : (tensor<3x2xf32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %set = "tf.TensorListSetItem"(%list, %i, %y) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<3xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %z = "tf.TensorListGetItem"(%set, %i, %any) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}

// -----

// Nor may elements that are read one by one, if their sizes are unknown.
// CHECK-LABEL: func.func @maybe_two_shapes(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>, %arg2: tensor<i32>) -> tensor<?xf32> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<?x?xf32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-NEXT:    %1 = "tf.TensorListSetItem"(%0, %arg2, %arg1) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<?xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
// CHECK-NEXT:    %2 = "tf.TensorListGetItem"(%1, %arg2, %cst) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<i32>) -> tensor<?xf32>
// CHECK-NEXT:    return %2 : tensor<?xf32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @maybe_two_shapes(%x: tensor<?x?xf32>, %y: tensor<?xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.TensorListFromTensor"(%x, %any) : (tensor<?x?xf32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %set = "tf.TensorListSetItem"(%list, %i, %y) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<?xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %z = "tf.TensorListGetItem"(%set, %i, %any) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}

// -----

// A caller sees this list.
// CHECK-LABEL: func.func @returned(%arg0: tensor<3x2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>> {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %0 = "tf.TensorListFromTensor"(%arg0, %cst) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-NEXT:    return %0 : tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @returned(%x: tensor<3x2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %list = "tf.TensorListFromTensor"(%x, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  return %list : tensor<!tf_type.variant<tensor<2xf32>>>
}

// -----

// The read sees the write although it does not take its flow.
// CHECK-LABEL: func.func @stale_flow(%arg0: tensor<2xf32>, %arg1: tensor<i32>) -> (tensor<2xf32>, tensor<i32>) {
// CHECK-NEXT:    %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %handle, %flow = "tf.TensorArrayV3"(%cst) <{dtype = f32}> : (tensor<i32>) -> (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<f32>)
// CHECK-NEXT:    %0 = "tf.TensorArrayWriteV3"(%handle, %arg1, %arg0, %flow) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<i32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %1 = "tf.TensorArraySizeV3"(%handle, %0) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<f32>) -> tensor<i32>
// CHECK-NEXT:    %2 = "tf.TensorArrayReadV3"(%handle, %arg1, %flow) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<i32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:    return %2, %1 : tensor<2xf32>, tensor<i32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @stale_flow(%x: tensor<2xf32>, %i: tensor<i32>) -> (tensor<2xf32>, tensor<i32>) {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %array, %flow = "tf.TensorArrayV3"(%three) {dtype = f32} : (tensor<i32>) -> (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<f32>)
  %written = "tf.TensorArrayWriteV3"(%array, %i, %x, %flow) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<i32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
  %size = "tf.TensorArraySizeV3"(%array, %written) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<f32>) -> tensor<i32>
  %y = "tf.TensorArrayReadV3"(%array, %i, %flow) : (tensor<2x!tf_type.resource<tensor<*xf32>>>, tensor<i32>, tensor<f32>) -> tensor<2xf32>
  return %y, %size : tensor<2xf32>, tensor<i32>
}
