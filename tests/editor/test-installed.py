"""Installed and then moved anywhere, the editor has valid desktop files, examples and translations."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from driver import SKIPPED, Editor

TOOLS = ["desktop-file-validate", "appstreamcli", "update-mime-database", "gio", "localedef"]
CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Examples"
msgstr "Selpmaxe"
"""


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def one(pattern):
    (found,) = root.rglob(pattern)
    return found


if not all(map(shutil.which, TOOLS)):
    print("Skipped: this needs", *TOOLS, file=sys.stderr)
    sys.exit(SKIPPED)

home = Path.home()
root = home / "moved here"
run("meson", "install", "-C", sys.argv[1], "--no-rebuild", "--destdir", root)
share = one("applications").parent

desktop = one("*.desktop")
assert run("desktop-file-validate", desktop) == ""
run("appstreamcli", "validate", "--no-net", one("*.metainfo.xml"))
assert one(desktop.stem + ".svg").is_relative_to(share / "icons")
run("update-mime-database", share / "mime", stderr=subprocess.DEVNULL)
facts = run(
    *["gio", "info", "-a", "standard::content-type", one("market-day.troupe")],
    env={**os.environ, "XDG_DATA_HOME": str(share)},
)
assert f"MimeType={facts.split()[-1]};" in desktop.read_text(), facts

# Gettext translates nothing in the C locale, and the machine may have no other.
messages = share / "locale/xx/LC_MESSAGES"
messages.mkdir(parents=True)
run("msgfmt", "-o", messages / "troupe.mo", "-", input=CATALOGUE)
run("localedef", "-i", "C", "-f", "UTF-8", home / "xx.UTF-8")
link = home / "link"
link.symlink_to(one("troupe-editor"))
with Editor(link, environment={"LOCPATH": str(home), "LC_ALL": "xx.UTF-8"}) as editor:
    editor.find("Selpmaxe")
    editor.find("Market Day")
    editor.quit()
