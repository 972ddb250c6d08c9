"""Logs whose `meta` says what must follow: a state to `expect`, or why it is `refused`."""

import json
from pathlib import Path

import pytest

from tests.support.cli import ticktape
from ticktape.replay.paths import look_up

TESTS = Path(__file__).parent
CASES = sorted(TESTS.parent.glob("replays/*/cases/*.jsonl"))
REFUSED = sorted(TESTS.glob("data/refused/*.jsonl"))

COMPARISONS = {
    "len": lambda found, wanted: len(found) == wanted,
    "max": lambda found, wanted: found <= wanted,
    "not": lambda found, wanted: found != wanted,
}


def meta_of(case):
    return json.loads(case.read_text(encoding="utf-8").partition("\n")[0])["meta"]


def test_the_cases_are_there():
    assert CASES
    assert REFUSED


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parents[1].name}/{case.stem}")
def test_a_case_verifies_and_ends_as_it_expects(case):
    verified = ticktape("verify", case)
    assert verified.status == 0, verified.out + verified.err
    meta, shown = meta_of(case), ticktape("show", case, "--json").json
    assert meta["expect"]
    for path, wanted in meta["expect"].items():
        found = look_up(shown, path)
        if isinstance(wanted, dict):
            for name, bound in wanted.items():
                assert COMPARISONS[name](found, bound), f"{path} is {found}: {meta['why']}"
        else:
            assert found == wanted, f"{path}: {meta['why']}"


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case.stem)
def test_a_refusal_names_its_cause(case):
    refused = ticktape("verify", case)
    assert refused.status == 2
    assert meta_of(case)["refused"].lower() in refused.err.replace(str(case), "").lower()
