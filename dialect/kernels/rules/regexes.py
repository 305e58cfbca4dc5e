"""Regular expressions. They go through RE2, as in TensorFlow, whose syntax is not Python's."""

import re
from typing import Any

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.kernels.arrays import Array, KernelError, each_string, require_rank
from tf_translate.dialect.kernels.registry import kernel

_ESCAPE = re.compile(rb"\\(.?)", re.DOTALL)
_RUNE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")


def _compiled(pattern: str | bytes) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(as_bytes(pattern), options)
    except re2.error as error:
        cause = as_bytes(error.args[0]).decode(errors="replace")
        raise KernelError(f"the pattern is not valid: {cause}") from None


@kernel("StaticRegexFullMatch")
def static_full_match(x: Array, *, pattern: str | bytes) -> Array:
    regex = _compiled(pattern)
    return each_string(lambda text: regex.fullmatch(text) is not None, x)


@kernel("RegexFullMatch")
def full_match(x: Array, pattern: Array) -> Array:
    require_rank(0, pattern=pattern)
    return static_full_match(x, pattern=pattern.item())


@kernel("StaticRegexReplace")
def static_replace(
    x: Array, *, pattern: str | bytes, rewrite: str | bytes, replace_global: bool
) -> Array:
    regex, template = _compiled(pattern), as_bytes(rewrite)
    escapes = [escape for escape in _ESCAPE.findall(template) if escape != b"\\"]
    decline_unless(all(map(bytes.isdigit, escapes)), "the rewrite has an escape that RE2 lacks")
    if any(int(group) > regex.groups for group in escapes):  # RE2 then replaces nothing.
        return x

    def rewritten(match: Any) -> bytes:
        return _ESCAPE.sub(lambda e: e[1] if e[1] == b"\\" else match[int(e[1])] or b"", template)

    def replaced(text: bytes) -> bytes:
        parts: list[bytes] = []
        copied = position = 0
        while position <= len(text) and (match := regex.search(text, position)):
            if parts and match.end() == copied:  # No empty match may touch the one before it.
                rune = _RUNE.match(text, position)
                position = rune.end() if rune else position + 1
                continue
            parts += text[copied : match.start()], rewritten(match)
            copied = position = match.end()
            if not replace_global:
                break
        return b"".join([*parts, text[copied:]])

    return each_string(replaced, x)


@kernel("RegexReplace")
def replace(x: Array, pattern: Array, rewrite: Array, *, replace_global: bool) -> Array:
    require_rank(0, pattern=pattern, rewrite=rewrite)
    texts = {"pattern": pattern.item(), "rewrite": rewrite.item()}
    return static_replace(x, **texts, replace_global=replace_global)
