"""Reads the tables that describe the story format. schema/format/README.md explains their keys."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from generating import ROOT, SourceError, read

SOURCE = "schema/format"
FIELD_TYPES = "id parameter text bool number whole choice literal ref refs expression line".split()
VALUE_TYPES = ["nothing", "number", "bool", "text", "character"]


@dataclass
class Field:
    name: str
    type: str
    required: bool = False
    default: str | float | bool | None = None
    least: float | None = None
    most: float | None = None
    too_low: str = ""
    too_high: str = ""
    of: str = ""
    also: str = ""
    to: list[str] = field(default_factory=list)
    gives: str = "nothing"
    scope: str = "usual"
    self: str = ""
    since: int = 0
    exported: bool = True
    unset: str = ""
    caption: str = ""
    blank: str = ""
    hint: str = ""
    about: str = ""
    module: str = ""


@dataclass
class Element:
    name: str
    table: str
    module: str
    fields: list[Field]
    holds: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    like: str = ""
    anywhere: bool = False
    rank: int = 1000
    since: int = 0
    called: str = ""
    reads: list[str] = field(default_factory=list)
    letter: str = ""
    missing: str = ""
    about: str = ""


@dataclass
class Function:
    name: str
    module: str
    takes: list[tuple[str, str]]
    gives: str = "nothing"
    more: str | None = None
    random: bool = False
    since: int = 0
    reads: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    title: str = ""
    hint: str = ""
    numbers: list[float] = field(default_factory=list)
    translators: str = ""


@dataclass
class Format:
    formats: list[int]
    traits: dict[str, str] = field(default_factory=dict)
    choices: dict[str, list[str]] = field(default_factory=dict)
    numberings: dict[str, list[str]] = field(default_factory=dict)
    later_choices: dict[str, int] = field(default_factory=dict)
    elements: dict[str, Element] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    field_words: dict[str, dict[str, str]] = field(default_factory=dict)
    choice_words: dict[str, str | dict[str, str]] = field(default_factory=dict)
    menu: list[dict[str, str]] = field(default_factory=list)

    def members(self, names: list[str]) -> list[Element]:
        """The elements that have one of these names or traits."""
        return [e for e in self.elements.values() if {e.name, *e.traits} & set(names)]

    def all_held(self, parent: Element) -> list[str]:
        """What it names, and what may stand anywhere."""
        guests = [e.name for e in self.elements.values() if e.anywhere and not parent.anywhere]
        return parent.holds + guests

    def exported(self) -> list[Element]:
        return [e for e in self.elements.values() if "unexported" not in e.traits]

    def exported_children(self, parent: Element) -> list[Element]:
        """What it holds in an export, where the story's children are the records."""
        held = self.members(parent.holds)
        if parent.name == "story":
            held = self.members([*parent.holds, "flattened"])
        else:
            held = [child for child in held if "flattened" not in child.traits]
        return [child for child in held if "unexported" not in child.traits]


