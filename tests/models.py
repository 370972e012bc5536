"""Models that answer as a test tells them to, with no server."""

from tallyport.core.asking import Answer, Model, ModelKind


class Scripted:
    """`vision` and `text` take a Question. They return text or an object, or raise ModelError."""

    def __init__(self, *, vision=None, text=None, tokens_in=100_000, tokens_out=8_000):
        self.answering = {ModelKind.VISION: vision, ModelKind.TEXT: text}
        self.limits = tokens_in, tokens_out
        self.asked = []

    def model(self, kind):
        return self.answering[kind] and Model(f"scripted:{kind}", *self.limits)

    def ask(self, question):
        self.asked.append(question)
        said = self.answering[question.kind](question)
        return Answer(str(said), said if question.schema else None, f"{question.kind}-1")
