"""The one rewrite driver, for built-in passes and users' passes alike.

`driver` offers each op to patterns, which act through a `GraphRewriter`. That keeps names, devices
and control edges, by means of the plain edits of an `Editor`.
"""
