import json
from importlib.resources import files

import pypdfium2
import pytest

from scripts.draw_samples.__main__ import samples

SHIPPED = files("tallyport.packs.tours") / "samples"


@pytest.fixture(scope="module")
def drawn():
    return list(samples())


def test_the_shipped_labels_are_what_the_script_draws(drawn):
    labels = json.loads((SHIPPED / "labels.json").read_bytes())
    assert labels == {sample.file: sample.label() for sample in drawn}
    assert {flyer.name for flyer in (SHIPPED / "flyers").iterdir()} == set(labels)


def test_drawing_again_gives_the_same_bytes(drawn, tmp_path):
    first, again = drawn[0], next(samples())
    first.save(tmp_path)
    before = (tmp_path / first.file).read_bytes()
    again.save(tmp_path)
    assert (tmp_path / first.file).read_bytes() == before


@pytest.mark.parametrize("name", ["japan-in-bloom.pdf", "swiss-alps-by-rail.pdf"])
def test_the_pdfs_have_no_text_layer(name):
    with pypdfium2.PdfDocument((SHIPPED / "flyers" / name).read_bytes()) as pdf:
        assert [page.get_textpage().count_chars() for page in pdf] == [0, 0]
