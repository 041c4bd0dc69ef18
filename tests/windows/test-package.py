"""Installs Troupe under Wine, uses it in a folder with a non-ASCII name, and uninstalls it."""

import json
import os
import shutil
import subprocess
import unittest
import wave
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import wine
from wine import click, drag, key, photograph, wait, window, windows_path, write

PLACE = wine.DRIVE / "Ohjelmat Ж物" / "Troupe"
WORK = wine.DRIVE / "Tarinat Ж物"
ASSOCIATION = r"HKCU\Software\Classes\Troupe.Story\shell\open\command"
LINE = "Have you seen my goat?"
STORY = """<story format="2" title="Goats" language="en">
<kind id="person" tree="day"/><character id="anna" kind="person" name="Anna"/>
<tree id="day" root="pick"><decision id="pick"><link ref="ask"/></decision>
<action id="ask" type="simple"><say id="ask_1">{}</say></action></tree></story>"""


def setUpModule():
    desktop = wine.start_desktop()
    unittest.addModuleCleanup(desktop.wait)
    unittest.addModuleCleanup(desktop.terminate)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "-k"], check=False)
    wine.run("wineboot", "--init")
    WORK.mkdir(exist_ok=True)
    # The installer takes its folder only without quotes, so that goes in pieces.
    shutil.copy(next(wine.PACKAGE.glob("troupe-*-setup.exe")), wine.DRIVE / "setup.exe")
    assert wine.run("setup.exe", "/S", *f"/D={windows_path(PLACE)}".split(), cwd=wine.DRIVE)[0] == 0
    shutil.copytree(PLACE / "share/troupe/examples", WORK, dirs_exist_ok=True)


def own_file(name):
    return next(wine.DRIVE.glob(f"users/*/AppData/Local/troupe/{name}"), None)


def troupe(*arguments, folder=PLACE, **variables):
    status, output = wine.run(folder / "bin/troupe.exe", *arguments, cwd=WORK, env=os.environ | variables)
    assert status == 0, output
    return output


class CommandLine(unittest.TestCase):
    def test_exports(self):
        shutil.copy(WORK / "the-forge.troupe", WORK / "Ж物.troupe")
        troupe("export", "Ж物.troupe", "-o", "物.json")
        self.assertEqual(troupe("export", "Ж物.troupe", "-o", "-", "--format", "json"), (WORK / "物.json").read_bytes())
        self.assertIn("format", json.loads((WORK / "物.json").read_bytes()))
        troupe("export", "Ж物.troupe", "-o", "物.html")
        self.assertIn(b"AGFzbQ", (WORK / "物.html").read_bytes())  # How WebAssembly begins, in base 64.
        troupe("export", "Ж物.troupe", "-o", "物.xlsx", "--language", "sv")
        self.assertIsNone(zipfile.ZipFile(WORK / "物.xlsx").testzip())
        refusal = wine.run(PLACE / "bin/troupe.exe", "import", "Ж物.troupe", "物.xlsx", cwd=WORK)[1]
        self.assertIn("Row 1 of “Lines”: The file translates nothing", refusal.decode())

    def test_messages(self):
        status, output = wine.run(PLACE / "bin/troupe.exe", "check", "ei Ж物.troupe", cwd=WORK)
        self.assertEqual(status, 1)
        self.assertIn("ei Ж物.troupe:1: error", output.decode())
        self.assertNotIn(b"\r", output)
        self.assertIn("Käyttö", troupe("--help", LANGUAGE="fi").decode())

    def test_godot_can_find_it(self):
        self.assertEqual(own_file("installed.txt").read_text("utf-16"), windows_path(PLACE))

    def test_zip(self):
        zipfile.ZipFile(next(wine.PACKAGE.glob("troupe-*.zip"))).extractall(WORK)
        play = "play", "market-day.troupe", "--seed", "7", "--auto", "--ticks", "20"
        self.assertEqual(troupe(*play, folder=WORK / "Troupe"), troupe(*play))
        for name in "manual/index.html", "manual/windows.html", "licences/gtk4.txt":
            self.assertTrue((WORK / "Troupe" / name).stat().st_size)


