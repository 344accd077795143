"""Generated hands, typed as people might, get the verdicts and nets that they had."""

from random import Random

import pytest

from floorman_parsers.cards import card_face
from floorman_parsers.events import DECISIONS, Holding, Street
from floorman_parsers.money import CENT, ONE, plain_money
from floorman_pipeline.engine.outcome import Step
from floorman_pipeline.engine.replay import replay
from hand_generator.mutations import MUTATIONS
from hand_generator.random_hands import FORMS, random_hand
from tests.support.reading import read_one
from tests.support.typed_hands import ruled

TYPED_FORMS = [form for form in FORMS if "Omaha" in form or form.startswith("Hold'em")]
NAMES = ("ada", "Bo", "Cy Young", "Max", "JD", "Émile", "d'Arcy", "李明", "Lo", "k9")
LIMITS = {"no_limit": "no-limit", "pot_limit": "pot limit", "fixed_limit": "fixed-limit"}
VERBS = {
    "fold": ("folds", "fold", "passes"),
    "check": ("checks", "x", "taps the table"),
    "call": ("calls", "flats", "call"),
    "bet": ("bets {}", "leads for {}", "bet {}"),
    "raise": ("raises to {}", "makes it {}", "re-raises to {}"),
}
# A short call, a checked bet and an overdrawn stack are left out: live, other chips then move.
FAULTS = ["wrong winner", "short payout", "excess payout", "card repeated"]
FAULTS += ["small raise", "betting reopened", "side pot misdirected", "turn jumped"]


class Typist:
    """Retells a room's hand under other names."""

    def __init__(self, outcome, rng, *, is_legal):
        self.outcome, self.hand, self.rng, self.is_legal = outcome, outcome.hand, rng, is_legal
        self.names = rng.sample(NAMES, len(self.hand.players))

    def money(self, amount):
        text = plain_money(amount, self.hand.currency)
        if self.hand.tournament:
            return self.rng.choice((text, f"{amount // ONE:,}", f"{amount / ONE / 1000:g}k"))
        return self.rng.choice((text, f"${text}"))

    def cards(self, cards):
        spell = self.rng.choice((str, str.upper, card_face))
        return self.rng.choice((" ", "")).join(map(spell, cards))

    def opening(self):
        hand, outcome = self.hand, self.outcome
        blinds = (plain_money(n, hand.currency) for n in (outcome.small_blind, outcome.big_blind))
        yield f"blinds {'/'.join(blinds)} {LIMITS[hand.limit]} {outcome.game.title}"
        yield "tournament" if hand.tournament else "smallest chip 0.01"
        if ante := max((step.amount for step in outcome.steps if step.kind == "ante"), default=0):
            yield f"ante {self.money(ante)}"
        seats = [
            f"{name} {self.money(player.stack)}{' (button)' * (player.seat == hand.button)}"
            for name, player in zip(self.names, hand.players, strict=True)
        ]
        yield f"players: {', '.join(seats)}"

    def decision(self, step):
        words = self.rng.choice(VERBS[step.kind]).format(self.money(step.total))
        if step.all_in and self.rng.random() < 0.5:
            words = self.rng.choice(("shoves", "is all-in", "all in"))
        is_named = not self.is_legal or self.rng.random() < 0.7
        return f"{self.names[step.player]} {words}" if is_named else words

    def play(self):
        for event in self.outcome.timeline:
            if isinstance(event, Step) and event.kind in DECISIONS:
                yield self.decision(event)
            elif isinstance(event, Street) and event.cards:
                yield f"{event.name} {self.cards(event.cards)}"
            elif isinstance(event, Holding):
                verb = {"deal": "has", "show": "shows", "muck": "mucks"}[event.kind]
                if event.cards or self.outcome.results[event.player].showdown:
                    yield f"{self.names[event.player]} {verb} {self.cards(event.cards)}"

    def payout(self):
        outcome = self.outcome
        if outcome.rake:
            yield f"rake {self.money(outcome.rake)}"
        # No rule says which of several pots pays the rake, so then it has to be told.
        if not self.is_legal or (outcome.rake and outcome.pots[1:]) or self.rng.random() < 0.5:
            for name, result in zip(self.names, outcome.results, strict=True):
                if result.awarded:
                    yield f"{name} wins {self.money(result.awarded)}"

    def text(self):
        said = (each + self.rng.choice((", ", "; ", ". ", "\n")) for each in self.play())
        lines = [*self.opening(), "".join(said), *self.payout()]
        return self.rng.choice((str, str, str.upper, str.lower))("\n".join(lines))


@pytest.mark.parametrize("form", TYPED_FORMS)
@pytest.mark.slow
def test_legal_play_is_valid_and_nets_are_the_generators(form):
    for seed in range(25):
        dealt = random_hand(form, seed)
        original = replay(read_one(dealt.text))
        text = Typist(original, Random(seed), is_legal=True).text()
        typed, unit = ruled(text), CENT if dealt.played.table.game.cash else ONE
        expected = [dealt.played.nets[player.name] * unit for player in original.hand.players]
        assert (typed.verdict, typed.pending) == ("valid", None), text
        assert [result.net for result in typed.results] == expected, text


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_keeps_its_verdict_and_nets(fault):
    mutation, planted = MUTATIONS[fault], 0
    for seed in range(2_000):
        rng = Random(seed)
        spoilt = mutation.plant(random_hand("Hold'em No Limit", seed).text, rng)
        if not spoilt:
            continue
        original = replay(read_one(spoilt))
        text = Typist(original, rng, is_legal=False).text()
        typed = ruled(text)
        assert (typed.verdict, typed.findings[0].code) == ("violation", mutation.code), text
        assert [r.net for r in typed.results] == [r.net for r in original.results], text
        if (planted := planted + 1) == 5:
            return
    pytest.fail("Too few hands took the fault")
