"""The format in C, for the editor and for the runtime."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from format_table import SOURCE, Element, Field, Format, Function, modules, spelt, the_format
from generating import SourceError, notice, text_of, wrap

HEAD = [f"/* {notice(SOURCE)} */", "/* clang-format off */"]
# What a function can take, and its letter in the editor. An element with a `letter` is one too.
LETTERS = {
    "number": "n",
    "hour": "h",
    "text": "t",
    "bool": "b",
    "character": "c",
    "sensed": "o",
    "level": "l",
    "attribute": "p",
    "any": "*",
    "same": "=",
    "subject": "W",
    "stage": "s",
    "happenings": "H",
    "doings": "G",
}


def constant(prefix: str, name: str) -> str:
    return f"{prefix}_{name.upper().replace('-', '_')}"


def constants(prefix: str, names: Iterable[str]) -> str:
    return ", ".join(constant(prefix, name) for name in names)


def item(text: str, indent: int = 4) -> list[str]:
    """Never breaks a line inside a string."""
    glued = re.sub(r'"[^"]*"', lambda string: string[0].replace(" ", "\0"), text)
    return [line.replace("\0", " ") for line in wrap(glued, " " * indent, " " * (indent + 4))]


def initialiser(*members: str, **named: object) -> str:
    """Leaves out the named members that are false or empty."""
    rest = (f".{name} = {value}" for name, value in named.items() if value)
    return "{" + ", ".join([*members, *rest]) + "},"


def macro(name: str, text: str) -> list[str]:
    members = re.split(r"(?<=,) (?=\.)", text)
    return [" \\\n    ".join([f"#define {name}", *members])]


def value_type(name: str) -> str:
    return "" if name == "nothing" else constant("TROUPE_TYPE", name)


def enums(whole: Format, prefix: str, sort: str, tags: list[str], count: str) -> list[str]:
    return [
        "typedef enum {",
        *(f"    {constant(prefix, tag)}," for tag in tags),
        f"    {count}",
        f"}} {sort};",
        "",
        "/* Traits. In a set, each stands for all the elements that have it. */",
        "enum {",
        f"    {prefix}_END = {count}, /* Ends a set. */",
        *(
            f"    {constant(prefix, trait)}, /* {about} */"
            for trait, about in whole.traits.items()
            if trait != "unexported" or prefix == "DOC"
        ),
        "};",
    ]


def field_names(whole: Format) -> list[str]:
    names = sorted({field.name for e in whole.elements.values() for field in e.fields})
    return [f'#define {constant("FIELD", name)} "{name}"' for name in names]


def letters(function: Function) -> str:
    known = LETTERS | {e.name: e.letter for e in the_format().elements.values() if e.letter}
    for _, sort in function.takes:
        if sort not in known:
            raise SourceError(f"The function “{function.name}” takes an unknown sort, “{sort}”")
    return "".join(known[sort] for _, sort in function.takes)


# ---- The editor ----


def editor_tags(whole: Format) -> list[str]:
    return [
        "#pragma once",
        "",
        "/* The newest. A story stays in format 1 until it uses something that came later. */",
        f"#define DOC_FORMAT {whole.formats[-1]}",
        "",
        "/* The last is an XML comment, which is allowed anywhere. */",
        *enums(whole, "DOC", "DocTag", [*whole.elements, "comment"], "DOC_TAG_COUNT"),
        "",
        *field_names(whole),
    ]


def editor_field(field: Field) -> str:
    return initialiser(
        f'"{field.name}"',
        constant("DOC_FIELD", "integer" if field.type == "whole" else field.type),
        fallback=field.default is not None and json.dumps(spelt(field.default)),
        required=field.required and "TRUE",
        choices=field.of and constant("choices", field.of).lower(),
        refers_to=field.to and f"DOC_TAGS({constants('DOC', field.to)})",
        since=field.since,
        gives=value_type(field.gives),
        scope=field.scope != "usual" and constant("DOC_SCOPE", field.scope),
        self=field.self and f'"{field.self}"',
        is_unexported=not field.exported and "TRUE",
        is_added=field.module and "TRUE",
    )


def editor_shape(whole: Format, element: Element) -> list[str]:
    children = constants("DOC", [*whole.all_held(element), "comment"])
    lines = [f'    [{constant("DOC", element.name)}] = {{"{element.name}", .rank = {element.rank},']
    lines += item(f".children = DOC_TAGS({children}),", 8)
    if element.fields:
        count = len(element.fields)
        lines.append(f"        .field_count = {count}, .fields = (const DocField[]){{")
        lines += [line for field in element.fields for line in item(editor_field(field), 12)]
        lines.append("        },")
    return [*lines, "    },"]


def editor_table(whole: Format) -> list[str]:
    lines = ["#pragma once", "", '#include "core/document/format.h"', ""]
    for name, words in whole.choices.items():
        array = constant("choices", name).lower()
        listed = ", ".join(json.dumps(word) for word in words)
        lines += item(f"static const char *const {array}[] = {{{listed}, NULL}};", 0)
    lines += ["", "/* A bit for each, in their order. */"]
    lines.append("static const guint64 traits_of[DOC_TAG_COUNT] = {")
    members = [{element.name for element in whole.members([trait])} for trait in whole.traits]
    assert len(members) <= 64, "there are more traits than bits"
    for name in whole.elements:
        if bits := sum(1 << index for index, names in enumerate(members) if name in names):
            lines.append(f"    [{constant('DOC', name)}] = {bits:#x},")
    lines += ["};", "", "static const DocShape shapes[DOC_TAG_COUNT] = {"]
    lines += [line for e in whole.elements.values() for line in editor_shape(whole, e)]
    return [
        *lines,
        '    [DOC_COMMENT] = {"#comment", (const DocField[]){{"text", DOC_FIELD_TEXT}}, 1,',
        f"        .rank = {Element.rank}}},",
        "};",
    ]


def editor_since(whole: Format) -> list[str]:
    def names(array: str, formats: dict[str, int]) -> list[str]:
        rows = (f'    {{"{name}", {since}}},' for name, since in formats.items() if since)
        return ["", f"static const Since {array}[] = {{", *rows, "    {NULL},", "};"]

    elements = (e for e in whole.elements.values() if e.since)
    return [
        "#pragma once",
        "",
        '#include "core/document/format.h"',
        "",
        "typedef struct {",
        "    const char *name;",
        "    guint format;",
        "} Since;",
        "",
        "static const guint elements_since[DOC_TAG_COUNT] = {",
        *(f"    [{constant('DOC', e.name)}] = {e.since}," for e in elements),
        "};",
        *names("functions_since", {f.name: f.since for f in whole.functions.values()}),
        *names("choices_since", whole.later_choices),
    ]


# ---- The runtime ----


def runtime_signature(whole: Format, function: Function) -> list[str]:
    names = [name for name, _ in function.takes] + ([function.more] if function.more else [])
    ids = [s for _, s in function.takes if s in whole.traits or s in whole.elements.keys() - LETTERS]
    gives = {"same": "nothing", "attribute": "number"}.get(function.gives, function.gives)
    members = initialiser(
        id_tag=constants("TAG", ids),
        takes_more=function.more is not None and "true",
        is_random=function.random and "true",
        name=f'"{function.name}"',
        result=value_type(gives),
        arguments=json.dumps(letters(function).replace("o", "c").replace("h", "n")),
        usage=f'"{function.name}({", ".join(names)})"',
    )
    return macro(f"SIGNATURE_{function.name}", members[1:-2])


def runtime_tags(whole: Format) -> list[str]:
    return [
        "#pragma once",
        "",
        *enums(whole, "TAG", "Tag", [element.name for element in whole.exported()], "TAG_COUNT"),
        "",
        *field_names(whole),
        "",
        "/* Begins a function's BuiltIn. Its implementation comes next. */",
        "#define SIGNATURE(name) SIGNATURE_##name",
        "",
        *(line for f in whole.functions.values() for line in runtime_signature(whole, f)),
    ]


def module_names(module: str) -> str:
    return module and f"&tr_module_names[{constant('MODULE', module)}]"


def runtime_field(whole: Format, field: Field) -> str:
    words = field.also.split() + whole.numberings.get(field.of, whole.choices.get(field.of, []))
    usual = words.index(str(field.default)) if words and field.default else field.default
    is_number = field.type in ("number", "whole")
    return initialiser(
        f'"{field.name}"',
        required=field.required and "true",
        is_whole=field.type == "whole" and "true",
        gives=field.type == "expression" and value_type(field.gives),
        words=words and f"(const char *const[]){{{', '.join(map(json.dumps, words))}, NULL}}",
        to=field.to and f"TAGS({constants('TAG', field.to)})",
        usual=not isinstance(usual, str) and usual and spelt(usual),
        least=is_number and ("-HUGE_VAL" if field.least is None else field.least),
        most=is_number and ("HUGE_VAL" if field.most is None else field.most),
        too_low=field.too_low and f'N_("{field.too_low}")',
        too_high=field.too_high and f'N_("{field.too_high}")',
        module=module_names(field.module),
    )


def runtime_shape(whole: Format, element: Element) -> list[str]:
    children = constants("TAG", (child.name for child in whole.exported_children(element)))
    members = initialiser(
        f'"{element.name}"',
        children=children and f"TAGS({children})",
        module=module_names(element.module),
    )
    lines = item(f"[{constant('TAG', element.name)}] = {members[:-2]},")
    if element.missing:
        lines.append(f'        .missing = N_("{element.missing}"),')
    lines.append("        .fields = (const FieldRule[]){")
    rules = (runtime_field(whole, field) for field in element.fields if field.exported)
    lines += [line for rule in rules for line in item(rule, 12)]
    return [*lines, "            {NULL},", "        },", "    },"]


def runtime_table(whole: Format) -> list[str]:
    lines = ["#include <math.h>", "", '#include "base/text.h"', '#include "story/format.h"', ""]
    lines.append("const ModuleNames tr_module_names[MODULE_COUNT] = {")
    for module in modules():
        names = [f'"{f.name}"' for f in whole.functions.values() if f.module == module]
        listed = f"(const char *const[]){{{', '.join([*names, 'NULL'])}}}"
        lines += item(f'[{constant("MODULE", module)}] = {{"{module}", {listed}}},')
    lines += ["};", "", "const Tags tr_traits[] = {"]
    for trait in whole.traits:
        names = [e.name for e in whole.exported() if trait in e.traits]
        if trait != "unexported":
            lines += item(f"TAGS({constants('TAG', names)}),")
    lines += ["};", "", "const Shape tr_shapes[TAG_COUNT] = {"]
    return [*lines, *(line for e in whole.exported() for line in runtime_shape(whole, e)), "};"]


def outputs() -> dict[Path, str]:
    whole = the_format()
    files = {
        "editor/core/document/format-names.h": editor_tags(whole),
        "editor/core/document/format-table.h": editor_table(whole),
        "editor/core/document/format-since.h": editor_since(whole),
        "runtime/src/story/format-names.h": runtime_tags(whole),
        "runtime/src/story/format-table.c": runtime_table(whole),
    }
    return {Path(path): text_of(HEAD + lines) for path, lines in files.items()}
