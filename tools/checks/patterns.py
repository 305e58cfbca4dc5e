"""Turn lines of output into FileCheck patterns that match them."""

import re
from collections.abc import Collection
from pathlib import Path

from tf_translate.dialect.support.names import NameSupply

_STRING = r'"(?:[^"\\]|\\.)*+"'
_VALUE = r"%[\w$.]+"
_RESULTS = re.compile(rf"\s*{_VALUE}(?::\d+)?(?:, {_VALUE}(?::\d+)?)* = ")
_STRING_OR_VALUE = re.compile(rf"{_STRING}|{_VALUE}")
_NODE_NAME = re.compile(r'loc\("([^"]+)"\)$')
_OP_NAME = re.compile(r'(?:.* wraps )?"?(?:\w+\.)*(\w+)')
_LIT_KEYWORDS = "RUN", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "ALLOW_RETRIES", "COM"
DIRECTIVE_SUFFIX = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?"


class PatternWriter:
    """Takes the lines of an output in order, since a value is captured before it is used."""

    def __init__(self, test: Path, prefixes: Collection[str]) -> None:
        self._captures: dict[str, str] = {}
        self._names = NameSupply()
        keywords = "|".join(map(re.escape, (*_LIT_KEYWORDS, *prefixes)))
        self._keyword = re.compile(keywords)
        folders = "|".join(re.escape(str(p.parent)) for p in (test.absolute(), test.resolve()))
        self._special = re.compile(
            rf"""(?P<path>(?:(?:{folders})/|/(?:[^\s"'/]+/)+Output/)(?P<file>[^\s:"']*)
                    (?P<position>"?:\d+:\d+)?)
            | (?P<syntax>(?:\{{+)?(?:\[\[|\{{\{{)[\[{{]*)
            | (?P<directive>(?:RUN|COM)(?=.*(?:{keywords}))  # filecheck takes this for a comment.
                | (?:{keywords}){DIRECTIVE_SUFFIX}: | END\. | expected- | //\ -(?=----))
            | (?P<unprintable>[\x00-\x08\x0b-\x1f\udc80-\udcff]+)""",
            re.VERBOSE,
        )

    def start_function(self) -> None:
        self._captures, self._names = {}, NameSupply()

    def pattern(self, line: str) -> str:
        """`%1 = "tf.Abs"(%0)` becomes `%[[ABS:.*]] = "tf.Abs"(%[[NEG]])`.

        Arguments stay as they are, since their names only tell their positions.
        """
        results = _RESULTS.match(line)
        rest = line[results.end() :] if results else line
        uses = _STRING_OR_VALUE.sub(self._use, self._special.sub(_harmless, rest))
        if not results:
            return uses
        return re.sub(_VALUE, lambda value: self._capture(value[0], rest), results[0]) + uses

    def _use(self, token: re.Match[str]) -> str:
        return f"%[[{self._captures[token[0]]}]]" if token[0] in self._captures else token[0]

    def _capture(self, value: str, op: str) -> str:
        """A capture is named after the node, or else the op, so that it survives renumbering."""
        found = _NODE_NAME.search(op) or _OP_NAME.match(op)
        words = re.findall(r"[A-Z]?[a-z]+\d*|[A-Z\d]+(?![a-z])", found[1]) if found else []
        if value.startswith("%control"):
            words.append("done")
        name = "_".join(words[-4:]).upper()
        if self._keyword.search(name):  # `[[RUN:.*]]` would be run.
            name = name.lower()
        self._captures[value] = self._names.fresh(name if name[:1].isalpha() else f"V{name}")
        return f"%[[{self._captures[value]}:.*]]"


def _harmless(special: re.Match[str]) -> str:
    """The pattern for text that depends on where the test is, or that a tool would act on."""
    text = special[0]
    if special["path"]:
        # Check lines move the lines below them, so a position is left open.
        position = re.sub(r"\d+", "{{[0-9]+}}", special["position"] or "")
        return "{{.*}}" + special["file"] + position
    if special["syntax"]:
        return "{{" + re.escape(text) + "}}"
    if special["directive"]:
        return text[:-1] + "{{[" + text[-1] + "]}}"
    return "{{.*}}"
