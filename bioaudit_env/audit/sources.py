"""Finds, hashes and parses the YAML files of a ruleset."""

import hashlib
import os
from collections.abc import Hashable, Iterator
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from bioaudit_env.errors import from_pydantic, invalid
from bioaudit_env.files import read_text

Model = TypeVar("Model", bound=BaseModel)

MANIFEST = "ruleset.yaml"


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # YAML lets a repeated key win in silence, which would change grades.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def packaged_folder() -> Path:
    return Path(str(resources.files("bioaudit_env") / "rules"))


def yaml_files(folder: str) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir():
                yield from yaml_files(entry.path)
            elif entry.name.lower().endswith((".yaml", ".yml")):
                yield entry


class Sources:
    """The text of every file, read at one moment and keyed by its path inside the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.texts = {
            Path(path).relative_to(folder).as_posix(): read_text(path).replace("\r\n", "\n")
            for path in sorted(entry.path for entry in yaml_files(str(folder)))
        }

    def content_hash(self) -> str:
        """Twelve hex digits over all files but the manifest, which records them."""
        digest = hashlib.sha256()
        for name in sorted(self.texts.keys() - {MANIFEST}):
            digest.update(f"{name}\0{self.texts[name]}\0".encode())
        return digest.hexdigest()[:12]

    def parse(self, name: str, model: type[Model]) -> Model:
        if name not in self.texts:
            raise invalid(f"the ruleset in {self.folder} has no {name}")
        try:
            return model.model_validate(yaml.load(self.texts[name], _Loader))
        except yaml.YAMLError as error:
            raise invalid(f"{self.folder / name}: {' '.join(str(error).split())}") from error
        except ValidationError as error:
            raise from_pydantic(error).at(str(self.folder / name)) from error

    def parse_all(self, subfolder: str, model: type[Model]) -> dict[str, Model]:
        names = sorted(name for name in self.texts if name.startswith(f"{subfolder}/"))
        return {name: self.parse(name, model) for name in names}
