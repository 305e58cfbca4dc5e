"""The dialects: their ops, types, constants, signatures and traits, and the verifier."""
