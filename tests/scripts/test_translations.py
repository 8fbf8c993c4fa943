import re

import pytest

from scripts.translations import missing, wanted
from service.languages import TRANSLATED, catalogue

pytestmark = pytest.mark.parametrize(
    ("language", "part"), [(language, part) for language in TRANSLATED for part in ("api", "site")]
)


def gaps(text):
    """A form may spell its number out."""
    return set(re.findall(r"\{(\w+)\}", text)) - {"n"}


def test_every_text_is_translated(language, part):
    assert [message.id for message in missing(language, part) if message.id] == []


def test_a_translation_is_in_use_and_has_every_form_and_gap(language, part):
    known, shown = catalogue(language, part), wanted(part)
    for message in (one for one in known if one.id):
        english = message.id[0] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert message.id in shown
        assert len(forms) == (known.num_plurals if message.pluralizable else 1), english
        assert all(form and gaps(form) == gaps(english) for form in forms), english
