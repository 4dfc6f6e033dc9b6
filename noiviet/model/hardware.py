"""Which device to use, and in what precision."""

import os

import torch

from noiviet.errors import NoivietError


def choose_device(name: str | None) -> torch.device:
    """The device of that name; with none, a GPU if there is one."""
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise NoivietError(f"cannot use the device {name!r}: {str(error).splitlines()[0]:.120}") from None
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def bound_kernel_caches() -> None:
    """oneDNN keeps a kernel for each of 1,024 shapes, which with batches of many lengths takes gigabytes."""
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "64")
