from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_tutorial_shows_the_tested_example():
    example = (ROOT / "examples/div_to_mul.py").read_text()
    assert example in (ROOT / "docs/writing-a-pass.md").read_text()
