#!/usr/bin/env python3
"""Runs clang-tidy with all of .clang-tidy's checks. Usage: tools/lint.py BUILD FILE...

The analyzer takes each file alone, which also shows that it includes what it needs. A file that
includes GIO or GTK gets that header precompiled. The other checks spend nearly all their time in
those headers, so they take many files joined into one, which is halved if it fails. Only a single
file, read in the ordinary way, can fail the run.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[1] / ".clang-tidy"
BUILD = Path(sys.argv[1]).resolve()
JOINED = "-clang-analyzer-*"
ALONE = (
    "-bugprone-*,-cert-*,-misc-*,-performance-*,-portability-*,-readability-*,"
    "readability-redundant-preprocessor"  # It looks at the main file only.
)
# Each includes those after it.
BIG_HEADERS = ["adwaita.h", "gtk/gtk.h", "gio/gio.h"]


def flags_by_file():
    """From each file's first command, less its target's own folder and precompiled header."""
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        command = re.sub(r" -I\S+\.p\b| -fpch-\S+| -include \S+| -MD .*", "", entry["command"])
        words = shlex.split(command[command.index(" -") :])
        flags.setdefault((BUILD / entry["file"]).resolve(), tuple(words))
    return flags


def tidy(file, flags, checks):
    """What is wrong, or an empty text."""
    command = ["clang-tidy", "--quiet", f"--config-file={CONFIG}", f"--checks={checks}", file]
    result = subprocess.run([*command, "--", *flags], cwd=BUILD, text=True, capture_output=True)
    return f"{file}:\n{result.stdout}{result.stderr}" if result.returncode else ""


@cache
def includes(file):
    return re.findall(r'^#include ["<](.*?)[">]', file.read_text("utf-8"), re.M)


def big_header(file, flags):
    """The biggest that it includes, itself or through the project's headers, or None."""
    if re.search(r"^#define _", file.read_text("utf-8"), re.M):  # A switch, which must come first.
        return None
    folders = [BUILD / flag[2:] for flag in flags if flag.startswith("-I")]
    names, files = set(), [file]
    for including in files:
        for name in set(includes(including)) - names:
            names.add(name)
            paths = (os.path.join(folder, name) for folder in [including.parent, *folders])
            files += map(Path, islice(filter(os.path.isfile, paths), 1))
    return next((header for header in BIG_HEADERS if header in names), None)


@cache
def precompile(header, flags, folder):
    """The flags that use the header precompiled by clang-tidy's own clang, or none."""
    clang = Path(shutil.which("clang-tidy")).resolve().with_name("clang")
    if not header or not clang.exists():
        return ()
    source = Path(tempfile.mkdtemp(dir=folder), "big.h")
    source.write_text(f"#include <{header}>\n")
    result = subprocess.run([clang, *flags, "-w", source, "-o", f"{source}.pch"], cwd=BUILD)
    return () if result.returncode else ("-include-pch", f"{source}.pch")


def shortcut(file, flags, folder):
    """Without the project's own folders and names, most targets share a precompiled header."""
    common = tuple(flag for flag in flags if not re.match("-I|-D[A-Z]", flag))
    return precompile(big_header(file, flags), common, folder)


def tidy_alone(file, flags, precompiled):
    if precompiled and not tidy(file, (*flags, *precompiled), ALONE):
        return ""
    return tidy(file, flags, ALONE)


def own_names(file):
    """Roughly, what it defines. A miss only costs time."""
    text = file.read_text("utf-8")
    names = re.findall(r"^(?:static|typedef|struct|\}) [^=(;[{]*?(\w+) ?[=(;[{]", text, re.M)
    enums = " ".join(re.findall(r"^(?:typedef )?enum \{[^}]*|^#define \w+", text, re.M))
    return {*names, *re.findall(r"\b[A-Z][A-Z_0-9]+\b", enums)} - {"struct", "enum", "void"}


def batches(files):
    """Lists of files whose names do not clash. They are short, since headers may still clash."""
    found = []
    for file in files:
        names = own_names(file)
        for batch, taken in found:
            if len(batch) < 20 and not taken & names:
                batch.append(file)
                taken |= names
                break
        else:
            found.append(([file], names))
    return [batch for batch, _ in found]


def tidy_joined(files, flags):
    if len(files) == 1:
        return tidy(files[0], (*flags, "-w"), JOINED)
    with tempfile.NamedTemporaryFile("w", suffix=".c") as joined:
        for i, file in enumerate(files):
            print(f'#define main main{i}\n#include "{file}" // NOLINT', file=joined, flush=True)
        if not tidy(joined.name, (*flags, "-w"), JOINED):
            return ""
    half = len(files) // 2
    return tidy_joined(files[:half], flags) + tidy_joined(files[half:], flags)


def main():
    os.nice(19)  # CI runs other checks meanwhile.
    flags = flags_by_file()
    files = [Path(name).resolve() for name in sys.argv[2:]]
    alike = defaultdict(list)
    for file in files:
        if file not in flags:
            sys.exit(f"{file} is in no target of {BUILD}, so its flags are unknown.")
        alike[flags[file]].append(file)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(tidy_joined, b, key) for key in alike for b in batches(alike[key])]
        for file in files:
            precompiled = shortcut(file, flags[file], folder)
            jobs.append(pool.submit(tidy_alone, file, flags[file], precompiled))
        found = "".join(job.result() for job in jobs)
    print(found, end="")
    sys.exit(bool(found))


main()
