// RUN: tf-opt -split-input-file -verify-diagnostics -p tf-functionalize-control-flow %s

func.func @two_conditions(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    // expected-error @+1 {{frame 'loop' cannot become a While: it has 2 LoopCond nodes, not one}}
    %again, %again_done = tf_executor.LoopCond %test : tensor<i1>
    tf_executor.NextIteration.Sink [%next_token] %s_true, %again_done : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @fetched_inside(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    // expected-error @+1 {{is fetched, but is in frame 'loop'}}
    %step, %step_done = tf_executor.island wraps "tf.Exp"(%s_true) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    tf_executor.fetch %step : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @first_iteration_only(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %once, %once_done = tf_executor.Enter %y frame "loop" : tensor<f32>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    // expected-error @+1 {{it uses an Enter that has a value in one iteration only}}
    %step, %step_done = tf_executor.island wraps "tf.AddV2"(%s_true, %once) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @two_enters(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %other, %other_done = tf_executor.Enter %y frame "loop" : tensor<f32>
    // expected-error @+1 {{a loop variable needs one Enter and one NextIteration}}
    %m, %m_index, %m_done = tf_executor.Merge %enter, %other, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @value_index(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    // expected-error @+1 {{the value index of a loop variable is used}}
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.Equal"(%m_index, %m_index) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @write_on_the_way_out(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %handle, %handle_done = tf_executor.Enter %v frame "loop" constant : tensor<!tf_type.resource>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    // expected-error @+1 {{it runs between the last iteration and an Exit}}
    %set_done = tf_executor.island wraps "tf.AssignVariableOp"(%handle, %s_false) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
    %out, %out_done = tf_executor.Exit %s_false, %set_done : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @exit_from_body(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    // expected-error @+1 {{it does not follow the false output of a loop's Switch}}
    %out, %out_done = tf_executor.Exit %s_true : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @computed_exit(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %s_true : tensor<f32>
    %last, %last_done = tf_executor.island wraps "tf.Neg"(%s_false) : (tensor<f32>) -> tensor<f32> loc("last")
    // expected-error @+1 {{it takes 'last', which is no loop variable}}
    %out, %out_done = tf_executor.Exit %last : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @state_from_condition(%v: tensor<!tf_type.resource>, %x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %handle, %handle_done = tf_executor.Enter %v frame "loop" constant : tensor<!tf_type.resource>
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %read, %read_done = tf_executor.island(%m_done) wraps "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource>) -> tensor<f32> loc("limit")
    %test, %test_done = tf_executor.island wraps "tf.Less"(%m, %read) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    // expected-error @+1 {{it takes 'limit' from the condition, which cannot run twice}}
    %step, %step_done = tf_executor.island wraps "tf.AddV2"(%s_true, %read) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @iterates_after_end(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32>
    %enter, %enter_done = tf_executor.Enter %x frame "loop" : tensor<f32>
    %m, %m_index, %m_done = tf_executor.Merge %enter, %next : tensor<f32>
    %test, %test_done = tf_executor.island wraps "tf.IsNan"(%m) : (tensor<f32>) -> tensor<i1>
    %go, %go_done = tf_executor.LoopCond %test : tensor<i1>
    %s_false, %s_true, %s_done = tf_executor.Switch %m, %go : tensor<f32>
    // expected-error @+1 {{it follows the loop's end, yet starts an iteration}}
    %step, %step_done = tf_executor.island wraps "tf.Neg"(%s_false) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %step : tensor<f32>
    %out, %out_done = tf_executor.Exit %s_false : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @back_edge_without_merge(%x: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %next, %next_token, %next_done = tf_executor.NextIteration.Source : tensor<f32> loc("back")
    // expected-error @+1 {{uses 'back', which only a loop's Merge may do}}
    %y, %y_done = tf_executor.island wraps "tf.Neg"(%next) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next_token] %y : tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @stray_condition(%p: tensor<i1>) -> tensor<i1> {
  %result = tf_executor.graph {
    // expected-error @+1 {{is in no loop: no Enter leads to it}}
    %go, %go_done = tf_executor.LoopCond %p : tensor<i1>
    tf_executor.fetch %go : tensor<i1>
  }
  return %result : tensor<i1>
}
