"""Muon for the layers' matrices, Adagrad for n-grams and AdamW for the rest, on one schedule."""

import math
from collections import defaultdict

import torch
from torch import Tensor, nn

from noiviet.model.hardware import has_fast_bfloat16
from noiviet.model.network.ngrams import RoundedTable
from noiviet.model.network.t5 import Network
from noiviet.model.recipes import Recipe

MOMENTUM = 0.95
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
NEWTON_SCHULZ_STEPS = 5
TABLE_RATE = 5.0  # times Muon's rate, for embeddings and position biases
VECTOR_RATE = 0.3  # likewise, for norms and output layers
MAX_GRADIENT_NORM = 1.0
SLIGHT_GRADIENT = 0.05  # from one word; an n-gram whose gradients are slighter stays near zero


class Optimizer:
    """Torch's own Muon takes one matrix at a time and only in bfloat16, which crawls on most laptops."""

    def __init__(self, network: Network, recipe: Recipe) -> None:
        self.recipe = recipe
        ngram_tables = [module for module in network.modules() if isinstance(module, RoundedTable)]
        for table in ngram_tables:
            table.sparse = network.device.type == "cpu"  # a step then costs by the rows that it used
        rows = [table.weight for table in ngram_tables]
        self.rate = recipe.learning_rate * (recipe.rate_beside_ngrams if rows else 1)
        self.parameters = {
            name: it for name, it in network.named_parameters() if not any(it is row for row in rows)
        }
        self.precision = torch.bfloat16 if has_fast_bfloat16(network.device) else torch.float32
        self.matrices: dict[torch.Size, list[nn.Parameter]] = defaultdict(list)
        tables = {id(module.weight) for module in network.modules() if isinstance(module, nn.Embedding)}
        by_rate: dict[float, list[nn.Parameter]] = defaultdict(list)
        for name, parameter in self.parameters.items():
            if not recipe.muon:
                by_rate[self.rate].append(parameter)
            elif id(parameter) in tables or name.endswith("position_bias.table"):
                by_rate[TABLE_RATE * self.rate].append(parameter)
            elif parameter.ndim == 2 and name.startswith(("encoder.", "decoder.")):
                self.matrices[parameter.shape].append(parameter)
            else:
                by_rate[VECTOR_RATE * self.rate].append(parameter)
        self.momenta = {
            shape: torch.zeros_like(torch.stack([*same])) for shape, same in self.matrices.items()
        }
        groups = [{"params": parameters, "peak": rate} for rate, parameters in by_rate.items()]
        betas = (0.9, 0.99 if recipe.muon else 0.999)
        self.by_name: dict[str, torch.optim.Optimizer] = {
            "adam": torch.optim.AdamW(groups, betas=betas, weight_decay=recipe.weight_decay, fused=True)
        }
        if rows:
            group = {"params": rows, "peak": recipe.ngram_rate}
            self.by_name["adagrad"] = torch.optim.Adagrad([group], eps=SLIGHT_GRADIENT / recipe.batch_tokens)

    @torch.no_grad()
    def step(self, progress: float) -> None:
        factor = rate_factor(progress, self.recipe)
        nn.utils.clip_grad_norm_(self.parameters.values(), MAX_GRADIENT_NORM)
        for optimizer in self.by_name.values():
            for group in optimizer.param_groups:
                group["lr"] = factor * group["peak"]
            # Torch warns unless someone has chosen.
            with torch.sparse.check_sparse_tensor_invariants(enable=False):  # type: ignore[no-untyped-call]
                optimizer.step()
            optimizer.zero_grad()
        rate = factor * self.rate
        for shape, same in self.matrices.items():
            gradients = torch.stack([torch.zeros_like(m) if m.grad is None else m.grad for m in same])
            momentum = self.momenta[shape].lerp_(gradients, 1 - MOMENTUM)
            updates = orthogonalized(gradients.lerp_(momentum, MOMENTUM).to(self.precision)).float()
            for matrix, update in zip(same, updates, strict=True):
                matrix.mul_(1 - rate * self.recipe.weight_decay)
                matrix.add_(update, alpha=-rate * max(1, shape[0] / shape[1]) ** 0.5)
                matrix.grad = None

    def state(self) -> dict[str, Tensor]:
        state = {f"muon/{rows}x{columns}": momentum for (rows, columns), momentum in self.momenta.items()}
        for kind, optimizer in self.by_name.items():
            for number, moments in optimizer.state_dict()["state"].items():
                state |= {f"{kind}/{number}/{name}": tensor for name, tensor in moments.items()}
        return state

    def restore(self, state: dict[str, Tensor]) -> None:
        for (rows, columns), momentum in self.momenta.items():
            momentum.copy_(state[f"muon/{rows}x{columns}"])
        for kind, optimizer in self.by_name.items():
            moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
            for key, tensor in state.items():
                if key.startswith(f"{kind}/"):
                    _, number, name = key.split("/")
                    moments[int(number)][name] = tensor
            optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})


def rate_factor(progress: float, recipe: Recipe) -> float:
    if progress < recipe.warm_up:
        return max(progress / recipe.warm_up, 0.01)
    if recipe.cosine:
        return (1 + math.cos(math.pi * (progress - recipe.warm_up) / (1 - recipe.warm_up))) / 2
    return min(1.0, 2 * (1 - progress))


def orthogonalized(matrices: Tensor) -> Tensor:
    """Each matrix with its singular values brought near 1."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = (matrices.mT if tall else matrices).contiguous()
    x = x / (torch.linalg.vector_norm(x, dim=(1, 2), keepdim=True) + 1e-7)
    a, b, c = NEWTON_SCHULZ
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.mT if tall else x
