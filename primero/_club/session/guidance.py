"""What a scorekeeper can type: the words to complete, and the short forms to explain."""

from primero._club.session.commands import COMMAND_WORDS
from primero._club.session.notices import Table, judged
from primero._game.forms import REMARKS, form_of
from primero._game.hands import Hand, final_state, has_play, rules_of
from primero._game.referee import moves
from primero._game.rules import CHOICES, PACKS, PRESETS, Rules
from primero._game.verbs import SHORT_TYPES
from primero._notation import HEADERS, seating_of
from primero_events import ForcedStake, Prove, Show


def completions_for(hand: Hand | None, line: str) -> list[str]:
    """Lists the words that may end this line, those of the moves on offer first."""
    if line.lower().startswith("rules:"):
        settings = (f"{rule}={value}" for rule in CHOICES for value in CHOICES[rule])
        return [*PRESETS, *settings, *(f"pack={size}" for size in PACKS)]
    always = [*COMMAND_WORDS, *(f"{label}:" for label in (*HEADERS, *REMARKS))]
    if hand is None:
        return always
    state = final_state(hand)
    form, offers = form_of(state.setup.rules), moves(state)
    named = next((name for name, _ in seating_of(hand.header.players).names_at(line, 0)), None)
    words_of = {verb.event.kind: verb.words for verb in form.player_verbs}
    words = [
        *(move.player for move in offers),
        *(words_of[move.kind] for move in offers if named in (None, move.player)),
        *hand.header.players,
        *form.words,
        *state.setup.ranking.in_play,
        *always,
    ]
    return list(dict.fromkeys(words))


def short_forms_explained(hand: Hand | None) -> list[str]:
    form = form_of(rules_of(hand) if hand else Rules())
    return [
        ",  ".join(f"{short} {words}" for short, words in form.short_forms.items()),
        "Types: " + ",  ".join(f"{short} {name}" for short, name in SHORT_TYPES.items()),
        "For example:  " + "    ".join(form.examples),
    ]


def advice(table: Table) -> str:
    """Says what the scorekeeper is waiting for, from the moves on offer."""
    hand, state = table.hand, table.state
    if table.over:
        if not judged(hand).audit.money_is_known and state.gap:
            return "The money is not known. Type in 10 for each player's total, or next."
        return "The hand is over. Type next, or the next hand's first turn; join, leave or quit."
    if state.gap and not state.showdown and len(state.gap.totalled) < len(state.paid):
        untold = (
            name for seat, name in enumerate(state.setup.players) if seat not in state.gap.totalled
        )
        return (
            f"What has {next(untold)} put in, in all? Type in 10. Then NAME w, or any turn with "
            "its name."
        )
    offers, sentences = moves(state), []
    if not has_play(hand):
        sentences.append(f"{hand.dealer} deals.")
    whose = {move.kind: move.player for move in reversed(offers)}
    if Prove.kind in whose and ForcedStake.kind not in whose:
        sentences.append(f"{whose[Prove.kind]} must prove the claim: pr.")
    sentences.append(state.play.prompt(state))
    if state.to_act is None and len(state.still_in()) > 1 and Show.kind in whose:
        sentences.append(f"{whose[Show.kind]} shows next: sh CARDS, or f. Then w pays out.")
    elif state.to_act is None:
        sentences.append("Now w pays out.")
    return " ".join(sentences)


def advice_in_taps(table: Table) -> str:
    """Says what comes next, to a scorekeeper who has buttons."""
    hand, state = table.hand, table.state
    if table.over:
        return "The hand is over."
    if state.to_act is None and (state.showdown or not state.gap):
        return "Who takes the pot?" if len(state.still_in()) > 1 else "Only one player is left in."
    if state.gap:
        return state.play.prompt(state)
    turn = f"{state.to_act}'s turn."
    return turn if has_play(hand) else f"{hand.dealer} deals. {turn}"
