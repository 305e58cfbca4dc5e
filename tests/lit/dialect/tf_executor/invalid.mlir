// Graphs are held to their structure.
// RUN: tf-opt %s -split-input-file -verify-diagnostics

func.func @bare_op() {
  tf_executor.graph {
    // expected-error @+1 {{must be in an island to be in a tf_executor.graph}}
    "tf.NoOp"() : () -> ()
  }
  return
}

// -----

func.func @node_outside_a_graph(%x: tensor<f32>) {
  // expected-error @+1 {{must be directly inside a tf_executor.graph}}
  %0:2 = tf_executor.Exit %x : tensor<f32>
  return
}

// -----

func.func @island_outside_a_graph() {
  // expected-error @+1 {{must be directly inside a tf_executor.graph}}
  %0 = tf_executor.island wraps "tf.NoOp"() : () -> ()
  return
}

// -----

func.func @graph_in_a_graph() {
  tf_executor.graph {
    // expected-error @+1 {{cannot be directly inside another tf_executor.graph}}
    tf_executor.graph {
    }
  }
  return
}

// -----

func.func @yield_in_a_graph() {
  tf_executor.graph {
    // expected-error @+1 {{must be directly inside a tf_executor.island}}
    tf_executor.yield
  }
  return
}

// -----

func.func @fetch_in_an_island() {
  tf_executor.graph {
    %0 = tf_executor.island {
      // expected-error @+1 {{must be directly inside a tf_executor.graph}}
      tf_executor.fetch
    }
  }
  return
}

// -----

func.func @early_fetch() {
  tf_executor.graph {
    // expected-error @+1 {{must be the last op of its block}}
    tf_executor.fetch
    tf_executor.fetch
  }
  return
}

// -----

func.func @graph_without_fetch() {
  // expected-error @+1 {{must end with tf_executor.fetch}}
  "tf_executor.graph"() ({
    %0 = tf_executor.ControlTrigger
  }) : () -> ()
  return
}

// -----

func.func @island_without_yield() {
  tf_executor.graph {
    // expected-error @+1 {{must end with tf_executor.yield}}
    %0 = "tf_executor.island"() ({
      "tf.NoOp"() : () -> ()
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @graph_without_a_region() {
  // expected-error @+1 {{needs 1 region, but has 0}}
  "tf_executor.graph"() : () -> ()
  return
}

// -----

func.func @graph_with_arguments() {
  // expected-error @+1 {{needs one block, without arguments}}
  "tf_executor.graph"() ({
  ^bb0(%y: tensor<f32>):
    tf_executor.fetch
  }) : () -> ()
  return
}

// -----

func.func @graph_of_two_blocks() {
  // expected-error @+1 {{needs one block, without arguments}}
  "tf_executor.graph"() ({
    tf_executor.fetch
  ^bb1:
    tf_executor.fetch
  }) : () -> ()
  return
}

// -----

func.func @too_few_fetches() {
  // expected-error @+1 {{has 1 result, but its body gives 0}}
  %0 = "tf_executor.graph"() ({
    tf_executor.fetch
  }) : () -> tensor<f32>
  return
}

// -----

func.func @yield_of_another_type(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{result 0 is tensor<*xf32>, but its body gives tensor<f32>}}
    %0:2 = "tf_executor.island"() ({
      tf_executor.yield %x : tensor<f32>
    }) : () -> (tensor<*xf32>, !tf_executor.control)
  }
  return
}

// -----

func.func @island_with_a_data_operand(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs 0 data operands, but has 1}}
    %0 = tf_executor.island(%x) wraps "tf.NoOp"() : () -> ()
  }
  return
}

// -----

func.func @control_before_data(%x: tensor<f32>) {
  tf_executor.graph {
    %go = tf_executor.ControlTrigger
    // expected-error @+1 {{control operands must come after data operands}}
    %0:2 = "tf_executor.Exit"(%go, %x) : (!tf_executor.control, tensor<f32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @no_control_result(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{needs 1 control result, but has 0}}
    %0 = "tf_executor.Exit"(%x) : (tensor<f32>) -> tensor<f32>
  }
  return
}

// -----

func.func @control_result_first(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{the control result must come last}}
    %0:2 = "tf_executor.Exit"(%x) : (tensor<f32>) -> (!tf_executor.control, tensor<f32>)
  }
  return
}

// -----

func.func @switch_with_one_result(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{needs 2 data results, but has 1}}
    %0:2 = "tf_executor.Switch"(%x, %p) : (tensor<f32>, tensor<i1>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_predicate(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{the predicate is a tensor<f32>, but must be bool}}
    %0:3 = tf_executor.Switch %x, %x : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_changes_dtype(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass a tensor<f32> on as a tensor<i32>}}
    %0:3 = tf_executor.Switch %x, %p : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_n_count(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{'num_outs' must be the number of outputs, 1, and above 0}}
    %0:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 2} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_n_index(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{the index is a tensor<i1>, but must be int32}}
    %0:3 = tf_executor._SwitchN %x, %p of 2 : tensor<f32>
  }
  return
}

// -----

func.func @merge_of_nothing() {
  tf_executor.graph {
    // expected-error @+1 {{needs at least 1 data operand}}
    %0:3 = "tf_executor.Merge"() : () -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_index(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{the value index is a tensor<f32>, but must be int32}}
    %0:3 = tf_executor.Merge %x, %x : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_changes_shape(%v: tensor<2xf32>, %w: tensor<3xf32>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot pass a tensor<3xf32> on as a tensor<2xf32>}}
    %0:3 = tf_executor.Merge %v, %w : tensor<2xf32>
  }
  return
}

// -----

func.func @enter_without_frame(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{the required attribute 'frame_name' is missing}}
    %0:2 = "tf_executor.Enter"(%x) : (tensor<f32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @enter_attribute_kind(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{attribute 'is_constant' must be of kind bool}}
    %0:2 = "tf_executor.Enter"(%x) {frame_name = "loop", is_constant = 1} : (tensor<f32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @loop_condition(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{the condition is a tensor<f32>, but must be bool}}
    %0:2 = tf_executor.LoopCond %x : tensor<f32>
  }
  return
}

// -----

func.func @source_without_sink() {
  tf_executor.graph {
    // expected-error @+1 {{its token must be used once, by a NextIteration.Sink}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
  }
  return
}

// -----

func.func @source_with_two_sinks(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{its token must be used once, by a NextIteration.Sink}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink [%0#1] %x : tensor<f32>
    tf_executor.NextIteration.Sink [%0#1] %x : tensor<f32>
  }
  return
}

// -----

func.func @sink_without_token(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{its first operand must be the token of a NextIteration.Source}}
    "tf_executor.NextIteration.Sink"(%x, %x) : (tensor<f32>, tensor<f32>) -> ()
  }
  return
}

// -----

func.func @sink_changes_dtype(%i: tensor<i32>) {
  tf_executor.graph {
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    // expected-error @+1 {{cannot pass a tensor<i32> on as a tensor<f32>}}
    tf_executor.NextIteration.Sink [%0#1] %i : tensor<i32>
  }
  return
}

// -----

func.func @invalid_op_in_an_island(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @+1 {{node 'minus' (Neg) in function 'invalid_op_in_an_island': output 'y' is int32}}
    %0:2 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<i32> loc("minus")
  }
  return
}
