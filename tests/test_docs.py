"""The manual's links lead somewhere, and its examples run."""

import re
from pathlib import Path

import pytest
from doc_examples import run_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    broken = []
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_examples_run(page, tmp_path):
    """doc_examples.py says how each kind of block is run."""
    if missing := run_page(page.read_text(encoding="utf-8"), tmp_path):
        pytest.skip(f"some examples need {', '.join(sorted(missing))}; the others ran")


@pytest.mark.parametrize(
    "block",
    [
        "sh\ntf-opt absent.mlir",
        "sh\nfalse |\n  cat",
        "console\n$ echo a; echo b\nb\na",
        "console\n$ echo error: no\nerror: no",
        "python\nundefined",
        "python\nimport not_an_optional_package",
    ],
)
def test_a_wrong_example_is_noticed(block, tmp_path):
    with pytest.raises(AssertionError, match="the block at line 2"):
        run_page(f"Text\n```{block}\n```\n", tmp_path)
