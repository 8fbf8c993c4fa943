"""A PNG has its words on a machine with no font, such as our own image."""

from functools import partial

import pytest
import resvg_py

from service.features.replays import pictures

PRIVATE_USE = "\U0010fffd"  # which no font draws


@pytest.fixture(autouse=True)
def no_system_font(monkeypatch):
    without = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without)


def drawn(words):
    text = f'<text x="10" y="30" font-family="sans-serif" font-size="20">{words}</text>'
    return pictures.raster(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">{text}</svg>'
    )


@pytest.mark.parametrize(
    "letters",
    ["AZaz09-·…éñßøłő", "çÇğĞıİöÖşŞüÜ", "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"],
    ids=["Latin", "Turkish", "Arabic"],
)
def test_each_letter_has_a_shape_of_its_own(letters):
    shapes = {drawn(letter) for letter in letters} - {drawn(" "), drawn(PRIVATE_USE)}
    assert len(shapes) == len(letters)


def test_arabic_letters_are_joined():
    assert drawn("محمد") != drawn("\u200c".join("محمد"))
