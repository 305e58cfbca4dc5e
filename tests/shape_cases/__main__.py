"""Print a page: `cd tests && python -m shape_cases > ../docs/reference/shape-rules.md`."""

from shape_cases.page import page

print(page(), end="")
