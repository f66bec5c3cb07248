"""Hands kept in a temporary file."""

from collections.abc import Iterable, Iterator

from primero._hands import Hand


class Spooled:
    """Hands read to the end into a temporary file, to go through as often as needed."""

    def __init__(self, hands: Iterable[Hand]) -> None:
        import pickle
        from tempfile import TemporaryFile

        self._file = TemporaryFile()  # noqa: SIM115 (closed with this object)
        self._count = 0
        for hand in hands:
            pickle.dump(hand, self._file)
            self._count += 1

    def __iter__(self) -> Iterator[Hand]:
        import pickle

        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
