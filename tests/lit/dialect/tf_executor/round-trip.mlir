// The custom form of each op. What is printed reads back the same.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func @empty_graph() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @empty_graph() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func.func @graph_with_results(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    %0:2 = tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch %arg0, %arg1 : tensor<f32>, tensor<i32>
// CHECK-NEXT:    }
func.func @graph_with_results(%x: tensor<f32>, %i: tensor<i32>) {
  %0:2 = tf_executor.graph {
    tf_executor.fetch %x, %i : tensor<f32>, tensor<i32>
  }
  return
}

// CHECK-LABEL: func.func @fetched_control() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      tf_executor.fetch %0 : !tf_executor.control
// CHECK-NEXT:    }
func.func @fetched_control() {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    tf_executor.fetch %go : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func.func @graph_with_attributes() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    } {note}
func.func @graph_with_attributes() {
  tf_executor.graph {
  } {note}
  return
}

// CHECK-LABEL: func.func @island_wraps_one_op(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_wraps_one_op(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
  }
  return
}

// CHECK-LABEL: func.func @island_of_one_op_prints_short(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32> loc("y")
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_of_one_op_prints_short(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("y")
      tf_executor.yield %0 : tensor<f32>
    } loc("y")
  }
  return
}

// CHECK-LABEL: func.func @island_of_several_ops(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island {
// CHECK-NEXT:        %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        %1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield %1 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_of_several_ops(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %done = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %1 : tensor<f32>
    }
  }
  return
}

// CHECK-LABEL: func.func @island_that_drops_a_result(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island {
// CHECK-NEXT:        %0 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_executor.yield
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_that_drops_a_result(%x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    }
  }
  return
}

// CHECK-LABEL: func.func @island_with_several_results(%arg0: tensor<2xf32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs:2, %control = tf_executor.island wraps "tf.Unpack"(%arg0) : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_with_several_results(%v: tensor<2xf32>) {
  tf_executor.graph {
    %a, %b, %done = tf_executor.island wraps "tf.Unpack"(%v) : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
  }
  return
}

// CHECK-LABEL: func.func @island_with_controls() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      %control = tf_executor.island(%0, %0) wraps "tf.NoOp"() : () -> ()
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_with_controls() {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    %done = tf_executor.island(%go, %go) wraps "tf.NoOp"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @island_with_attributes() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %control = tf_executor.island {
// CHECK-NEXT:        "tf.NoOp"() : () -> ()
// CHECK-NEXT:        tf_executor.yield
// CHECK-NEXT:      } {note}
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island_with_attributes() {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.NoOp"() : () -> ()
    } {note}
  }
  return
}

// CHECK-LABEL: func.func @switch(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %no, %yes, %done = tf_executor.Switch %x, %p : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @switch_with_control(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1, %0 : tensor<f32> {T = f32}
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_with_control(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    %0:3 = tf_executor.Switch %x, %p, %go : tensor<f32> {T = f32}
  }
  return
}

// CHECK-LABEL: func.func @switch_of_vaguer_results(%arg0: tensor<f32>, %arg1: tensor<i1>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg1 : (tensor<f32>, tensor<i1>) -> (tensor<*xf32>, tensor<*xf32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_of_vaguer_results(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %0:3 = tf_executor.Switch %x, %p : (tensor<f32>, tensor<i1>) -> (tensor<*xf32>, tensor<*xf32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @switch_n(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs:3, %control = tf_executor._SwitchN %arg0, %arg1 of 3 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_n(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    %0:4 = tf_executor._SwitchN %x, %i of 3 : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @switch_n_with_control(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      %outputs:2, %control = tf_executor._SwitchN %arg0, %arg1 of 2 (%0) : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_n_with_control(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    %0:3 = tf_executor._SwitchN %x, %i of 2 (%go) : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @merge(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %value_index, %control = tf_executor.Merge %arg0, %arg0 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @merge(%x: tensor<f32>) {
  tf_executor.graph {
    %y, %index, %done = tf_executor.Merge %x, %x : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @merge_of_three(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %value_index, %control = tf_executor.Merge %arg0, %arg0, %arg0 : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @merge_of_three(%x: tensor<f32>) {
  tf_executor.graph {
    %0:3 = tf_executor.Merge %x, %x, %x : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @merge_of_different_shapes(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %value_index, %control = tf_executor.Merge %arg0, %arg1 : (tensor<2xf32>, tensor<3xf32>) -> (tensor<?xf32>, tensor<i32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @merge_of_different_shapes(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  tf_executor.graph {
    %0:3 = tf_executor.Merge %v, %w : (tensor<2xf32>, tensor<3xf32>) -> (tensor<?xf32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @enter(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Enter %arg0 frame "loop" : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @enter(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = tf_executor.Enter %x frame "loop" parallel_iterations 10 : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @constant_enter(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Enter %arg0 frame "loop" parallel_iterations 32 constant  : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @constant_enter(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = tf_executor.Enter %x frame "loop" parallel_iterations 32 constant : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @exit(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Exit %arg0 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @exit(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = tf_executor.Exit %x : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @loop_cond(%arg0: tensor<i1>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.LoopCond %arg0 : tensor<i1>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @loop_cond(%p: tensor<i1>) {
  tf_executor.graph {
    %0:2 = tf_executor.LoopCond %p : tensor<i1>
  }
  return
}

// CHECK-LABEL: func.func @next_iteration(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %token, %control = tf_executor.NextIteration.Source : tensor<f32>
// CHECK-NEXT:      tf_executor.NextIteration.Sink[%token] %arg0, %control : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @next_iteration(%x: tensor<f32>) {
  tf_executor.graph {
    %next, %token, %done = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink [%token] %x, %done : tensor<f32>
  }
  return
}

// CHECK-LABEL: func.func @control_trigger() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      %1 = tf_executor.ControlTrigger %0 {device = "/CPU:0"} loc("then")
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @control_trigger() {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    %then = tf_executor.ControlTrigger %go {device = "/CPU:0"} loc("then")
  }
  return
}

// CHECK-LABEL: func.func @enter_with_the_least_integer(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Enter %arg0 frame "loop" parallel_iterations -9223372036854775808 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @enter_with_the_least_integer(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = tf_executor.Enter %x frame "loop" parallel_iterations -9223372036854775808 : tensor<f32>
  }
  return
}
