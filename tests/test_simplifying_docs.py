import re
from pathlib import Path

from tf_translate.dialect.kernels import KERNELS


def test_the_manual_lists_the_folded_ops():
    manual = (Path(__file__).parents[1] / "docs" / "simplifying.md").read_text()
    table = manual[manual.index("| Folded |") : manual.index("| Shapes |")]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(KERNELS.rules)
