import math

import numpy as np
import pytest
import tenseal as ts

from federation.network.cipher import LIMIT, MOST_SITES, VALUES_PER_BLOCK, Adder, Cipher, new_keys
from vocab.errors import InputError

SECRET, PARAMETERS = new_keys()


def encrypted_sum(vectors):
    cipher = Cipher(SECRET, len(vectors))
    total = Adder(PARAMETERS).add([cipher.encrypt(vector) for vector in vectors])
    return cipher.decrypt(total, len(vectors[0]))


@pytest.mark.parametrize("size", [0, 1, VALUES_PER_BLOCK, VALUES_PER_BLOCK + 1, 10_000])
def test_values_of_every_magnitude_add_up_side_by_side(size):
    random = np.random.default_rng(size)
    vectors = random.normal(size=(5, size)) * 10.0 ** random.integers(-15, 17, size)
    exact = np.array([math.fsum(column) for column in vectors.T])
    rounding = 1e-15 * np.abs(vectors).sum(axis=0)
    assert (np.abs(encrypted_sum(vectors) - exact) <= 5e-13 + rounding).all()


def test_counts_of_a_million_stays_are_exact_beside_their_sums_of_squares():
    vectors = np.random.default_rng(0).integers(0, 1_000_000, (10, 3000)).astype(float)
    vectors[:, ::2] **= 2
    assert (encrypted_sum(vectors) == vectors.sum(axis=0)).all()


def test_the_most_sites_with_the_largest_values_do_not_wrap_around():
    vector = np.array([LIMIT, -LIMIT, 127.5, -127.5, 128.0])
    assert (encrypted_sum([vector] * MOST_SITES) == vector * MOST_SITES).all()


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 2 * LIMIT])
def test_a_value_that_cannot_be_added_is_not_encrypted(value):
    with pytest.raises(InputError, match="not finite or is too large"):
        Cipher(SECRET, 3).encrypt(np.array([1.0, value]))


def test_the_coordinator_cannot_decrypt():
    (block,) = Cipher(SECRET, 3).encrypt(np.ones(4))
    with pytest.raises(ValueError, match="secret_key"):
        ts.bfv_vector_from(ts.context_from(PARAMETERS), block).decrypt()


def test_equal_vectors_do_not_look_equal():
    cipher = Cipher(SECRET, 3)
    assert cipher.encrypt(np.ones(4)) != cipher.encrypt(np.ones(4))


@pytest.mark.parametrize(
    "keys",
    [[SECRET] * 2, [SECRET] * 4, [SECRET, SECRET, new_keys()[0]]],
    ids=["too few", "too many", "another key"],
)
def test_a_total_over_other_sites_or_keys_is_refused(keys):
    total = Adder(PARAMETERS).add([Cipher(key, 3).encrypt(np.ones(4)) for key in keys])
    with pytest.raises(InputError, match="not one update from each site"):
        Cipher(SECRET, 3).decrypt(total, 4)
