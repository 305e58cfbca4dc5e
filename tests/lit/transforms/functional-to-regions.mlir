// RUN: tf-opt -split-input-file -p tf-functional-control-flow-to-regions,tf-inline %s -verify-values | FileCheck %s --match-full-lines

// The regions use the operands that the functions were given.
// CHECK-LABEL: func.func @conditional(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:      %1 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) {device = "/CPU:0"} : (tensor<i1>) -> tensor<f32> loc("choose")
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @conditional(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.If"(%p, %x) {then_branch = @neg, else_branch = @same, is_stateless = true, device = "/CPU:0"} : (tensor<i1>, tensor<f32>) -> tensor<f32> loc("choose")
  return %y : tensor<f32>
}
func.func private @neg(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// -----

// A region form takes only a boolean scalar.
// CHECK-LABEL: func.func @numeric_condition(%arg0: tensor<i32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.ToBool"(%arg0) : (tensor<i32>) -> tensor<i1>
// CHECK-NEXT:    %1 = "tf.IfRegion"(%0) <{is_stateless = false}> ({
// CHECK-NEXT:      %2 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%2) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:    return %1 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @numeric_condition(%i: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.If"(%i, %x) {then_branch = @neg, else_branch = @same, is_stateless = false} : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @neg(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// -----

// A Case gets a region for each branch.
// CHECK-LABEL: func.func @indexed(%arg0: tensor<i32>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.CaseRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:      "tf.Yield"(%arg1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      %1 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      "tf.Yield"(%arg1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @indexed(%i: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Case"(%i, %x) {branches = [@same, @neg, @same], is_stateless = true} : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @neg(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// -----

// The values of a loop are the arguments of both regions.
// CHECK-LABEL: func.func @loop(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.WhileRegion"(%arg0) <{is_stateless = true, parallel_iterations = 3 : i64, shape_invariant}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>):
// CHECK-NEXT:      %1 = "tf.IsNan"(%arg1) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<i1>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>):
// CHECK-NEXT:      %1 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @loop(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.While"(%x) {cond = @is_nan, body = @neg, is_stateless = true, parallel_iterations = 3, shape_invariant} : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @is_nan(%x: tensor<f32>) -> tensor<i1> {
  %y = "tf.IsNan"(%x) : (tensor<f32>) -> tensor<i1>
  return %y : tensor<i1>
}
func.func private @neg(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// Inlining goes on inside the regions that it has copied.
// CHECK-LABEL: func.func @nested(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:      %1 = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:        %2 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        "tf.Yield"(%2) : (tensor<f32>) -> ()
// CHECK-NEXT:      }, {
// CHECK-NEXT:        %2 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        "tf.Yield"(%2) : (tensor<f32>) -> ()
// CHECK-NEXT:      }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }, {
// CHECK-NEXT:      %1 = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
// CHECK-NEXT:        %2 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        "tf.Yield"(%2) : (tensor<f32>) -> ()
// CHECK-NEXT:      }, {
// CHECK-NEXT:        %2 = "tf.Neg"(%arg1) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        "tf.Yield"(%2) : (tensor<f32>) -> ()
// CHECK-NEXT:      }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:      "tf.Yield"(%1) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @nested(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.If"(%p, %p, %x) {then_branch = @inner, else_branch = @inner, is_stateless = true} : (tensor<i1>, tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @inner(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.If"(%p, %x) {then_branch = @neg, else_branch = @neg, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @neg(%x: tensor<f32>) -> tensor<f32> {
  %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// A region has no place for the attributes of a function.
// CHECK-LABEL: func.func @with_attributes(%arg0: tensor<i1>, %arg1: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %0 = "tf.If"(%arg0, %arg1) <{else_branch = @same, is_stateless = true, then_branch = @same}> {then_branch._hint = 1 : i64} : (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  func.func private @same(%arg0: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    return %arg0 : tensor<f32>
// CHECK-NEXT:  }
// CHECK-NEXT:  }
func.func @with_attributes(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %y = "tf.If"(%p, %x) {then_branch = @same, then_branch._hint = 1, else_branch = @same, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
func.func private @same(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