class Editor(unittest.TestCase):
    def start(self, *command, **variables):
        self.log = Path.home() / "editor.log"
        with self.log.open("wb") as log:
            self.editor = subprocess.Popen(["wine", *command], cwd=WORK, stdout=log, stderr=log,
                                           env=os.environ | variables)

    def open_goats(self, line):
        story = WORK / "vuohet.troupe"
        story.write_text(STORY.format(line), "utf-8")
        self.start(PLACE / "bin/troupe-editor.exe", story.name)
        window("Goats")
        return story

    def quit(self):
        wine.xdotool("key", "ctrl+q")
        self.assertEqual(self.editor.wait(wine.PATIENCE), 0)
        self.assertNotIn("CRITICAL", self.log.read_text(errors="replace"))

    def test_main_job(self):
        story = WORK / "goat.troupe"
        self.start(PLACE / "bin/troupe-editor.exe")
        window("^Troupe$")
        photograph("start")
        key("ctrl+n")
        window("Start a Story")
        key("alt+v")
        window("Untitled story")
        click(300, 580, times=2)
        write(LINE)
        key("Return")
        drag((951, 339), (420, 585))
        click(817, 78)  # Tidy up
        photograph("cards")
        wait("a draft", lambda: own_file("drafts/*.troupe"))
        key("ctrl+s")
        window("Save Story")
        key("Home", "shift+End")
        write(windows_path(story))
        photograph("save")
        key("Return")
        wait("the story to be saved", story.exists)
        self.assertIn(LINE, [say.text for say in ElementTree.parse(story).iter("say")])
        key(*["F7"] * 6)
        photograph("preview")
        self.quit()
        troupe("export", story.name, "-o", "goat.json")
        self.assertIn(f"Anna: {LINE}\n".encode(), troupe("play", "goat.json", "--seed", "1", "--ticks", "2"))

    def test_finnish(self):
        self.start(PLACE / "bin/troupe-editor.exe", "the-forge.troupe", LANGUAGE="fi")
        window("The Forge")
        key("ctrl+n")
        window("Aloita tarina")
        photograph("finnish")
        key("Escape")
        self.quit()

    def test_spelling(self):
        story = self.open_goats("Have you seen my gaot?")
        key("ctrl+shift+h")
        photograph("spelling")
        click(1072, 152)  # Add it to the story's words
        key("ctrl+s")
        wait("the word to be saved", lambda: story.read_text("utf-8").count("gaot") == 2)
        self.quit()

    def test_clip(self):
        (WORK / "voice/en").mkdir(parents=True)
        with wave.open(str(WORK / "voice/en/ask_1.wav"), "wb") as clip:
            clip.setparams((1, 2, 48000, 0, "NONE", ""))
            clip.writeframes((b"\0\x40" * 50 + b"\0\xc0" * 50) * 480)
        self.open_goats(LINE)
        key("shift+F7")
        wait("a sound", lambda: wine.SPEAKER.exists() and any(wine.SPEAKER.read_bytes()))
        photograph("clip")
        self.quit()

    def test_live_link(self):
        (WORK / "old.troupe").write_text(STORY.format("Have you seen my cow?"), "utf-8")
        troupe("export", "old.troupe", "-o", "old.json")
        said = Path.home() / "game.log"
        with said.open("wb") as log:
            game = subprocess.Popen(["wine", wine.PACKAGE / "packaging/windows/game.exe", "old.json"], cwd=WORK,
                                    stdout=log, env=os.environ | {"WINEPATH": windows_path(PLACE / "bin")})
        self.open_goats(LINE)
        # Wine turns the list of who may read a file into its mode, and gives the group the user's rights.
        self.assertEqual(wait("the game's note", lambda: own_file("live/*")).stat().st_mode & 0o007, 0)
        click(1078, 663)  # More for This Run
        key("Up", "Return")
        photograph("live")
        click(970, 655)  # Send Story
        self.assertEqual(game.wait(wine.PATIENCE), 0)
        self.assertEqual(said.read_text().splitlines()[-2:], ["Have you seen my cow?", LINE])
        self.assertIsNone(own_file("live/*"))
        self.quit()

    def test_association(self):
        # Unlike Windows, Wine looks only among the whole machine's associations.
        wine.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
        self.start("start", "/wait", windows_path(WORK / "murder-game.troupe"))
        window("The Murder Game")
        photograph("portraits")
        self.quit()


class Uninstaller(unittest.TestCase):
    """Its name puts it last."""

    def test_leaves_stories(self):
        mine = [PLACE / "bin/mine.troupe", PLACE / "share/troupe/examples/mine.troupe"]
        for story in mine:
            shutil.copy(WORK / "the-forge.troupe", story)
        self.assertIn(b"troupe-editor.exe", wine.run("reg", "query", ASSOCIATION)[1])
        wine.run(PLACE / "uninstall.exe", "/S")
        wait("the association to go", lambda: wine.run("reg", "query", ASSOCIATION)[0])
        self.assertEqual(sorted(path for path in PLACE.rglob("*") if path.is_file()), mine)
        self.assertTrue((WORK / "the-forge.troupe").exists())
        self.assertIsNone(own_file("installed.txt"))


unittest.main()
