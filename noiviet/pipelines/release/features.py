"""The columns' types as a card declares them to `datasets`, which then knows `tags` for class labels."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import yaml

from noiviet.schemas.manifest import Manifest
from noiviet.schemas.noisy import NOISY_SCHEMA
from noiviet.schemas.pair import ROW_SCHEMA, Tag


def dataset_info(manifest: Manifest) -> str:
    """A part of the front matter. `datasets` wants all of a config's columns, or none."""
    schemas = {"default": ROW_SCHEMA} | {f"noisy-{name}": NOISY_SCHEMA for name in manifest.noisy}
    configs = [{"config_name": name, "features": _features(schema)} for name, schema in schemas.items()]
    return yaml.safe_dump({"dataset_info": configs}, sort_keys=False)


def _features(fields: Iterable[pa.Field]) -> list[dict[str, Any]]:
    return [{"name": field.name, **_type(field)} for field in fields]


def _type(field: pa.Field) -> dict[str, Any]:
    if field.name == "tags":
        return {"list": {"class_label": {"names": {str(tag.value): tag.name[0] for tag in Tag}}}}  # O, B, I
    if pa.types.is_list(field.type):
        return {"list": _features(field.type.value_type)}
    if pa.types.is_struct(field.type):
        return {"struct": _features(field.type)}
    return {"dtype": str(field.type)}
