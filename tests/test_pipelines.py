"""How the text of a pipeline becomes passes."""

from dataclasses import dataclass
from typing import Literal

import pytest
from xdsl.passes import ModulePass

from tf_translate.dialect.pipeline.catalog import OWN_PASSES, register_pass
from tf_translate.dialect.pipeline.spec import parse_pipeline
from tf_translate.dialect.support.diagnostics import TranslateError


@dataclass(frozen=True)
class Knobs(ModulePass):
    name = "knobs"
    size: int
    max_rate: float | None = None
    on: bool = False
    label: str = ""
    names: tuple[str, ...] = ()
    mode: Literal["fast", "exact"] = "fast"

    def apply(self, ctx, module):
        raise NotImplementedError


register_pass(Knobs)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("size=-3 max-rate=1 on", Knobs(-3, 1.0, True)),
        (" size=1  max_rate  on=false ", Knobs(1)),
        ("size=1 label=7,true mode=exact", Knobs(1, label="7,true", mode="exact")),
        (r'size=1 label="a \" }"', Knobs(1, label='a " }')),
        ("size=1 names=a/b:0=1,x=[1, 2],'c,d'", Knobs(1, names=("a/b:0=1", "x=[1, 2]", "c,d"))),
    ],
)
def test_options_are_read_by_their_types(options, expected):
    assert parse_pipeline(f"knobs{{{options}}}, knobs{{size=0}}") == [expected, Knobs(0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("knobs", "needs an option"),
        ("knobs{size=x}", "expected a whole number"),
        ("knobs{size=1 size=2}", "given twice"),
        ("knobs{size=1 colour=red}", "no option 'colour'"),
        ("knobs{size=1 mode=slow}", "one of fast, exact"),
        ("knobs{size=1", "cannot read"),
        ("knobs{size=1} knobs", "cannot read"),
        ("nobs", "did you mean 'knobs'"),
    ],
)
def test_a_bad_pipeline_is_explained(text, cause):
    with pytest.raises(TranslateError, match=cause):
        parse_pipeline(text)


def test_each_pass_file_holds_the_pass_of_its_name():
    assert {name: load().name for name, load in OWN_PASSES.items()} == {n: n for n in OWN_PASSES}


def test_mlir_names_mean_our_passes():
    assert [each.name for each in parse_pipeline("cse,inline")] == ["tf-cse", "tf-inline"]
