"""The Philox 4x32-10 generator, and the way in which TensorFlow turns its words into samples."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import Array, float_info

BLOCKS_PER_SAMPLE = 256
"""How far a draw moves a generator on, for each sample: more than any of them can use."""
_MULTIPLIERS = np.uint64(0xD2511F53), np.uint64(0xCD9E8D57)
_KEY_STEPS = 0x9E3779B9, 0xBB67AE85
_HALF, _LOW_HALF = np.uint64(32), np.uint64(0xFFFFFFFF)


def joined(*numbers: int) -> int:
    """64-bit numbers as one, the lowest first. A negative one gives its two's complement."""
    return sum((number % 2**64) << (64 * place) for place, number in enumerate(numbers))


@dataclass
class Philox:
    """Each value of the 128-bit counter gives a block of four 32-bit words."""

    key: int
    counter: int

    @staticmethod
    def from_stateless_seed(first: int, second: int) -> Philox:
        scrambler = Philox(0x02461E29_3EC8F720, joined(first, second))
        key, high = scrambler.integers(2, 64).tolist()
        return Philox(key, joined(0, high))

    def counter_halves(self) -> list[int]:
        return [self.counter % 2**64, (self.counter >> 64) % 2**64]

    def reserve(self, block_count: int) -> Philox:
        """A generator for the next blocks, which this one then skips."""
        start = Philox(self.key, self.counter)
        self.counter += block_count
        return start

    def blocks(self, offsets: Array) -> Array:
        """The words at these distances from the counter, along a new last axis."""
        first_low, first_high = map(np.uint64, self.counter_halves())
        low = offsets.astype(np.uint64) + first_low
        high = (low < first_low).astype(np.uint64) + first_high
        a, b, c, d = low & _LOW_HALF, low >> _HALF, high & _LOW_HALF, high >> _HALF
        for round_ in range(10):
            key_low = np.uint64((self.key + round_ * _KEY_STEPS[0]) % 2**32)
            key_high = np.uint64(((self.key >> 32) + round_ * _KEY_STEPS[1]) % 2**32)
            p, q = a * _MULTIPLIERS[0], c * _MULTIPLIERS[1]
            a, c = (q >> _HALF) ^ b ^ key_low, (p >> _HALF) ^ d ^ key_high
            b, d = q & _LOW_HALF, p & _LOW_HALF
        return np.stack([a, b, c, d], axis=-1).astype("<u4")

    def _words(self, sample_count: int, bits: int) -> Array:
        """Whole blocks, with one word for each sample, or two for one of 64 bits."""
        return self.blocks(np.arange(math.ceil(sample_count / _per_block(bits)))).ravel()

    def integers(self, count: int, bits: int) -> Array:
        return self._words(count, bits).view(f"<u{bits // 8}")[:count]

    def uniform(self, count: int, dtype: DType) -> Array:
        return _fractions(self._words(count, dtype.bits), dtype)[:count]

    def normal(self, count: int, dtype: DType) -> Array:
        return _box_muller(self._words(count, dtype.bits), dtype)[:count]

    def truncated_normal(self, count: int, dtype: DType) -> Array:
        """Each group of samples draws from blocks of its own, until enough are within ±2."""
        size = _per_block(dtype.bits)
        samples = np.empty((math.ceil(count / size), size), dtype.numpy)
        pending, tried = np.arange(len(samples)), 2
        while pending.size:
            starts = pending[:, None] * (size * BLOCKS_PER_SAMPLE // 4)
            drawn = _box_muller(self.blocks(starts + np.arange(tried)).ravel(), dtype)
            drawn = drawn.reshape(len(pending), -1)
            is_near = np.abs(drawn) < 2
            is_done = is_near.sum(axis=1) >= size
            is_taken = is_near & (is_near.cumsum(axis=1) <= size) & is_done[:, None]
            samples[pending[is_done]] = drawn[is_taken].reshape(-1, size)
            pending, tried = pending[~is_done], 2 * tried
        return samples.ravel()[:count]

    def for_numpy(self) -> np.random.Generator:
        """For the distributions in which TensorFlow's samples are not reproduced."""
        return np.random.default_rng(self.integers(4, 32))


def _per_block(bits: int) -> int:
    return 2 if bits == 64 else 4


def _fractions(words: Array, dtype: DType) -> Array:
    """Floats in [0, 1), whose mantissas are the low bits of the words."""
    if dtype is dtypes.FLOAT64:
        words = words[0::2].astype(np.uint64) << _HALF | words[1::2]
    scale = 2 ** int(float_info(dtype.numpy).nmant)
    return np.asarray(words % words.dtype.type(scale) / scale, dtype.numpy)


def _box_muller(words: Array, dtype: DType) -> Array:
    """Normal samples, in at least float32."""
    fractions = _fractions(words, dtype if dtype is dtypes.FLOAT64 else dtypes.FLOAT32)
    radii = np.sqrt(-2 * np.log(np.maximum(fractions[0::2], 1e-7)))
    angles = (2 * np.pi * fractions[1::2].astype(np.float64)).astype(fractions.dtype)
    return np.stack([radii * np.sin(angles), radii * np.cos(angles)], axis=-1).ravel()
