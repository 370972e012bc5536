"""The providers that a model's name may start with."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Limits:
    at_once: int
    per_minute: int
    timeout: float
    """Seconds for one try."""
    context: int
    """Tokens of question and answer together."""
    tries: int = 4


_HOSTED = Limits(at_once=64, per_minute=1000, timeout=180, context=128_000)
_LOCAL = Limits(at_once=2, per_minute=1000, timeout=600, context=16_384)

BEHIND_ANOTHER_ADDRESS = replace(_LOCAL, at_once=32)
"""For `openai:` with an address of its own, which may be a large gateway or one small machine."""


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    title: str
    address: str
    address_variable: str
    key_variables: tuple[str, ...]
    limits: Limits
    is_hosted: bool = True


_ALL = (
    Provider(
        "anthropic",
        "Anthropic",
        "https://api.anthropic.com",
        "ANTHROPIC_BASE_URL",
        ("ANTHROPIC_API_KEY",),
        _HOSTED,
    ),
    Provider(
        "openai",
        "OpenAI",
        "https://api.openai.com/v1",
        "OPENAI_BASE_URL",
        ("OPENAI_API_KEY",),
        _HOSTED,
    ),
    Provider(
        "gemini",
        "Gemini",
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        _HOSTED,
    ),
    Provider(
        "together",
        "Together",
        "https://api.together.xyz/v1",
        "TOGETHER_BASE_URL",
        ("TOGETHER_API_KEY",),
        replace(_HOSTED, context=32_768),
    ),
    Provider(
        "ollama",
        "Ollama",
        "http://127.0.0.1:11434/v1",
        "OLLAMA_BASE_URL",
        ("OLLAMA_API_KEY",),
        # Ollama drops what does not fit without saying so, and this is its smallest default.
        replace(_LOCAL, context=4096),
        is_hosted=False,
    ),
    Provider(
        "llamacpp",
        "llama.cpp",
        "http://127.0.0.1:8080/v1",
        "LLAMACPP_BASE_URL",
        ("LLAMA_API_KEY",),
        _LOCAL,
        is_hosted=False,
    ),
    Provider(
        "vllm",
        "vLLM",
        "http://127.0.0.1:8000/v1",
        "VLLM_BASE_URL",
        ("VLLM_API_KEY",),
        replace(_LOCAL, at_once=8),
        is_hosted=False,
    ),
)

PROVIDERS = {provider.name: provider for provider in _ALL}
OTHER_NAMES = {"google": "gemini", "google-gla": "gemini", "llama.cpp": "llamacpp"}
