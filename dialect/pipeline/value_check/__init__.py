"""-verify-values: run a module before and after each pass, and name the one that changes it."""
