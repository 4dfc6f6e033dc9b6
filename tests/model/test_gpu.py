import copy
from dataclasses import replace

import pytest
import torch

from noiviet.model.systems import SYSTEMS

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gpu_writes_what_a_cpu_does(random_model, pairs, system):
    """Spans go through captured graphs of more than one size there."""
    model, lines = random_model(system), [pair.spoken for pair in pairs[:100]]
    on_gpu = replace(model, network=copy.deepcopy(model.network).cuda())
    assert on_gpu.write(lines, guard=False) == model.write(lines, guard=False)
