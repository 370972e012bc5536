import pytest

from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Word
from tallyport.documents.markdown import _styled

BOX = Box(0, 0, 1, 0.1)


@pytest.mark.parametrize(
    ("words", "markdown"),
    [([("•", False), ("P9,999", True)], "- ~~P9,999~~"), ([("-500", False)], r"\-500")],
)
def test_a_bullet_hides_neither_a_strike_nor_a_minus_sign(words, markdown):
    line = Line(tuple(Word(text, BOX, 1, struck) for text, struck in words), BOX, 0.1, "ocr")
    assert _styled(line, body=0.1) == markdown
