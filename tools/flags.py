"""Command lines in LLVM's style: one or two dashes, `=value` or a separate value, `=false`."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

from tf_translate.dialect.support.booleans import BOOLEANS
from tf_translate.dialect.support.diagnostics import did_you_mean, warn, with_hint

Args: TypeAlias = SimpleNamespace
"""A member per flag, with underscores for dashes, and:

- `words`, the command line; `files`, those that are no flags; `input`, the first file or `-`;
- `other_inputs`, every other path that the command reads;
- `given`, the names of the flags typed.
"""

GENERAL = "General"
_PATH_VALUES = ("FILE", "DIR", "PREFIX")
# What other converters call our flags, where the spelling is too far off to suggest them.
_FOREIGN_FLAGS = {
    "output": "o",
    "outputs": "tf-output-arrays",
    "signature": "tf-savedmodel-exported-names",
    "signature-def": "tf-savedmodel-exported-names",
    "tag": "tf-savedmodel-tags",
    "tags": "tf-savedmodel-tags",
}


class UsageError(Exception):
    """The command line is wrong. The exit status is 2."""


class Flag(NamedTuple):
    name: str
    help: str
    value: str | None = None
    """What the help calls the value. A flag without one is true or false.

    A FILE, DIR or PREFIX is something that the command reads, so `-o` cannot replace it.
    """
    group: str = GENERAL
    default: Any = None
    convert: Callable[[str], Any] = str
    """May raise ValueError."""
    repeats: bool = False
    """The member is the list of all the values given."""
    expand_shorthand: Callable[[str, str | None], str | None] | None = None
    """Turns the name and `=value` of an unknown flag into a value of this one, if it can."""
    aliases: tuple[str, ...] = ()

    @property
    def member(self) -> str:
        """Its name in `Args`."""
        return self.name.replace("-", "_")


def parse_flags(words: Sequence[str], flags: Iterable[Flag]) -> Args:
    known = {name: flag for flag in flags for name in (flag.name, *flag.aliases)}
    values: dict[str, Any] = {}
    files: list[str] = []
    paths: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            files += remaining
        elif word == "-" or not word.startswith("-"):
            files.append(word)
        else:
            name, equals, text = word.removeprefix("-").removeprefix("-").partition("=")
            flag, written = _resolve(known, name, text if equals else None)
            if written is None and flag.value is not None:
                written = next(remaining, None)
                if written and written.startswith("-") and _flag_name(written) in known:
                    written = None
            value = _convert(flag, written)
            if written and flag.value in _PATH_VALUES:
                paths.append(written)
            if flag.value and not flag.repeats and values.get(flag.name, value) != value:
                warn(f"-{flag.name} is given more than once, and only the last counts")
            values[flag.name] = [*values.get(flag.name, ()), value] if flag.repeats else value
    members = {
        flag.member: values.get(flag.name, [] if flag.repeats else flag.default)
        for flag in known.values()
    }
    first, *others = files or ["-"]
    return Args(
        **members,
        words=words,
        files=files,
        input=first,
        other_inputs=others + paths,
        given=[*values],
    )


def _flag_name(word: str) -> str:
    return word.lstrip("-").partition("=")[0]


def _resolve(known: dict[str, Flag], name: str, text: str | None) -> tuple[Flag, str | None]:
    if name in known:
        return known[name], text
    for flag in known.values():
        if flag.expand_shorthand and (value := flag.expand_shorthand(name, text)) is not None:
            return flag, value
    meant = _FOREIGN_FLAGS.get(name.replace("_", "-"), name)
    hint = did_you_mean(f"-{name}", (f"-{other}" for other in known))
    if meant in known:
        hint = f"did you mean '-{meant}'?"
    raise UsageError(with_hint(f"unknown flag '-{name}'", hint))


def _convert(flag: Flag, text: str | None) -> Any:
    if flag.value is None:
        if (switch := BOOLEANS.get((text or "").lower())) is None:
            raise UsageError(f"-{flag.name} is true or false, not '{text}'")
        return switch
    if text is None:
        raise UsageError(f"-{flag.name} needs a value: -{flag.name}={flag.value}")
    try:
        return flag.convert(text)
    except ValueError as error:
        raise UsageError(f"-{flag.name}: {error}") from None


def require_input(args: Args, wanted: int = 1) -> None:
    """Refuse a wrong number of inputs, and do not wait for someone to type a model."""
    if max(len(args.files), 1) != wanted:
        expected = "one input" if wanted == 1 else f"{wanted} inputs"
        given = " and ".join(map(repr, args.files)) or "none"
        is_split_list = any(word.endswith(",") for word in args.words)
        hint = "; quote a list that has spaces" if is_split_list else ""
        if not hint and len(args.files) == wanted + 1 and "o" not in args.given:
            hint = "; the output is named with -o"
        raise UsageError(f"expected {expected}, but got {given}{hint}")
    if args.input == "-" and sys.stdin is not None and sys.stdin.isatty():
        raise UsageError("name an input file, or pipe one in")


def name_list(text: str) -> list[str]:
    """A `convert` for names separated by commas."""
    return [name.strip() for name in text.split(",") if name.strip()]


def count(text: str) -> int:
    """A `convert` for whole numbers from zero up."""
    if not (text.isascii() and text.strip().isdigit()):
        raise ValueError(f"'{text}' is not a whole number")
    return int(text)


def given_options(args: Args, flags: Mapping[str, str]) -> dict[str, Any]:
    """The value of each option whose flag has one. `flags` has the member for each option."""
    values = {option: getattr(args, flag) for option, flag in flags.items()}
    return {option: value for option, value in values.items() if value is not None}


def with_members(args: Args, **members: Any) -> Args:
    """A copy in which some members have other values."""
    return Args(**vars(args) | members)
