"""Takes out of an action what a writer adds to make a sentence: little words, tenses, brackets."""

import re

from primero._game.syntax import lazy

_NUMBER = (
    r"(?:[$£€]?[0-9]|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe|thirt|fif)\w*)"
)
_OWN = "(?:the|his|her|their)"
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
        (rf"\b(?:(?:{_OWN}|a|an|another|of|for|it|with) +)+(?={_NUMBER})", " "),
        (r"\bit(?= +(?:to|by)\b)", " "),
        (rf"\b(fold|show|prove|win|won)(\w*) +{_OWN} +(?:hand|cards)\b", r"\1\2"),
        (r"(?<=\D)[,:](?= +[0-9])", " "),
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
    plain = action
    for pattern, plainer in _PLAINER:
        plain = pattern.sub(plainer, plain)
    # `5 (100)` must not become 5 100, which is one amount.
    return plain if _DIGIT_GROUPS.findall(plain) == _DIGIT_GROUPS.findall(action) else action
