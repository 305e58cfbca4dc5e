"""Colour spaces, and adjustments of colour."""

from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.sizes import require_equal, size_of
from tf_translate.dialect.decompositions.values import Value, cast, clamp, lerp, rank_of, widened
from tf_translate.dialect.ir.dtypes import FLOAT32, DType


class _Colour(NamedTuple):
    """Each part keeps the channel axis, with size 1."""

    hue: Value
    """From 0 to 1."""
    chroma: Value
    """The highest channel less the lowest."""
    value: Value
    """The highest channel."""

    @property
    def saturation(self) -> Value:
        return ops.select_v2(ops.greater(self.value, 0), ops.real_div(self.chroma, self.value), 0)

    def rgb(self) -> Value:
        # Red fades as the hue nears 3 sixths, and green and blue peak at 2 and 4.
        distance = ops.abs_(ops.sub(ops.mul(self.hue, 6), [3, 2, 4]))
        share = clamp(ops.add_v2(ops.mul(distance, [1, -1, -1]), [-1, 2, 2]), 0, 1)
        return ops.sub(self.value, ops.mul(self.chroma, ops.sub(1, share)))


def _channels(images: Value) -> list[Value]:
    require_equal(size_of(images, -1), 3, "there must be 3 channels")
    return list(ops.split(rank_of(images) - 1, widened(images), 3).results)


def _colour_of(images: Value) -> _Colour:
    red, green, blue = _channels(images)
    value = ops.maximum(ops.maximum(red, green), blue)
    chroma = ops.sub(value, ops.minimum(ops.minimum(red, green), blue))

    def near(sixths: int, rising: Value, falling: Value) -> Value:
        return ops.add_v2(ops.real_div(ops.sub(rising, falling), ops.mul(chroma, 6)), sixths / 6)

    hue = ops.select_v2(ops.equal(green, value), near(2, blue, red), near(4, red, green))
    hue = ops.select_v2(ops.equal(red, value), near(0, green, blue), hue)
    hue = ops.select_v2(ops.greater(chroma, 0), hue, 0)
    return _Colour(ops.select_v2(ops.less(hue, 0), ops.add_v2(hue, 1), hue), chroma, value)


@decomposition("RGBToHSV")
def rgb_to_hsv(images: Value, *, T: DType) -> Value:
    colour = _colour_of(images)
    return cast(ops.concat_v2([colour.hue, colour.saturation, colour.value], -1), T)


@decomposition("HSVToRGB")
def hsv_to_rgb(images: Value, *, T: DType) -> Value:
    hue, saturation, value = _channels(images)
    return cast(_Colour(hue, ops.mul(saturation, value), value).rgb(), T)


@decomposition("AdjustHue")
def adjust_hue(images: Value, delta: Value, *, T: DType) -> Value:
    colour = _colour_of(images)
    turned = ops.add_v2(colour.hue, delta)
    return cast(colour._replace(hue=ops.sub(turned, ops.floor(turned))).rgb(), T)


@decomposition("AdjustSaturation")
def adjust_saturation(images: Value, scale: Value, *, T: DType) -> Value:
    colour = _colour_of(images)
    saturation = clamp(ops.mul(colour.saturation, scale), 0, 1)
    return cast(colour._replace(chroma=ops.mul(saturation, colour.value)).rgb(), T)


def _with_contrast(images: Value, factor: Value) -> Value:
    x = cast(images, FLOAT32)
    return lerp(ops.mean(x, [-3, -2], keep_dims=True), x, factor)


@decomposition("AdjustContrastv2")
def adjust_contrast_v2(images: Value, factor: Value, *, T: DType) -> Value:
    return cast(_with_contrast(images, factor), T)


@decomposition("AdjustContrast")
def adjust_contrast(images: Value, factor: Value, low: Value, high: Value) -> Value:
    return clamp(_with_contrast(images, factor), low, high)