def spelt(value: str | float | bool) -> str:
    """As a story has it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def require(is_true: object, place: str, problem: str) -> None:
    if not is_true:
        raise SourceError(f"{place}: {problem}")


def make(sort: Any, place: str, keys: dict[str, Any], **known: Any) -> Any:
    for key in keys.keys() - ({f.name for f in fields(sort)} - known.keys()):
        raise SourceError(f"{place}: there is no key “{key}”")
    return sort(**known, **keys)


def limit(place: str, name: str) -> int:
    headers = "".join(read(path) for path in sorted((ROOT / "runtime/include").glob("*.h")))
    if found := re.search(rf"#define {name} (\d+)\b", headers):
        return int(found[1])
    raise SourceError(f"{place}: the runtime's headers define no {name}")


def read_field(place: str, name: str, keys: dict[str, Any]) -> Field:
    require(keys.get("type") in FIELD_TYPES, place, f"its type must be one of {FIELD_TYPES}")
    if isinstance(keys.get("most"), str):
        keys["most"] = limit(place, keys["most"])
    if keys["type"] == "bool":
        keys.setdefault("default", False)
    if keys["type"] in ("number", "whole"):
        keys["gives"] = "number"
    found: Field = make(Field, place, keys, name=name)
    require(found.gives in VALUE_TYPES, place, f"there is no type “{found.gives}”")
    require(found.scope in ("usual", "self", "sifting"), place, f"no scope is “{found.scope}”")
    if isinstance(found.default, int | float):
        require(
            found.least is None or found.least <= found.default, place, "its default is too low"
        )
        require(found.most is None or found.default <= found.most, place, "its default is too high")
    return found


def read_fields(place: str, keys: dict[str, Any]) -> list[Field]:
    own = [read_field(f"{place}.{name}", name, f) for name, f in keys.pop("field", {}).items()]
    if "id" not in keys:
        return own
    identifier = next((f for f in own if f.name == "id"), Field("id", "id"))
    identifier.required = keys.pop("id") == "required"
    return [
        identifier,
        Field("title", "text"),
        *(f for f in own if f.name not in ("id", "text")),
        Field("tags", "text"),
        Field("was", "text"),
        *(f for f in own if f.name == "text"),
    ]


def add_table(whole: Format, path: str, name: str, module: str) -> None:
    table = load(path)
    whole.traits |= table.get("trait", {})
    whole.choices |= table.get("choice", {})
    for choice, words in table.get("numbering", {}).items():
        is_same = sorted(words) == sorted(whole.choices.get(choice, []))
        require(is_same, f"{path}: {choice}", "its numbering must have the choice's words")
        whole.numberings[choice] = words
    whole.later_choices |= table.get("choice-since", {})
    whole.field_words |= table.get("field-words", {})
    whole.choice_words |= table.get("choice-words", {})
    whole.menu += table.get("menu", [])
    for tag, keys in table.get("element", {}).items():
        place = f"{path}: {tag}"
        require(tag not in whole.elements | whole.traits, place, "the name is taken")
        for parent in keys.pop("in", []):
            require(parent in whole.elements, place, f"there is no element “{parent}”")
            whole.elements[parent].holds.append(tag)
        own = read_fields(place, keys)
        whole.elements[tag] = make(
            Element, place, keys, name=tag, table=name, module=module, fields=own
        )
    for tag, keys in table.get("adds", {}).items():
        place = f"{path}: {tag}"
        require(tag in whole.elements, place, "there is no such element")
        own = whole.elements[tag].fields
        for added in read_fields(place, keys):
            require(all(f.name != added.name for f in own), place, f"“{added.name}” is taken")
            added.module = module
            own.insert(next((i for i, f in enumerate(own) if f.name == "tags"), len(own)), added)
    for function, keys in table.get("function", {}).items():
        place = f"{path}: {function}"
        require(function not in whole.functions, place, "the name is taken")
        takes = re.findall(r"(\w+): (\w+)", keys.pop("takes", ""))
        whole.functions[function] = make(
            Function, place, keys, name=function, module=module, takes=takes
        )


def check_names(whole: Format, element: Element) -> None:
    place = f"The table “{element.table}”: {element.name}"
    for trait in element.traits:
        require(trait in whole.traits, place, f"there is no trait “{trait}”")
    for name in element.holds + [name for f in element.fields for name in f.to]:
        require(whole.members([name]), place, f"there is no element or trait “{name}”")
    for f in element.fields:
        require(f.type != "choice" or f.of in whole.choices, place, f"there is no choice “{f.of}”")


def load(path: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read(path))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise SourceError(f"{path}: {error}") from error


def modules() -> list[str]:
    """In the order of the build's option."""
    option = re.search(r"'modules'.*?choices: \[(.*?)\]", read("meson_options.txt"), re.DOTALL)
    return re.findall(r"'([\w-]+)'", option[1] if option else "")


@cache
def the_format() -> Format:
    top = load(f"{SOURCE}/story.toml")
    whole = Format(top["formats"])
    for name in ["story", *top["includes"]]:
        add_table(whole, f"{SOURCE}/{name}.toml", name, "")
    for name in modules():
        add_table(whole, f"runtime/src/modules/{name}/format.toml", name, name)
    for element in whole.elements.values():
        if element.like:
            element.holds = whole.elements[element.like].holds
        check_names(whole, element)
    return whole
