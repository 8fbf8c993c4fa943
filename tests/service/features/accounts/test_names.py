import pytest

from projections.names import name_key
from service.features.accounts import names
from service.runtime.errors import Problem


@pytest.mark.parametrize("name", ["تركس", "李小龍", "Zoë", "=1+1", "<b>", "می\u200cروم", "🂡 ace"])
def test_a_name_in_any_script_is_kept_as_written(name):
    assert names.normalised(name) == name


def test_a_name_is_composed_and_its_spaces_are_tidied():
    assert names.normalised("  Zoe\u0308 \u00a0 B ") == "Zo\u00eb B"


@pytest.mark.parametrize(
    "name",
    ["", "  ", "\u200b", "\u3164", "a\nb", "a\0", "a\u2028b", "\u202eab", "a" * 65],
    ids=ascii,
)
def test_a_blank_or_long_name_or_one_with_controls_is_refused(name):
    with pytest.raises(Problem, match="`name`"):
        names.normalised(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "aNN"),
        ("Straße", "STRASSE"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("Işık", "IŞIK"),  # noqa: RUF001
        ("İnci", "inci"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("Ann", "\uff21nn"),
        ("Ann", "A\u200bnn"),
        ("سمير", "سم\u0640ير"),
    ],
)
def test_names_that_differ_only_in_case_or_form_are_the_same(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Zoe", "Zoë"), ("Ann B", "AnnB"), ("سمير", "سمر")])
def test_names_with_different_letters_are_different(one, other):
    assert name_key(one) != name_key(other)
