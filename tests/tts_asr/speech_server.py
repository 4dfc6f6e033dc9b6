"""A loopback server that speaks edge-tts's protocol, and fails in each way that the real service does."""

import asyncio
import html
import io
import json
import re
import subprocess
import threading
import time
from collections import namedtuple
from contextlib import contextmanager
from functools import cache

import numpy as np
import soundfile
import soxr
from aiohttp import web

from noiviet.tts_asr.service import Service

RATE = 24_000
Request = namedtuple("Request", "text voice rate")


def as_mp3(samples):
    soundfile.write(file := io.BytesIO(), samples, RATE, format="MP3")
    return file.getvalue()


@cache
def tone(words):
    return as_mp3(0.3 * np.sin(np.arange(RATE // 2 + words * RATE // 50) * (0.05 + words / 500)))


class SpeechServer:
    """`script` has what to do with the next connections, and `always` what to do after those."""

    def __init__(self):
        self.script, self.always, self.unspeakable = [], "speak", set()
        self.voice = lambda request: tone(len(request.text.split()))
        self.arrivals, self.spoken = [], []
        self.open = self.most_open = 0

    def service(self, **changes):
        return Service(**{"endpoint": self.url, "first_wait": 0.001, "attempts": 3} | changes)

    @staticmethod
    def espeak(request):
        """A `voice` that makes real sound."""
        command = [
            "espeak-ng",
            "-v",
            "vi",
            "-s",
            str(150 + 150 * request.rate // 100),
            "--stdout",
            request.text,
        ]
        samples, rate = soundfile.read(
            io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)
        )
        return as_mp3(soxr.resample(samples, rate, RATE))

    async def handle(self, http):
        self.arrivals.append(time.monotonic())
        action = self.script.pop(0) if self.script else self.always
        if isinstance(action, int):
            return web.Response(status=action)
        socket = web.WebSocketResponse()
        await socket.prepare(http)
        self.open += 1
        self.most_open = max(self.most_open, self.open)
        try:
            assert '"wordBoundaryEnabled":"true"' in await socket.receive_str()
            ssml = await socket.receive_str()
            voice, rate, text = re.search(r"vi-VN, (\w+).*rate='(.*?)%'.*?>(.*)</prosody>", ssml).groups()
            await self._answer(socket, Request(html.unescape(text), f"vi-VN-{voice}", int(rate)), action)
        finally:
            self.open -= 1
        await socket.close()
        return socket

    async def _answer(self, socket, request, action):
        async def send(path, body=""):
            await socket.send_str(f"X-RequestId:0\r\nPath:{path}\r\n\r\n{body}")

        await asyncio.sleep(0.005)  # so that connections overlap
        await send("turn.start")
        if action == "stall":
            await socket.receive()
            return
        if action == "garbage":
            await send("surprise")
            return
        mp3 = self.voice(request)
        ticks = int(soundfile.info(io.BytesIO(mp3)).duration * 1e7) * (3 if action == "short" else 1)
        words = request.text.split()
        for at, word in enumerate(words[:-1] if action == "stop between words" else words):
            boundary = {
                "Offset": ticks * at // len(words),
                "Duration": ticks // len(words),
                "text": {"Text": word},
            }
            await send(
                "audio.metadata", json.dumps({"Metadata": [{"Type": "WordBoundary", "Data": boundary}]})
            )
        headers = b"X-RequestId:0\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
        if action == "silence" or request.text in self.unspeakable:
            mp3 = b""
        elif action in ("hang up", "noise"):
            mp3 = mp3[:-100] if action == "hang up" else b"not an mp3" * 100
        for at in range(0, len(mp3), 2048):
            await socket.send_bytes(len(headers).to_bytes(2) + headers + mp3[at : at + 2048])
        if action not in ("hang up", "stop between words"):
            self.spoken += [request] if action == "speak" and mp3 else []
            await send("turn.end")


@contextmanager
def serving():
    server, loop = SpeechServer(), asyncio.new_event_loop()
    application = web.Application()
    application.router.add_get("/", server.handle)
    runner = web.AppRunner(application, shutdown_timeout=0.1)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    server.url = f"ws://127.0.0.1:{runner.addresses[0][1]}/"
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield server
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
