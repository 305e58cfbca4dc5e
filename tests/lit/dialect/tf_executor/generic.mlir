// The generic form of each op is the same op as its custom form.
// RUN: tf-opt %s | tee %t | FileCheck %s --match-full-lines
// RUN: tf-opt %t | diff %t -

// CHECK-LABEL: func.func @graph(%arg0: tensor<f32>) {
// CHECK-NEXT:    %0 = tf_executor.graph {
// CHECK-NEXT:      tf_executor.fetch %arg0 : tensor<f32>
// CHECK-NEXT:    }
func.func @graph(%x: tensor<f32>) {
  %0 = "tf_executor.graph"() ({
    "tf_executor.fetch"(%x) : (tensor<f32>) -> ()
  }) : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @island(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs, %control = tf_executor.island {
// CHECK-NEXT:        tf_executor.yield %arg0 : tensor<f32>
// CHECK-NEXT:      }
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @island(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = "tf_executor.island"() ({
      "tf_executor.yield"(%x) : (tensor<f32>) -> ()
    }) : () -> (tensor<f32>, !tf_executor.control)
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
    %0:3 = "tf_executor.Switch"(%x, %p) : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @switch_n(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs:2, %control = tf_executor._SwitchN %arg0, %arg1 of 2 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_n(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    %0:3 = "tf_executor._SwitchN"(%x, %i) {num_outs = 2} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// The custom form has room for one type only.
// CHECK-LABEL: func.func @switch_n_stays_generic(%arg0: tensor<f32>, %arg1: tensor<i32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %outputs:2, %control = "tf_executor._SwitchN"(%arg0, %arg1) <{num_outs = 2 : i64}> : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<*xf32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @switch_n_stays_generic(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    %0:3 = "tf_executor._SwitchN"(%x, %i) {num_outs = 2} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<*xf32>, !tf_executor.control)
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
    %0:3 = "tf_executor.Merge"(%x, %x) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @enter(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Enter %arg0 frame "loop" parallel_iterations 1 constant  : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @enter(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = "tf_executor.Enter"(%x) <{frame_name = "loop", is_constant = true, parallel_iterations = 1}> : (tensor<f32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @enter_with_defaults(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = tf_executor.Enter %arg0 frame "loop" : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @enter_with_defaults(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = "tf_executor.Enter"(%x) {frame_name = "loop"} : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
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
    %0:2 = "tf_executor.Exit"(%x) : (tensor<f32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @exit_stays_generic(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %control = "tf_executor.Exit"(%arg0) : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @exit_stays_generic(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = "tf_executor.Exit"(%x) : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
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
    %0:2 = "tf_executor.LoopCond"(%p) : (tensor<i1>) -> (tensor<i1>, !tf_executor.control)
  }
  return
}

// CHECK-LABEL: func.func @next_iteration(%arg0: tensor<f32>) {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %output, %token, %control = tf_executor.NextIteration.Source : tensor<f32>
// CHECK-NEXT:      tf_executor.NextIteration.Sink[%token] %arg0 : tensor<f32>
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @next_iteration(%x: tensor<f32>) {
  tf_executor.graph {
    %0:3 = "tf_executor.NextIteration.Source"() : () -> (tensor<f32>, !tf_executor.token, !tf_executor.control)
    "tf_executor.NextIteration.Sink"(%0#1, %x) : (!tf_executor.token, tensor<f32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @control_trigger() {
// CHECK-NEXT:    tf_executor.graph {
// CHECK-NEXT:      %0 = tf_executor.ControlTrigger
// CHECK-NEXT:      %1 = tf_executor.ControlTrigger %0
// CHECK-NEXT:      tf_executor.fetch
// CHECK-NEXT:    }
func.func @control_trigger() {
  tf_executor.graph {
    %0 = "tf_executor.ControlTrigger"() : () -> !tf_executor.control
    %1 = "tf_executor.ControlTrigger"(%0) : (!tf_executor.control) -> !tf_executor.control
  }
  return
}
