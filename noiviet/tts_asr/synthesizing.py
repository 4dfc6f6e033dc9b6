"""Speaking many sentences into a cache, through a service that often refuses."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential_jitter

from noiviet.errors import NoivietError
from noiviet.io.locations import Location
from noiviet.tts_asr import edge
from noiviet.tts_asr.service import Service
from noiviet.tts_asr.voices import Utterance, Voice

GREETING = "xin chào các bạn"  # tells a sentence that cannot be spoken from a service that speaks none
TOLERATED_FAILURES = 20  # and past these, one sentence in five

UPGRADE = "upgrade the client (pip install -U edge-tts) and check this machine's clock"
SLOW_DOWN = "wait an hour, and use --connections 1"
ADVICE = {
    "http_403": UPGRADE,
    "http_429": SLOW_DOWN,
    "http_503": SLOW_DOWN,
    "no_connection": "check the network and any proxy",
}


@dataclass(frozen=True, slots=True)
class Synthesizer:
    service: Service
    cache: Location

    def clip(self, utterance: Utterance) -> Location:
        """Where the utterance's MP3 is kept: named after all that decides its sound."""
        voice = utterance.voice
        settings = json.dumps([utterance.text, voice.name, voice.rate, self.service.endpoint])
        key = hashlib.sha256(settings.encode()).hexdigest()[:32]
        return self.cache / f"{key[:2]}/{key}.mp3"

    def speak(self, utterances: Sequence[Utterance], progress: Callable[[float], None]) -> dict[str, str]:
        """Puts each utterance in the cache, unless it is there. Returns why any failed, by id."""
        cached = {clip for clip, info in self.cache.listing().items() if info.size}
        waiting = [utterance for utterance in utterances if self.clip(utterance) not in cached]
        run = _Run(self, iter(waiting), len(utterances), len(utterances) - len(waiting), progress)
        with edge.directed_to(self.service.endpoint):
            _wait_for(run)
        return run.failures


@dataclass(slots=True)
class _Run:
    synthesizer: Synthesizer
    waiting: Iterator[Utterance]
    total: int
    done: int
    progress: Callable[[float], None]
    failures: dict[str, str] = field(default_factory=dict)

    async def speak_all(self) -> None:
        try:
            async with asyncio.TaskGroup() as lanes:
                for _ in range(self.synthesizer.service.connections):
                    lanes.create_task(self._lane())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _lane(self) -> None:
        """Holds one connection at a time, and none while it backs off."""
        for utterance in self.waiting:
            try:
                self.synthesizer.clip(utterance).write_bytes(await self._speak(utterance))
            except edge.SynthesisError as error:
                self.failures[utterance.id] = str(error)
                if len(self.failures) > max(TOLERATED_FAILURES, self.done / 5):
                    raise self._giving_up(error) from None
            self.done += 1
            self.progress(self.done / self.total)

    async def _speak(self, utterance: Utterance) -> bytes:
        try:
            return await self._insist(utterance.text, utterance.voice)
        except edge.SynthesisError:
            try:
                await self._insist(GREETING, utterance.voice)
            except edge.SynthesisError as error:
                raise self._giving_up(error) from None
        # The service works now, so this attempt decides.
        return await edge.request(utterance.text, utterance.voice, self.synthesizer.service.timeout)

    async def _insist(self, text: str, voice: Voice) -> bytes:
        service = self.synthesizer.service
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(edge.SynthesisError),
            stop=stop_after_attempt(service.attempts),
            wait=wait_exponential_jitter(service.first_wait, max=60, jitter=service.first_wait),
            reraise=True,
        )
        mp3: bytes = await retrying(edge.request, text, voice, service.timeout)
        return mp3

    def _giving_up(self, error: edge.SynthesisError) -> NoivietError:
        advice = ADVICE.get(str(error), f"try again later, or {UPGRADE}")
        spoken = self.done - len(self.failures)
        return NoivietError(
            f"the speech service keeps failing ({error}): {advice}. {spoken:,} of {self.total:,} clips "
            f"are in {self.synthesizer.cache}, and the same command goes on from there"
        )


def _wait_for(run: _Run) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        asyncio.run(run.speak_all())
        return
    # A notebook's thread already runs a loop.
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, run.speak_all()).result()
        finally:
            for _ in run.waiting:  # after an interrupt, leave the lanes nothing to start
                pass
