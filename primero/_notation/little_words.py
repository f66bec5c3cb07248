"""Takes out of an action what a writer adds to make a sentence: little words, tenses, brackets."""

import re

from primero._game.syntax import lazy

_NUMBER = (
    r"(?:[$£€]?[0-9]|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe|thirt|fif)\w*)"
)
_OWN = "(?:the|his|her|their)"
_OF_MONEY = r"(?:stak|cover|bid|bet|call|rais|collect|win|won|ante|pay|paid|see|saw|vie)\w*|in|pot"
_LONGEST_SENTENCE = 200
_PLAINER = [
    (lazy(pattern, re.IGNORECASE), plainer)
    for pattern, plainer in (
        (r"[()\[\]]", " "),
        (r"\b(?:just|only|again|also|instead|simply|finally|quickly|whole|entire)\b", " "),
        (r"^(?:[ :]+(?:has|have|had|did|then|now)\b)+(?= +[^\W\d]{3})", " "),
        (r"\bshown\b", "showed"),
        (r"\b(?:bade|bidden|bidded)\b", "bid"),
        (r"\bmuck(?:s|ed)?\b", "folds"),
        (r"\bthr(?:ew|ows?|owing|own) +(?:away|out)\b", "discards"),
        (r"\b(?:a|an)(?= +(?:new +)?card\b)", "1"),
        (r"\b(?:more|new|fresh)\b(?= *(?:cards?\b|[,.;!]|$))", " "),
        # Only before money: `discarded the 3` is one card, and `won with 55` gives points.
        (rf"\b({_OF_MONEY}) +(?:(?:{_OWN}|another|of|for|it) +)+(?={_NUMBER})", r"\1 "),
        (r"\bit(?= +(?:to|by)\b)", " "),
        (rf"\b(fold|show|prove|win|won)(\w*) +{_OWN} +(?:hand|cards)\b", r"\1\2"),
        (r"(?<=pot)[,:](?= +[0-9])", " "),
        # A pass that only counts its cards, as `passed, took 2`, is `passes 2`.
        (
            rf"\b(pass\w*)[ ,;]+(?:and +)?(?:took|tak\w+|chang\w+|swap\w*)(?= +{_NUMBER}(?![\w?]))",
            r"\1",
        ),
        (r"\b((?:pass|discard).{0,60} )(?:took|takes?|taken|taking)\b", r"\1draws"),
        (r"\bdrawn\b", "drew"),
        (r"\btaken\b", "took"),
    )
]
_DIGIT_GROUPS = lazy(r"[0-9]+ +[0-9]{3}")


def plainly(action: str) -> str:
    """Gives the words after a player's name without their decoration. No number is changed."""
    if len(action) > _LONGEST_SENTENCE:
        return action
    plain = action
    for pattern, plainer in _PLAINER:
        plain = pattern.sub(plainer, plain)
    # `5 (100)` must not become 5 100, which is one amount.
    return plain if _DIGIT_GROUPS.findall(plain) == _DIGIT_GROUPS.findall(action) else action
