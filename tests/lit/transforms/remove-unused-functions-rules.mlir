// RUN: tf-opt -split-input-file -p tf-remove-unused-functions %s | FileCheck %s --match-full-lines

// What only an unused function calls is unused too.
// CHECK-LABEL: func.func @chain() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @chain() {
  return
}
func.func private @first() {
  "tf.StatefulPartitionedCall"() {f = @second} : () -> ()
  return
}
func.func private @second() {
  return
}

// -----

// A function does not keep itself.
// CHECK-LABEL: func.func @recursive() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @recursive() {
  return
}
func.func private @again() {
  "tf.StatefulPartitionedCall"() {f = @again} : () -> ()
  return
}

// -----

// A public function stays, with what it calls.
// CHECK-LABEL: func.func @public() {
// CHECK-NEXT:    "tf.StatefulPartitionedCall"() <{f = @callee}> : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @callee() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @public() {
  "tf.StatefulPartitionedCall"() {f = @callee} : () -> ()
  return
}
func.func private @callee() {
  return
}

// -----

// Every branch of a list counts.
// CHECK-LABEL: func.func @branches(%arg0: tensor<i32>) {
// CHECK-NEXT:    "tf.Case"(%arg0) <{branches = [@first, @second], is_stateless = true}> : (tensor<i32>) -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @first() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @second() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @branches(%i: tensor<i32>) {
  "tf.Case"(%i) {branches = [@first, @second], is_stateless = true} : (tensor<i32>) -> ()
  return
}
func.func private @first() {
  return
}
func.func private @second() {
  return
}
func.func private @third() {
  return
}

// -----

// A gradient stays with its function.
// CHECK-LABEL: func.func @gradient() {
// CHECK-NEXT:    "tf.StatefulPartitionedCall"() <{f = @forward}> : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @forward() attributes {tf.gradient = @backward} {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @backward() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @gradient() {
  "tf.StatefulPartitionedCall"() {f = @forward} : () -> ()
  return
}
func.func private @forward() attributes {tf.gradient = @backward} {
  return
}
func.func private @backward() {
  return
}

// -----

// It also goes with it.
// CHECK-LABEL: func.func @unused_gradient() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @unused_gradient() {
  return
}
func.func private @forward() attributes {tf.gradient = @backward} {
  return
}
func.func private @backward() {
  return
}

// -----

// A function may be named among the attributes of another.
// CHECK-LABEL: func.func @parameter() {
// CHECK-NEXT:    "tf.AcmeMap"() {f = #tf_type.func<@outer, {inner = @inner}>} : () -> ()
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @outer() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @inner() {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @parameter() {
  "tf.AcmeMap"() {f = #tf_type.func<@outer, {inner = @inner}>} : () -> ()
  return
}
func.func private @outer() {
  return
}
func.func private @inner() {
  return
}
