import pytest

from vouched.tasks.advise.specialists.grounds import CitedLines

EVIDENCE = [
    "The award is on 1 March 2027, and the system goes live on April 12, 2027.",
    "The buyer may end the contract on thirty (30) calendar days' notice.",
    "The budget is $400,000, of which 10% is retained.",
    "The ceiling is $350,000, with support 24 hours a day.",
    "Data comes on 15 August, and payment is net 90.",
]


@pytest.mark.parametrize(
    "sentence",
    [
        "Only 42 days, or six weeks, lie between award and 12 April 2027.",
        "Data comes 125 days after go-live.",
        "Payment takes 90 days.",
        "The two sums differ by $50,000.",
        "The 30-day notice in section 7.2 is one-sided.",
        "The buyer holds back $40,000.",
        "A third party must give 24/7 support from day one.",
    ],
)
def test_what_the_evidence_states_or_plainly_yields_is_kept(sentence):
    assert CitedLines(EVIDENCE, headings=["7.2 Termination"]).kept(sentence) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "It will cost $90,000 more.",
        "Add 35% for contingency.",
        "It needs nine months.",
        "It goes live on 12 March 2027.",
        "See section 9.4.",
        "The notice is below the industry standard.",
        "See RISK-009.",
    ],
)
def test_a_sentence_that_the_evidence_lacks_is_dropped(sentence):
    assert CitedLines(EVIDENCE).kept(f"It is tight (B3, B4). {sentence}") == "It is tight."
