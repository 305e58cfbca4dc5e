"""The tables of shape tests, and the page made from them, keep up with the rules."""

from fnmatch import filter as matching
from pathlib import Path

from shape_cases import CONTRADICTED, INPUTS, UNEXERCISED, VAGUER
from shape_cases.page import builtin_rules, page

from tf_translate.dialect.ir.schema import builtin_names

PAGE = "docs/reference/shape-rules.md"


def test_each_rule_has_inputs_or_is_listed_as_unexercised():
    assert builtin_rules().keys() ^ (INPUTS.keys() | UNEXERCISED.keys()) == set()
    assert INPUTS.keys() & UNEXERCISED.keys() == set()


def test_exceptions_name_real_ops():
    assert [name for name in VAGUER | CONTRADICTED if not matching(builtin_names(), name)] == []


def test_each_vaguer_entry_has_a_reason():
    flagged = {op for op, entries in INPUTS.items() if any("vaguer" in e.flags for e in entries)}
    assert flagged == VAGUER.keys() & INPUTS.keys()


def test_the_page_is_current():
    written = Path(__file__).parents[1].joinpath(PAGE).read_text(encoding="utf-8")
    assert written == page(), f"run: cd tests && python -m shape_cases > ../{PAGE}"
