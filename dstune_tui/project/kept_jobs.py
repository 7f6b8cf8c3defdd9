"""The jobs that one worker has parsed and will meet again, each with what was worked out from its design."""

from dstune_tui.engine.prediction import Prediction

# Between linking and analysis the workers together keep jobs of this exported size, in about as much memory.
MAX_KEPT_BYTES = 128 * 2**20


class KeptJobs:
    def __init__(self, room: int = 0) -> None:
        # In bytes of exported design.
        self._room = room
        self._kept: dict[int, tuple[int, Prediction]] = {}

    def keep(self, number: int, size: int, prediction: Prediction) -> bool:
        """Whether there was room."""
        if size >= self._room:
            return False
        self._room -= size
        self._kept[number] = size, prediction
        return True

    def take(self, number: int) -> Prediction | None:
        size, prediction = self._kept.pop(number, (0, None))
        self._room += size
        return prediction
