"""TF1 control flow to tf.If, tf.Case and tf.While, on a light copy of the graph.

The stages, in order: reading, loops, guards, branches, wiring, writing.
"""
