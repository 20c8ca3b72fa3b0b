"""Vectors that the coordinator can add and cannot read, by TenSEAL's BFV scheme.

BFV adds whole numbers exactly, so a value travels as two of them, in fixed point. CKKS, the usual
choice, has an error that grows with a vector's largest value: beside a sum of squares it would
miscount stays. Exact totals are also the same at every site, and carry no trace of the key.
"""

import numpy as np
import tenseal as ts

from federation.operations import Vector
from vocab.errors import InputError

Blocks = list[bytes]  # A ciphertext for every VALUES_PER_BLOCK values.

# Microsoft SEAL accepts no parameters that give less than 128 bits of security.
SLOTS, MODULUS_BITS = 4096, [45, 44, 20]
PLAIN_MODULUS = 2**60 - 16383  # The largest prime of 60 bits that lets SEAL use every slot.

# Each half of a value takes 53 bits, which leaves room to add those of MOST_SITES.
MOST_SITES = 100
COARSE, FINE = 2.0**8, 2.0**-44
LIMIT = 2.0**60
VALUES_PER_BLOCK = SLOTS // 2 - 1  # The spare value counts the sites in a total.


def check_range(vector: Vector) -> None:
    """Past the limit a total would wrap around, and nobody would know."""
    if not (np.abs(vector) <= LIMIT).all():
        raise InputError("its update is not finite or is too large to add, so it was not sent")


def new_keys() -> tuple[bytes, bytes]:
    """Return the sites' secret key, and the bare parameters, which are enough for adding."""
    symmetric = ts.ENCRYPTION_TYPE.SYMMETRIC
    context = ts.context(ts.SCHEME_TYPE.BFV, SLOTS, PLAIN_MODULUS, MODULUS_BITS, symmetric, 1)
    unused = {"save_public_key": False, "save_galois_keys": False, "save_relin_keys": False}
    return (
        context.serialize(save_secret_key=True, **unused),
        context.serialize(save_secret_key=False, **unused),
    )


class Cipher:
    """A site's side."""

    def __init__(self, key: bytes, sites: int) -> None:
        self._context = ts.context_from(key, n_threads=1)
        self._sites = sites

    def encrypt(self, vector: Vector) -> Blocks:
        check_range(vector)
        return [
            ts.bfv_vector(self._context, _halves(np.append(values, 1.0))).serialize()
            for values in _in_blocks(vector)
        ]

    def decrypt(self, total: Blocks, size: int) -> Vector:
        blocks = [_joined(ts.bfv_vector_from(self._context, block).decrypt()) for block in total]
        vector = np.concatenate([block[:-1] for block in blocks])
        if vector.size != size or any(block[-1] != self._sites for block in blocks):
            raise InputError(
                "it was sent a total that is not one update from each site under its own key. "
                "Check that all kits come from one `omopfed network provision`"
            )
        return vector


class Adder:
    """The coordinator's side."""

    def __init__(self, parameters: bytes) -> None:
        self._context = ts.context_from(parameters, n_threads=1)

    def add(self, offers: list[Blocks]) -> Blocks:
        return [self._added(blocks) for blocks in zip(*offers, strict=True)]

    def _added(self, blocks: tuple[bytes, ...]) -> bytes:
        total, *others = (ts.bfv_vector_from(self._context, block) for block in blocks)
        for other in others:
            total += other
        return bytes(total.serialize())


def _in_blocks(vector: Vector) -> list[Vector]:
    return np.split(vector, range(VALUES_PER_BLOCK, vector.size, VALUES_PER_BLOCK))


def _halves(values: Vector) -> list[int]:
    coarse = np.rint(values / COARSE)
    fine = np.rint((values - coarse * COARSE) / FINE)
    halves: list[int] = np.concatenate([coarse, fine]).astype(np.int64).tolist()
    return halves


def _joined(halves: list[int]) -> Vector:
    coarse, fine = np.array(halves, np.float64).reshape(2, -1)
    joined: Vector = coarse * COARSE + fine * FINE
    return joined
