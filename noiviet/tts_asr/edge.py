"""One request to the speech service through edge-tts, with every way in which it fails made plain."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import edge_tts
from edge_tts.constants import TICKS_PER_SECOND
from edge_tts.exceptions import EdgeTTSException, NoAudioReceived

from noiviet.tts_asr import audio
from noiviet.tts_asr.transcripts import tidy
from noiviet.tts_asr.voices import Voice

ROUNDING_SECONDS = 0.005


class SynthesisError(Exception):
    """An attempt failed, and another may not. The message is the reason that gets listed."""


async def request(text: str, voice: Voice, timeout: float) -> bytes:
    """The whole MP3 of the text."""
    # A connector of ours would break the client's cure for 403, and `stream_sync` hangs on any error.
    client = edge_tts.Communicate(text, voice.name, rate=f"{voice.rate:+}%", boundary="WordBoundary")
    mp3, words, words_end = bytearray(), [], 0.0
    with _as_synthesis_errors():
        async with asyncio.timeout(timeout):
            async for chunk in client.stream():
                if chunk["type"] == "audio":
                    mp3 += chunk["data"]
                else:
                    words.append(chunk["text"])
                    words_end = (chunk["offset"] + chunk["duration"]) / TICKS_PER_SECOND
        # The client raises nothing when the service hangs up early.
        length = audio.seconds(audio.decode(bytes(mp3)))
        if not _reaches_end(" ".join(words), text) or length < words_end - ROUNDING_SECONDS:
            raise SynthesisError("truncated_audio")
    return bytes(mp3)


def _reaches_end(announced: str, text: str) -> bool:
    """Whether the text's last word was announced, and as often as the text has it."""
    words = tidy(text).split()
    return not words or tidy(announced).split().count(words[-1]) >= words.count(words[-1])


@contextmanager
def directed_to(endpoint: str | None) -> Iterator[None]:
    """Sends requests to another server that speaks the protocol. The client has no setting for it."""
    usual = vars(edge_tts.communicate)["WSS_URL"]
    if endpoint:  # the client adds its own parameters after an ampersand
        vars(edge_tts.communicate)["WSS_URL"] = endpoint if "?" in endpoint else f"{endpoint}?"
    try:
        yield
    finally:
        vars(edge_tts.communicate)["WSS_URL"] = usual


@contextmanager
def _as_synthesis_errors() -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientResponseError as error:
        raise SynthesisError(f"http_{error.status}") from error
    except NoAudioReceived as error:
        raise SynthesisError("no_audio") from error
    except TimeoutError as error:
        raise SynthesisError("timeout") from error
    except (aiohttp.ClientError, OSError) as error:
        raise SynthesisError("no_connection") from error
    except (EdgeTTSException, ValueError) as error:
        raise SynthesisError("unexpected_response") from error
    except audio.BadAudioError as error:
        raise SynthesisError(str(error)) from error
