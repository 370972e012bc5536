"""Problems and refusals, which are stored in English, in the reader's language."""

from __future__ import annotations


def translate_sentence(sentence: str) -> str:
    return sentence
