"""Which recognizer to use. Its libraries and weights are loaded only where it runs, once a process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from noiviet.errors import NoivietError

if TYPE_CHECKING:
    from noiviet.tts_asr.audio import Samples

CHUNKFORMER = "khanhld/chunkformer-ctc-large-vie"
CHUNKFORMER_TERMS = (
    "The recognizer's weights are reported to be under CC BY-NC 4.0, which forbids commercial use: "
    "check its terms before you use these transcripts."
)

Transcribe: TypeAlias = Callable[[Sequence["Samples"]], list[str]]


@dataclass(frozen=True, slots=True)
class Recognizer:
    model: str = CHUNKFORMER  # a name on the Hugging Face Hub, or a folder
    # How a transformers model is kept from writing digits: by a prompt with spelled-out numbers, after which
    # a clip that gets digits anyway is decoded again without them, or by suppressing them from the start.
    numbers: Literal["prompt", "suppress"] = "prompt"
    batch_size: int = 16
    checkpoint_clips: int = 128  # the most recognition that an interruption loses

    def __post_init__(self) -> None:
        if (fewest := min(self.batch_size, self.checkpoint_clips)) < 1:
            raise NoivietError(f"the batch size must be at least 1, not {fewest}")

    @property
    def is_chunkformer(self) -> bool:
        return "chunkformer" in self.name.lower() or Path(self.model, "config.yaml").exists()

    @property
    def name(self) -> str:
        """It gets published, so a folder goes without its path."""
        return Path(self.model).resolve().name if Path(self.model).is_dir() else self.model

    @property
    def description(self) -> str:
        return f"{'ChunkFormer' if self.is_chunkformer else 'transformers'} ({self.name})"

    @property
    def terms(self) -> str:
        return CHUNKFORMER_TERMS if Path(self.model).name == Path(CHUNKFORMER).name else ""

    def stamps(self) -> tuple[tuple[str, int], ...]:
        """Changes when a folder's weights do."""
        return tuple((file.name, file.stat().st_mtime_ns) for file in sorted(Path(self.model).glob("*")))

    def load(self) -> Transcribe:
        return _load(self, self.stamps())


@lru_cache(maxsize=1)
def _load(recognizer: Recognizer, _stamps: object) -> Transcribe:
    try:
        import torch

        device = "cuda" if torch.cuda.is_available() else "cpu"
        if recognizer.is_chunkformer:
            from noiviet.tts_asr.by_chunkformer import ChunkFormer

            return ChunkFormer(recognizer.model, device)
        from noiviet.tts_asr.by_transformers import Transformers

        return Transformers(recognizer.model, device, prompted=recognizer.numbers == "prompt")
    except ImportError as error:
        raise NoivietError(f"recognition needs the extra: pip install '.[speech]' ({error})") from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise NoivietError(f"cannot load the recognizer {recognizer.model}: {cause}") from None
