"""How a command's flags and a pass's options spell true and false."""

BOOLEANS = {"": True, "true": True, "1": True, "false": False, "0": False}
"""By lower-case spelling. A switch that is named without a value is on."""
