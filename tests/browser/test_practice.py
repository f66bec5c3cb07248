"""Practice in a browser: a guided hand, its review, and a second try."""


def test_a_guided_hand_is_played_reviewed_and_tried_again(scorer):
    scorer.run("() => void (Math.random = () => 3 / 2 ** 30)", None)
    scorer.tap("Practise*", "Deal")
    for lesson in ("The pack has 40 cards", "best first", "To pass is", "To bid is"):
        scorer.sees(lesson)
        scorer.tap("Go on")
    scorer.tap("Hint")
    scorer.sees("Try ")
    assert scorer.flaws() == []
    scorer.run("() => localStorage.setItem('guided', 'no')", None)
    scorer.tap("Bid…", "10", "20", "Prove*", "Replay and review")
    scorer.sees("These choices cost")
    assert scorer.flaws() == []
    scorer.tap("Try again")
    scorer.sees("cards to change")
    scorer.reload("cards to change")
