"""Recognition with the ChunkFormer package, guarded against its silent failures."""

import io
import warnings
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from huggingface_hub import snapshot_download

from noiviet.tts_asr.audio import Samples, as_wav

WEIGHTS = "pytorch_model.bin"
FILES = ("config.yaml", WEIGHTS, "vocab.txt")  # without the last, it returns tensors for text


class ChunkFormer:
    def __init__(self, model: str, device: str) -> None:
        try:
            # It says that it misses ffmpeg and an NPU, and needs neither.
            with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
                from chunkformer import ChunkFormerModel
        except OSError as error:
            raise OSError(f"install torch and torchaudio together, from one index ({error})") from None

        # Downloaded here because the package hides why a download failed.
        folder = Path(model if Path(model).is_dir() else snapshot_download(model))
        if missing := [name for name in FILES if not (folder / name).exists()]:
            raise ValueError(f"it has no {' or '.join(missing)}")
        self._model = ChunkFormerModel.from_pretrained(str(folder))
        _check_weights(self._model.model, folder / WEIGHTS)
        self._model.to(device)

    def __call__(self, clips: Sequence[Samples]) -> list[str]:
        with TemporaryDirectory(prefix="noiviet-") as folder:
            paths = [Path(folder, f"{number}.wav") for number in range(len(clips))]
            for path, clip in zip(paths, clips, strict=True):
                path.write_bytes(as_wav(clip))
            # Not `endless_decode`, which drops repeated words. This one draws a progress bar for each batch.
            with torch.inference_mode(), redirect_stderr(io.StringIO()):
                return list(self._model.batch_decode([str(path) for path in paths]))


def _check_weights(network: torch.nn.Module, file: Path) -> None:
    """The package loads with `strict=False`, so a wrong file leaves random weights and no error."""
    saved = torch.load(file, map_location="cpu", mmap=True, weights_only=True)
    used = [name for name, _ in network.named_parameters() if name.startswith(("encoder.", "ctc."))]
    if missing := [name for name in used if name not in saved]:
        raise ValueError(f"{WEIGHTS} lacks {len(missing)} of its tensors, such as {missing[0]}")
    if "encoder.global_cmvn.mean" in saved.keys() - network.state_dict().keys():
        raise ValueError("it has no global_cmvn, which its weights were trained with")
