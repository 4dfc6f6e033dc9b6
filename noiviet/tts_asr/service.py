"""How the speech service is used."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from noiviet.errors import NoivietError

MOST_CONNECTIONS = 8


@dataclass(frozen=True, slots=True)
class Service:
    """Microsoft's Edge voices, which receive the text. Users report refusals from four connections on."""

    connections: int = 2  # open at once, over the whole job
    attempts: int = 6  # for each sentence
    first_wait: float = 1.0  # seconds; each later wait is twice as long
    timeout: float = 60.0  # seconds for one clip
    endpoint: str | None = None  # a ws:// or wss:// server to use instead, which speaks the same protocol

    def __post_init__(self) -> None:
        if not 1 <= self.connections <= MOST_CONNECTIONS:
            raise NoivietError(f"connections must be from 1 to {MOST_CONNECTIONS}, not {self.connections}")
        if self.endpoint is not None and urlsplit(self.endpoint).scheme not in ("ws", "wss"):
            raise NoivietError("the speech endpoint must start with ws:// or wss://")

    @property
    def description(self) -> str:
        """It gets published, so it leaves out the endpoint, which may hold a token."""
        return "edge-tts" if self.endpoint is None else "edge-tts protocol, another server"
