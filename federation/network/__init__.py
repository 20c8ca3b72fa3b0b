"""Training across machines: NVFlare carries the messages, and TenSEAL encrypts the sums."""

from importlib.util import find_spec

from vocab.errors import InputError

# Every module here needs the extra, so this is the one place that has to ask for it.
if not (find_spec("nvflare") and find_spec("tenseal")):
    raise InputError(
        "Training across machines needs NVFlare and TenSEAL, which are not installed.\n"
        "Run `make install`, or install omopfed again with its `nvflare` extra."
    )
