"""TensorFlow's 64-bit hashes. Models depend on their exact values, so these never change."""

import struct

_MASK = 2**64 - 1
_K0, _K1, _K2 = 0xC3A5C85C97CB3127, 0xB492B66FBE98F273, 0x9AE16A3B2F90404F
_MURMUR = 0xC6A4A7935BD1E995


def _words(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 8}Q", data)


def _rotated(value: int, bits: int) -> int:
    value &= _MASK
    return value >> bits | (value << (64 - bits)) & _MASK


def _mixed(value: int) -> int:
    value &= _MASK
    return value ^ value >> 47


def _hash_pair(u: int, v: int, factor: int) -> int:
    return _mixed((v ^ _mixed((u ^ v) * factor)) * factor) * factor & _MASK


def _weak_hash(words: tuple[int, ...], a: int, b: int) -> tuple[int, int]:
    start = a + words[0]
    total = start + words[1] + words[2]
    b = _rotated(b + start + words[3], 21) + _rotated(total, 44)
    return (total + words[3]) & _MASK, (b + start) & _MASK


def _up_to_16_bytes(data: bytes, factor: int) -> int:
    size = len(data)
    if size >= 8:
        a, b = _words(data[:8] + data[-8:])
        a += _K2
        return _hash_pair(_rotated(b, 37) * factor + a, (_rotated(a, 25) + b) * factor, factor)
    if size >= 4:
        a, b = struct.unpack("<2I", data[:4] + data[-4:])
        return _hash_pair(size + (a << 3), b, factor)
    if size:
        y, z = data[0] + (data[size // 2] << 8), size + (data[-1] << 2)
        return _mixed(y * _K2 ^ z * _K0) * _K2 & _MASK
    return _K2


def _up_to_64_bytes(data: bytes, factor: int) -> int:
    a, b, c, d = _words(data[:16] + data[-8:] + data[-16:-8])
    a, c, d = a * (_K1 if len(data) <= 32 else _K2), c * factor, d * _K2
    y = _rotated(a + b, 43) + _rotated(c, 30) + d
    z = _hash_pair(y, a + _rotated(b + _K2, 18) + c, factor)
    if len(data) <= 32:
        return z
    e, f, g, h = _words(data[16:32] + data[-32:-16])
    e, g, h = e * factor, (y + g) * factor, (z + h) * factor
    return _hash_pair(
        _rotated(e + f, 43) + _rotated(g, 30) + h, e + _rotated(f + a, 18) + g, factor
    )


def _in_blocks(data: bytes) -> int:
    """The last block of 64 bytes overlaps the one before it, and is mixed a little differently."""
    x, y = 81 * _K2 + _words(data[:8])[0], 81 * _K1 + 113
    z, v, w = _mixed(y * _K2 + 113) * _K2, (0, 0), (0, 0)
    factor, weight = _K1, 1
    for end in range(64, len(data) + 64, 64):
        if end >= len(data):
            end, factor, weight = len(data), _K1 + ((z & 0xFF) << 1), 9
            w = w[0] + (len(data) - 1) % 64, w[1]
            v = v[0] + w[0], v[1]
            w = w[0] + v[0], w[1]
        words = _words(data[end - 64 : end])
        x = _rotated(x + y + v[0] + words[1], 37) * factor ^ w[1] * weight
        y = _rotated(y + v[1] + words[6], 42) * factor + v[0] * weight + words[5]
        z = _rotated(z + w[0], 33) * factor
        v = _weak_hash(words[:4], v[1] * factor, x + w[0])
        w = _weak_hash(words[4:], z + w[1], y + words[2])
        x, z = z, x
    first = _hash_pair(v[0], w[0], factor) + _mixed(y) * _K0 + z
    return _hash_pair(first, _hash_pair(v[1], w[1], factor) + x, factor)


def farm_hash(data: bytes) -> int:
    """FarmHash's Fingerprint64."""
    if len(data) > 64:
        return _in_blocks(data)
    return (_up_to_16_bytes if len(data) <= 16 else _up_to_64_bytes)(data, _K2 + 2 * len(data))


def murmur_hash(data: bytes) -> int:
    """MurmurHash64A, with TensorFlow's seed."""
    state, whole = 0xDECAFCAFFE ^ len(data) * _MURMUR, len(data) // 8 * 8
    for word in _words(data[:whole]):
        state = (state ^ _mixed(word * _MURMUR) * _MURMUR) * _MURMUR & _MASK
    if data[whole:]:
        state = (state ^ int.from_bytes(data[whole:], "little")) * _MURMUR
    return _mixed(_mixed(state) * _MURMUR)


def sip_hash(key: tuple[int, ...], data: bytes) -> int:
    import siphash24

    packed = struct.pack("<2Q", *(half & _MASK for half in key))
    return int.from_bytes(siphash24.siphash24(data, key=packed).digest(), "little")


def combined(first: int, second: int) -> int:
    """One fingerprint for two, in this order."""
    state = (first ^ _MURMUR ^ _mixed(second * _MURMUR) * _MURMUR) * _MURMUR
    return _mixed(_mixed(state) * _MURMUR)
