"""How hard the tests try. `make test` is quick, and `make test THOROUGH=1` is what CI runs."""

import os

THOROUGH = bool(os.environ.get("PRIMERO_THOROUGH"))


def examples(in_full):
    return in_full if THOROUGH else max(3, in_full // 5)
