"""What the names in the play say about a `Players:` line that is missing, or lacks a comma."""

from collections import defaultdict
from collections.abc import Sequence

from primero._notation.loose import Sentence, subjects
from primero._syntax import name_key
from primero_events._steps import Action
from primero_events._stream import MAX_PLAYERS


def proposed_players(names: Sequence[str]) -> str:
    distinct = {name_key(name): name for name in reversed(names)}
    found = [distinct[key] for key in dict.fromkeys(map(name_key, names))][:MAX_PLAYERS]
    return f"Perhaps 'Players: {', '.join(found)}', in order of play."


class SharedSeats:
    """Notices when two words of one seated name act as if they were two people."""

    def __init__(self) -> None:
        self._called: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def warning_for(self, sentence: Sentence) -> str | None:
        step = sentence.steps[0]
        if not isinstance(step, Action) or " " not in step.player:
            return None
        written, called = next(subjects(sentence.text), ""), self._called[step.player]
        if name_key(written) in called or name_key(written) not in name_key(step.player).split():
            return None
        called[name_key(written)] = written
        if len(called) != 2:
            return None
        first, second = called.values()
        return (
            f"'{first}' and '{second}' are both taken for '{step.player}'. If they are two "
            "players, put a comma between them in Players:."
        )
