"""What convolutions and pools share: ONNX's order of axes, and TensorFlow's SAME padding."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.windows import slides_of
from tf_translate.dialect.shapes.algebra import Dim, Shape
from tf_translate.dialect.shapes.windows import channels_first, spatial_axes
from tf_translate.translate.onnx.arrays import move_axis, shape_of, vector
from tf_translate.translate.onnx.builder import Operand, Value, node


class Layout(NamedTuple):
    """A data format such as NHWC. ONNX always has the channels second."""

    data_format: str

    @property
    def axes(self) -> range:
        return spatial_axes(self.data_format, len(self.data_format) - 2)

    def ranked(self, x: Value) -> Value:
        return x if x.spec.shape is not None else x.with_shape([None] * len(self.data_format))

    def to_onnx(self, x: Value) -> Value:
        decline_unless(self.data_format != "NCHW_VECT_C", "its channels are split in two axes")
        x = self.ranked(x)
        return x if channels_first(self.data_format) else move_axis(x, -1, 1)

    def from_onnx(self, x: Value) -> Value:
        return x if channels_first(self.data_format) else move_axis(self.ranked(x), 1, -1)

    def spatial(self, values: Sequence[int]) -> list[int]:
        """The spatial entries of an attribute that has one for each axis."""
        others = [value for axis, value in enumerate(values) if axis not in self.axes]
        decline_unless(set(others) <= {1}, "its window moves along the batch or the channels")
        return [values[axis] for axis in self.axes]

    def sizes(self, shape: Shape) -> list[Dim]:
        return [None if shape is None else shape[axis] for axis in self.axes]

    def pads(self, explicit_paddings: Sequence[int]) -> list[int]:
        return [explicit_paddings[2 * axis + side] for side in (0, 1) for axis in self.axes]


class Window(NamedTuple):
    """Each list has an entry for each spatial axis."""

    sizes: Sequence[Dim]
    strides: Sequence[int]
    dilations: Sequence[int]

    def static_same_pads(self, input_sizes: Sequence[Dim]) -> list[int] | None:
        """None if they depend on a size that is unknown."""
        slides = []
        for size, window, stride, dilation in zip(input_sizes, *self, strict=True):
            if window is None or (size is None and 1 not in (stride, window)):
                return None
            slides += slides_of([size or 1], [window], [stride], "SAME", [dilation])
        return [*(slide.before for slide in slides), *(slide.after for slide in slides)]

    def same_attrs(self, x: Value) -> dict[str, Any] | None:
        """The attributes that give SAME padding, if ONNX Runtime has any that do."""
        if (pads := self.static_same_pads(x.shape[2:])) is not None:
            return {"pads": pads}
        # The runtime's own SAME takes no dilation, and crops where a stride skips elements.
        covers = all(
            size and size >= stride for size, stride in zip(self.sizes, self.strides, strict=True)
        )
        return {"auto_pad": "SAME_UPPER"} if covers and max(self.dilations) == 1 else None

    def extents(self, sizes: Value) -> Value:
        return (sizes - 1) * list(self.dilations) + 1

    def pad_same(self, x: Value, window_sizes: Value, filler: Operand = None) -> Value:
        """SAME padding, worked out when the model runs."""
        sizes, strides = shape_of(x, 2), list(self.strides)
        reach = (sizes - 1) / strides * strides + self.extents(window_sizes)
        total = node("Max", reach - sizes, 0)
        before = total / 2
        return node("Pad", x, vector(0, 0, before, 0, 0, total - before), filler)
