"""Each folder includes only what the table allows, and only editor/ui includes GTK. A module is
named only in its own folders and in the lists of modules."""

import re
import tempfile
import tomllib
import unittest
from fnmatch import fnmatchcase
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# Lowest first. The folders of one line may include one another and all the lines above.
RUNTIME = [
    "base",
    "story .",
    "language",
    "state",
    "expr",
    "load load/expr",
    "run run/choices run/host run/flows run/moves",
    "save",
    "debug",
    "modules",
]

DOCUMENT = "core/document core/document/check core/document/edit core/document/xml"
BASICS = f"core/base {DOCUMENT} core/modules"
# All of the core but the modules' own folders, which nothing else may name.
CORE = f"{BASICS} core/folders core/git core/merge core/review core/compare core/wording/* core/words core/export* core/import core/screenplay core/script core/voice core/release core/tables core/convert core/session core/live core/rehearsal"
SHARED = f"{CORE} ui/widgets ui/context"

# The folders of one line may include one another, and what stands on the right. A folder that a *
# on the left stands for may not include another such.
LAYERS = {
    "runtime/src": {
        **{line: " ".join(RUNTIME[:i]) for i, line in enumerate(RUNTIME)},
        "modules/*": " ".join(RUNTIME),
    },
    "editor": {
        "core/base": "",
        DOCUMENT: "core/base core/modules core/merge",
        "core/folders": BASICS,
        "core/git": f"{BASICS} core/folders",
        "core/merge": f"{BASICS} core/compare core/wording/sentences",
        "core/wording/sentences": BASICS,
        "core/wording/explain": f"{BASICS} core/wording/sentences",
        "core/compare": f"{BASICS} core/wording/sentences core/git",
        "core/review": f"{BASICS} core/git",
        "core/screenplay": BASICS,
        "core/script": f"{BASICS} core/wording/sentences core/screenplay",
        "core/words": f"{BASICS} core/wording/sentences",
        "core/export/header": BASICS,
        "core/export/lines": f"{BASICS} core/wording/sentences",
        "core/voice": f"{BASICS} core/wording/sentences core/export/lines",
        "core/tables": f"{BASICS} core/wording/sentences core/export/lines core/voice",
        "core/release": f"{BASICS} core/wording/sentences core/compare core/export/lines core/voice",
        "core/export/page": f"{BASICS} core/voice",
        "core/import": f"{BASICS} core/export/lines",
        "core/export": f"{BASICS} core/export/* core/import",
        "core/convert core/convert/yarn core/convert/articy": BASICS,
        "core/session": f"{BASICS} core/wording/*",
        "core/live": f"{BASICS} core/session",
        "core/rehearsal": f"{BASICS} core/session",
        "core/modules": f"{BASICS} core/wording/* core/session",
        "core/modules/*": f"{BASICS} core/wording/* core/session core/rehearsal core/release",
        "cli": CORE,
        "ui/widgets": "",
        "ui/context": SHARED,
        "ui/canvas/scene": SHARED,
        "ui/canvas/kinds": f"{SHARED} ui/canvas/scene",
        "ui/canvas/paint": f"{SHARED} ui/canvas/scene",
        "ui/canvas/input": f"{SHARED} ui/canvas/*",
        "ui/canvas": f"{SHARED} ui/canvas/*",
        "ui/outline": f"{SHARED} ui/modules",
        "ui/compare": SHARED,
        "ui/report": f"{SHARED} ui/modules",
        "ui/script": SHARED,
        "ui/words": SHARED,
        "ui/tables": SHARED,
        "ui/inspector/form": f"{SHARED} ui/modules",
        "ui/inspector/controls": f"{SHARED} ui/modules ui/inspector/form",
        "ui/inspector/sheet": f"{SHARED} ui/modules ui/inspector/form ui/inspector/controls",
        "ui/inspector": f"{SHARED} ui/inspector/*",
        "ui/preview/parts": SHARED,
        "ui/preview/transcript": f"{SHARED} ui/preview/parts",
        "ui/preview/map": f"{SHARED} ui/modules ui/preview/parts",
        "ui/preview/tabs": f"{SHARED} ui/modules ui/preview/*",
        "ui/preview": f"{SHARED} ui/modules ui/preview/*",
        "ui/modules": f"{SHARED} ui/outline ui/inspector/* ui/preview/*",
        "ui/modules/*": f"{SHARED} core/modules/* ui/outline ui/inspector/* ui/preview/* ui/modules",
        "ui/app": f"{SHARED} ui/canvas ui/canvas/input ui/compare ui/outline ui/report ui/inspector "
        "ui/script ui/preview ui/modules ui/words ui/tables",
    },
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<](.*?)[">]')
TOOLKIT = re.compile(r"(gtk|gdk|gsk)/|adwaita\.h")


def allowed(table, folder):
    """The patterns of the folders that this one may include, or None if it is not in the table."""
    for line, below in table.items():
        names = line.split()
        if folder in names:
            return names + below.split()
        if line.endswith("*") and Path(folder).parent == Path(line).parent:
            return [folder] + below.split()
    return None


def folder_of(header, file, root):
    """Where the header is under the root. None if it is elsewhere, such as troupe.h."""
    for start in (file.parent, root):
        path = (start / header).resolve()
        if path.is_file() and path.is_relative_to(root):
            return path.parent.relative_to(root).as_posix()
    return None


def faults(source, layers):
    for top, table in layers.items():
        root = source / top
        for file in sorted(root.rglob("*.[ch]")):
            name = file.relative_to(source).as_posix()
            folder = file.parent.relative_to(root).as_posix()
            patterns = allowed(table, folder)
            if patterns is None:
                yield f"{name}:1: {folder} is not in the table of layers"
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                if not (found := INCLUDE.match(line)):
                    continue
                other = folder_of(found[1], file, root)
                if other and not any(fnmatchcase(other, pattern) for pattern in patterns):
                    yield f"{name}:{number}: {folder} may not include {other}"
                if TOOLKIT.match(found[1]) and not name.startswith("editor/ui/"):
                    yield f"{name}:{number}: only editor/ui may include GTK"


# What may name a module: their own folders, their lists, the public headers, and the bindings.
ALLOWED = [
    "*/modules/*/*",
    "runtime/src/module-list.h",
    "*/modules/modules.c",
    "*/modules/meson.build",
    "runtime/include/*",
    "runtime/bindings/*",
]
# Elements whose names are everyday words too.
EVERYDAY = {"body", "watch", "alarm", "stage", "source", "weight", "step", "range", "example", "seen", "plot"}


def any_of(words):
    return "|".join(words) or "(?!)"


def names_of(module):
    """A pattern for its name, its elements as constants or within texts, and its public calls."""
    table = tomllib.loads((SOURCE / f"runtime/src/modules/{module}/format.toml").read_text("utf-8"))
    tags = {*table.get("element", []), *table.get("trait", [])}
    symbols = (SOURCE / "tests/package/symbols.txt").read_text("utf-8")
    return re.compile(
        rf"(?i:(?<![a-z]){module}(?![a-z]))"
        rf"|\b(DOC|TAG)_({any_of(tags).upper()})\b"
        rf'|"[^"]*\b({any_of(tags - EVERYDAY)})s?\b[^"]*"'
        + "".join(rf"|\b{call}\b" for call in re.findall(rf"(\w+) {module}", symbols))
    )


def mentions(module):
    names = names_of(module)
    for top in ["runtime", "editor", "schema/format", "tools"]:
        for file in sorted((SOURCE / top).rglob("*")):
            name = file.relative_to(SOURCE).as_posix()
            is_allowed = any(fnmatchcase(name, p) for p in ALLOWED)
            if is_allowed or file.suffix not in (".c", ".h", ".css", ".ui", ".py", ".toml", ".build"):
                continue
            lines = file.read_text(encoding="utf-8").splitlines()
            if lines and "Generated by" in lines[0]:
                continue
            for number, line in enumerate(lines, 1):
                if found := names.search(line):
                    yield f"{name}:{number}: “{found[0]}” belongs to the module {module}"


class Layers(unittest.TestCase):
    def test_source_keeps_to_the_table(self):
        if found := list(faults(SOURCE, LAYERS)):
            self.fail("\n" + "\n".join(found))

    def test_modules_are_named_only_at_home(self):
        modules = [table.parent.name for table in SOURCE.glob("runtime/src/modules/*/format.toml")]
        self.assertTrue(modules)
        if found := [mention for module in modules for mention in mentions(module)]:
            self.fail("\n" + "\n".join(found))

    def test_each_fault_is_found(self):
        files = {
            "cli/a.c": '#include "core/a.h"\n#include <gtk/gtk.h>\n',
            "core/a.h": '\n#include "../ui/one/a.h"\n',
            "new/a.c": "",
            "ui/one/a.h": '#include <adwaita.h>\n#include "ui/two/a.h"\n',
            "ui/two/a.h": '#include "ui/two/a.h"\n',
        }
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch).resolve()
            for name, text in files.items():
                (source / "editor" / name).parent.mkdir(parents=True)
                (source / "editor" / name).write_text(text)
            self.assertEqual(
                list(faults(source, {"editor": {"core": "", "cli": "core", "ui/*": "core"}})),
                [
                    "editor/cli/a.c:2: only editor/ui may include GTK",
                    "editor/core/a.h:2: core may not include ui/one",
                    "editor/new/a.c:1: new is not in the table of layers",
                    "editor/ui/one/a.h:2: ui/one may not include ui/two",
                ],
            )


unittest.main()
