"""What belongs to other dialects is looked up in xDSL, and read by xDSL's parser."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from xdsl.dialects.builtin import BytesAttr, DenseIntOrFPElementsAttr
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.utils.exceptions import ParseError

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.xdsl_compat import resume_at
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.syntax.scanner import COMMENT, STRING, Scanner

if TYPE_CHECKING:
    from xdsl.context import Context
    from xdsl.parser import Parser

T = TypeVar("T")

UNREGISTERED_HINT = "-allow-unregistered-dialect keeps what belongs to an unknown dialect as it is"
_CLOSED_STRINGS = re.compile(rf'(?:[^"/]++|{STRING}|{COMMENT}|/)*+')


def as_builtin(attribute: Attribute, shaped_type: Attribute | None = None) -> Attribute:
    """A numeric constant in the class that xDSL's own ops insist on, which has no splats."""
    if not isinstance(attribute, TensorAttr) or isinstance(attribute.data.content, tuple):
        return attribute
    dtype, shape, content = (
        attribute.data.dtype,
        attribute.data.shape,
        bytes(attribute.data.content),
    )
    if attribute.is_splat:
        limits.spend(limits.EXPANDED_BYTES, attribute.size * dtype.itemsize)
        content *= attribute.size
    return DenseIntOrFPElementsAttr(
        cast(Any, shaped_type or tensor_type(dtype, shape)), BytesAttr(cast(Any, content))
    )


class ForeignSyntax:
    def __init__(
        self, scanner: Scanner, aliases: Mapping[str, Attribute], allow_unregistered: bool
    ) -> None:
        self._scanner = scanner
        self._aliases = aliases
        self._allow_unregistered = allow_unregistered

    @cached_property
    def _context(self) -> Context:
        from tf_translate.dialect.ir.context import new_context

        return new_context(allow_unregistered=self._allow_unregistered, plugins=True)

    @cached_property
    def _parser(self) -> Parser:
        from xdsl.parser import Parser

        # xDSL's lexer takes exponential time to find that a string is not closed.
        text = self._scanner.text
        closed = _CLOSED_STRINGS.match(text)
        if closed and closed.end() < len(text):
            self._scanner.position = closed.end()
            self._scanner.expected("a string")
        parser = Parser(self._context, text.replace("\ufeff", " ", 1), self._scanner.filename)
        parser.attribute_aliases = cast(Any, self._aliases)
        return parser

    def op_class(self, name: str) -> type[Operation] | None:
        return self._context.get_optional_op(name) if "." in name else None

    def type(self, start: int) -> Attribute:
        return self._read(start, lambda parser: parser.parse_type())

    def attribute(self, start: int) -> Attribute:
        return self._read(start, lambda parser: parser.parse_attribute())

    def custom_op(
        self,
        cls: Callable[..., Operation],
        values: Mapping[str, Sequence[SSAValue]],
        block_named: Callable[[str, int], Block],
    ) -> Operation:
        """An op in the syntax of its own dialect, from just after its name."""
        start = self._scanner.position

        def parse(parser: Parser) -> Operation:
            parser.ssa_values = cast(Any, values)
            parser.blocks = {}
            op: Operation = cast(Any, cls).parse(parser)
            labels = {block: label for label, (block, _) in parser.blocks.items()}
            op.successors = [block_named(labels[block], start) for block in op.successors]
            for name in parser.forward_ssa_references:
                raise ValueError(f"%{name} is not defined before this use")
            return op

        return self._read(start, parse)

    def _read(self, start: int, parse: Callable[[Parser], T]) -> T:
        scanner = self._scanner
        context = self._context
        try:
            parser = self._parser
            resume_at(parser, start)
            value = parse(parser)
        except ParseError as error:
            is_unknown = "not registered" in error.msg and not context.allow_unregistered
            scanner.fail(
                error.msg, error.span.start, hint=UNREGISTERED_HINT if is_unknown else None
            )
        except TranslateError:
            raise
        except Exception as error:  # Bad text makes dialects raise whatever they happen to.
            scanner.fail(str(error).strip().partition("\n")[0] or "malformed syntax", start)
        scanner.skip_to(parser.pos)
        return value
