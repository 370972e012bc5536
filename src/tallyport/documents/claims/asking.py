"""Two passes: pages become Markdown, and Markdown becomes claims in the pack's schema."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence

from tallyport.core.asking import (
    PASSING,
    Answer,
    Model,
    ModelError,
    ModelKind,
    Models,
    Question,
    Trouble,
    ask_all,
)
from tallyport.core.claims import Claims, Stray
from tallyport.core.pack import Pack, Part
from tallyport.documents.claims.chunks import FEWEST_TOKENS, Chunk, halves, split, tokens_in, whole
from tallyport.documents.claims.merging import Answered, merged
from tallyport.documents.claims.prompting import delimited, records_prompt
from tallyport.documents.claims.shapes import answer_schema, typed
from tallyport.documents.claims.transcribing import TOO_MUCH, at_page, transcribe

MOST_PAGES = 60
MOST_CHUNKS = 200
_MOST_ANSWER_TOKENS = 8000
_MOST_SPLITS = 4
_TAG_TOKENS = 120


def ask_for_claims(parts: Sequence[Part], *, pack: Pack, models: Models) -> Claims:
    """Raises ModelError unless every chunk was read."""
    kind = ModelKind.TEXT if models.model(ModelKind.TEXT) else ModelKind.VISION
    if not (model := models.model(kind)):
        raise ModelError(Trouble.MISCONFIGURED, "No model is set.")
    if (count := sum(len(part.reading.pages) for part in parts)) > MOST_PAGES:
        raise ModelError(
            Trouble.TOO_LONG,
            f"The document has {count} pages, and models read at most {MOST_PAGES}. "
            "Split it and send the parts.",
        )
    prompt = records_prompt(pack)
    first, later = (answer_schema(pack.schema, may_continue=flag) for flag in (False, True))
    answer_tokens, chunk_tokens = _room(model, tokens_in(prompt.text + json.dumps(later)))

    def question(chunk: Chunk) -> Question:
        text = delimited(chunk.text, earlier=chunk.earlier)
        schema = later if chunk.earlier else first
        return Question(kind, prompt, text, schema=schema, most_tokens=answer_tokens)

    pages = transcribe(parts, pack=pack, models=models)
    texts = [page.markdown for page in pages]
    chunks = split(whole(texts), most_tokens=chunk_tokens) if any(texts) else []
    if len(chunks) > MOST_CHUNKS:
        raise ModelError(
            Trouble.TOO_LONG,
            f"The document makes {len(chunks)} chunks for {model.name}, and the limit is "
            f"{MOST_CHUNKS}. Split it and send the parts, or set a model that takes more.",
        )
    records = merged(_answers(chunks, question, pack=pack, models=models), pack.schema)
    vision = models.model(ModelKind.VISION) if any(page.seen for page in pages) else None
    return Claims(
        [record.values for record in records],
        saw_the_page=all(page.seen for page in pages),
        by=" + ".join(dict.fromkeys(one.name for one in (vision, model) if one)),
        strays=tuple(Stray(at, *stray) for at, one in enumerate(records) for stray in one.strays),
    )


def _room(model: Model, instructions: int) -> tuple[int, int]:
    """Tokens for an answer and for a chunk. As JSON, a chunk can grow to twice its size."""
    answer = min(model.most_tokens_out, _MOST_ANSWER_TOKENS)
    chunk = min((model.most_tokens_in - instructions - _TAG_TOKENS) * 4 // 5, answer // 2)
    if chunk < FEWEST_TOKENS:
        raise ModelError(
            Trouble.TOO_LONG,
            f"{model.name} takes {model.most_tokens_in} tokens and gives {model.most_tokens_out}, "
            "which leaves no room for a document beside the pack's fields. Set a larger model.",
        )
    return answer, chunk


def _answers(
    chunks: Sequence[Chunk],
    question: Callable[[Chunk], Question],
    *,
    pack: Pack,
    models: Models,
    splits: int = 0,
) -> list[Answered]:
    """An outage is not retried here: the client has done so, and the line will again."""
    answers = []
    for chunk, outcome in zip(chunks, ask_all(models, list(map(question, chunks))), strict=True):
        result = _understood(chunk, outcome, pack)
        if isinstance(result, ModelError) and result.trouble not in (*PASSING, *TOO_MUCH):
            result = _understood(chunk, ask_all(models, [question(chunk)])[0], pack)
        if isinstance(result, Answered):
            answers.append(result)
        elif result.trouble in TOO_MUCH and splits < _MOST_SPLITS and (smaller := halves(chunk)):
            answers += _answers(smaller, question, pack=pack, models=models, splits=splits + 1)
        else:
            raise at_page(result, chunk.page)
    return answers


def _understood(chunk: Chunk, outcome: Answer | ModelError, pack: Pack) -> Answered | ModelError:
    if isinstance(outcome, ModelError):
        return outcome
    records = outcome.data.get("records") if isinstance(outcome.data, dict) else None
    if not isinstance(records, list) or not all(isinstance(one, dict) for one in records):
        return ModelError(Trouble.MALFORMED, "The model's answer is no list of records.")
    said = [typed(record, pack.schema) for record in records]
    return Answered(chunk, said, outcome.data.get("continues"))
