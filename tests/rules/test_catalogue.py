import ast
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import floorman_pipeline
from floorman_pipeline.engine.outcome import Severity
from floorman_pipeline.engine.rules import ACROSS_HANDS, RULES
from scripts.write_rules_page import PAGE, page
from tests.rules.test_between_hands import PAIRS

PIPELINE = Path(floorman_pipeline.__file__).parent
SOURCES = [*(PIPELINE / "engine").glob("*.py"), PIPELINE / "copies.py"]
WITHOUT_FINDINGS = ("rules.py", "hand_classes.py", "made_hands.py")
CODE_ARGUMENT = {"Finding": 0, "notice": 0, "left_undone": 0, "_fault": 0, "violation": 1}
HYPHENATED = re.compile(r"[a-z]+(-[a-z]+)+")


def strings_in(node):
    return {n.value for n in ast.walk(node) if isinstance(getattr(n, "value", None), str)}


def codes_in(node):
    """A code is a hyphenated string, or any string that is passed or assigned as a code."""
    match node:
        case ast.Constant(value=str(text)) if HYPHENATED.fullmatch(text):
            return {text}
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[_, _, *_] as args):
            return strings_in(args[CODE_ARGUMENT[name]]) if name in CODE_ARGUMENT else set()
        case ast.Assign(
            targets=[ast.Tuple(elts=[ast.Name(id="code"), *_])],
            value=ast.Tuple(elts=[ast.Constant(value=code), *_]),
        ):
            return {code}
    return set()


def test_the_catalogue_holds_just_the_codes_that_the_source_gives():
    trees = [ast.parse(p.read_text("utf-8")) for p in SOURCES if p.name not in WITHOUT_FINDINGS]
    given = {code for tree in trees for node in ast.walk(tree) for code in codes_in(node)}
    assert given == set(RULES)


def test_every_rule_has_a_hand_that_breaks_it_and_a_near_miss():
    topics = "table_and_cards", "forced_bets", "betting", "pots", "showdowns", "stud_and_draw"
    tested = {case.code for t in topics for case in import_module(f"tests.rules.test_{t}").CASES}
    # PokerStars' layout has no line for a protected all-in, so that rule has tests of its own.
    assert tested | set(PAIRS) | {"disconnect-protection"} == set(RULES)
    assert set(PAIRS) == ACROSS_HANDS


def test_every_rule_has_a_known_severity_and_explains_only_a_violation():
    assert {rule.severity for rule in RULES.values()} == set(get_args(Severity))
    explained = {RULES[rule.explains].severity for rule in RULES.values() if rule.explains}
    assert explained == {"violation"}


def test_the_page_of_rules_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), "run python -m scripts.write_rules_page"
