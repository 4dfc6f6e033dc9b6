"""Recognition with any speech model of transformers, made to write numbers as words."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Any

import transformers

from noiviet.tts_asr.audio import SAMPLE_RATE, Samples, seconds

PROMPT = (
    "ngày hai mươi tháng tư năm hai nghìn mười chín, giá tăng ba phẩy năm phần trăm, lên một trăm triệu đồng."
)
WHISPER_SECONDS = 30  # a longer clip needs its long-form decoding
WHISPER_CONTROL_TOKENS = 6
TOKENS_A_SECOND = 30  # more than anyone says, so only a model that is stuck in a loop is cut short
DIGIT = re.compile("[0-9]")


class Transformers:
    def __init__(self, model: str, device: str, *, prompted: bool) -> None:
        with _quiet():
            self._pipeline: Any = transformers.pipeline("automatic-speech-recognition", model, device=device)
        network: Any = self._pipeline.model
        tokenizer: Any = self._pipeline.tokenizer
        self._is_whisper = network.config.model_type == "whisper"
        self._prompted: dict[str, Any] | None = None
        self._digitless: dict[str, Any] = {}
        self._room = sys.maxsize  # for new tokens
        if not network.can_generate() or self._pipeline.type.startswith("ctc"):
            return  # it writes what it was trained to, and cannot be steered
        usual: dict[str, Any] = {"num_beams": 1}
        if getattr(network.generation_config, "is_multilingual", False):
            usual |= {"language": "vi", "task": "transcribe"}
        # Whisper's timestamps are added tokens with digits in them, and it needs those.
        words = tokenizer.get_vocab().items() - tokenizer.get_added_vocab().items()
        digits = {number for word, number in words if DIGIT.search(word) and not word.startswith("<0x")}
        suppressed = sorted(digits.union(network.generation_config.suppress_tokens or ()))
        if self._is_whisper:
            prompt = tokenizer.get_prompt_ids(PROMPT, return_tensors="pt").to(device)
            self._room = network.config.max_target_positions - len(prompt) - WHISPER_CONTROL_TOKENS
            self._prompted = usual | {"prompt_ids": prompt} if prompted else None
        self._digitless = usual | {"suppress_tokens": suppressed}

    def __call__(self, clips: Sequence[Samples]) -> list[str]:
        texts = self._transcribe(clips, self._prompted or self._digitless)
        if self._prompted:
            again = [number for number, text in enumerate(texts) if DIGIT.search(text)]
            digitless = self._transcribe([clips[number] for number in again], self._digitless)
            for number, text in zip(again, digitless, strict=True):
                texts[number] = text
        return texts

    def _transcribe(self, clips: Sequence[Samples], generation: dict[str, Any]) -> list[str]:
        is_long = [self._is_whisper and seconds(clip) > WHISPER_SECONDS for clip in clips]
        short = iter(self._run([c for c, long in zip(clips, is_long, strict=True) if not long], generation))
        return [
            self._run([clip], generation, return_timestamps=True)[0] if long else next(short)
            for clip, long in zip(clips, is_long, strict=True)
        ]

    def _run(self, clips: Sequence[Samples], generation: dict[str, Any], **options: bool) -> list[str]:
        if not clips:
            return []
        inputs = [{"raw": clip, "sampling_rate": SAMPLE_RATE} for clip in clips]
        if generation:
            most_tokens = TOKENS_A_SECOND * ceil(max(map(seconds, clips)))
            generation = generation | {"max_new_tokens": min(most_tokens, self._room)}
        with _quiet():
            outputs = self._pipeline(inputs, batch_size=len(clips), generate_kwargs=generation, **options)
        return [output["text"] for output in outputs]


@contextmanager
def _quiet() -> Iterator[None]:
    """The pipeline warns about its own default settings on every call."""
    logging: Any = transformers.logging
    level = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(level)
