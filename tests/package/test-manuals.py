"""test-manuals.py FOLDER TROUPE [EDITOR]: the man pages have just the commands and flags of --help."""

import os
import re
import subprocess
import sys
from pathlib import Path

folder, troupe, *editors = sys.argv[1:]


def run(*command):
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    result = subprocess.run(command, check=True, capture_output=True, text=True, env=environment)
    assert result.stderr == "", result.stderr
    return result.stdout


def flags_in_help(*command):
    lines = re.findall(r"^  ((?:-\w, )?--[a-z-]+)", run(*command, "--help"), re.MULTILINE)
    flags = {flag for line in lines for flag in line.split(", ")}
    return {flag for flag in flags if flag != "-h" and not flag.startswith("--help")}


def flags_in_page(text):
    terms = " ".join(re.findall(r"^\.TP\n(.*)", text, re.MULTILINE)).replace("\\-", "-")
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", terms)) - {"-h", "--help"}


def read_page(name):
    path = Path(folder, name)
    run("groff", "-man", "-ww", "-z", "-Tutf8", path)
    return path.read_text()


page = read_page("troupe.1")
sections = dict(re.findall(r"^\.SS troupe (\S+).*?\n(.*?)(?=^\.S[SH])", page, re.M | re.S))
listed = run(troupe, "--help").split("Commands:\n")[1].split("\n\n")[0]
commands = re.findall(r"^  (\S+)", listed, re.MULTILINE)
assert commands and [name.replace("\\-", "-") for name in sections] == commands, commands
for command, text in zip(commands, sections.values()):
    assert flags_in_page(text) == flags_in_help(troupe, command), (
        command,
        flags_in_page(text) ^ flags_in_help(troupe, command),
    )
assert flags_in_page(page.split(".SH OPTIONS")[1].split(".SH")[0]) == flags_in_help(troupe)

for editor in editors:
    assert flags_in_page(read_page("troupe-editor.1")) == flags_in_help(editor)
