"""A new plugin's package, filled in from the files in `starter`."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from roughexpert.plugin.registry import registry
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike, write_text


def write_plugin(path: PathLike) -> tuple[Path, str]:
    """Make the folder `path`, and return it with the algorithm's name, which is the folder's own."""
    folder = Path(path)
    name = folder.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name):
        raise InputError(f"{name!r} cannot name a plugin. Use a letter, then letters, digits and hyphens: my-rules.")
    words = re.split("[-_]", name.lower())
    if "-".join(words) in registry().algorithms:
        raise InputError(f"An algorithm called {name!r} is installed already. Choose another name.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already. Choose another name, or move it away.")
    module = "_".join(["roughexpert", *words])
    fields = {"name": name, "module": module, "title": "".join(word.capitalize() for word in words)}
    targets = {
        "pyproject": "pyproject.toml",
        "readme": "README.md",
        "algorithm": f"{module}/__init__.py",
        "tests": f"tests/test_{module}.py",
    }
    for source, target in targets.items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        template = files(__package__).joinpath("starter", f"{source}.txt").read_text("utf-8")
        write_text(folder / target, Template(template).substitute(fields))
    return folder, name
