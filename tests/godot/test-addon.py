"""Plays the add-on in headless Godot. Usage: test-addon.py GODOT BUILD"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import wave
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
GODOT, BUILD = (Path(argument).resolve() for argument in sys.argv[1:3])
# Those that a game hears of unless it asks for more.
KINDS = "say narrate action choice finish fault stall done cut cue fail flow-begin flow-end".split()
FIELDS = "tick event who node id target text token".split()


class Addon(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        out = cls.home / "Ж $x 'a'"
        subprocess.run([SOURCE / "runtime/bindings/godot/assemble", out, BUILD], check=True)
        cls.project = out / "demo"
        shutil.copytree(HERE, cls.project, dirs_exist_ok=True)
        trial = (HERE / "trial.troupe").read_text("utf-8")
        (cls.project / "broken.troupe").write_text(trial.replace('root="going"', 'root="nowhere"'), "utf-8")
        manual = (SOURCE / "docs/godot.md").read_text("utf-8")
        for language, name in [("xml", "mill.troupe"), ("gdscript", "mill.gd")]:
            (cls.project / name).write_text(manual.split(f"```{language}\n")[1].split("```")[0], "utf-8")
        (cls.project / "voice/en").mkdir(parents=True)
        with wave.open(str(cls.project / "voice/en/hello_1.wav"), "wb") as clip:
            clip.setparams((1, 2, 8000, 0, "NONE", ""))
            clip.writeframes(bytes(2 * 8000 * 60))
        # With no PATH of Troupe's, the add-on uses the command that it carries.
        cls.environment = {"HOME": cls.home, "LOCALAPPDATA": cls.home, "PATH": os.defpath, "LC_ALL": "C.UTF-8"}
        cls.imported = cls.godot("--import")

    @classmethod
    def godot(cls, *arguments):
        done = subprocess.run([GODOT, "--headless", *arguments], cwd=cls.project, env=cls.environment,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=240)
        if done.returncode or "SCRIPT ERROR" in done.stdout or "FAILED" in done.stdout:
            raise AssertionError(f"Godot ended with status {done.returncode}:\n{done.stdout}")
        return done.stdout

    def play(self, script):
        output = self.godot("--fixed-fps", "60", "--script", script)
        self.assertIn("\npassed\n", output)
        return output

    def test_only_the_broken_story_is_reported(self):
        errors = list({line for line in self.imported.splitlines() if "ERROR" in line})
        self.assertEqual(len(errors), 1, self.imported)
        self.assertRegex(errors[0], r"broken\.troupe:\d+.*nowhere")

    def test_the_demo_has_the_trace_of_its_recording(self):
        self.assertNotIn("ERROR", self.play("play-demo.gd"))
        replay = subprocess.run(
            [BUILD / "editor/cli/troupe", "play", "orchard.troupe", "--run", "demo.run", "--trace"],
            cwd=self.project, capture_output=True, text=True)
        self.assertEqual((replay.returncode, replay.stderr), (0, ""))
        expected = [line for line in map(json.loads, replay.stdout.splitlines()) if line["event"] in KINDS]
        played = json.loads((self.project / "demo.trace").read_text("utf-8"))
        for want, got in zip(expected, played):
            fields = [field for field in FIELDS if field in want]
            self.assertEqual({f: got[f] for f in fields}, {f: want[f] or type(got[f])() for f in fields})
            self.assertEqual([(o["label"], o["is_available"]) for o in got.get("options", [])],
                             [(o["label"], o.get("available", True)) for o in want.get("options", [])])
            if "move" in want:
                self.assertEqual([got[axis] for axis in "xyz"], [want["move"][axis] for axis in "xyz"])
        self.assertEqual(len(played), len(expected))
        self.assertEqual(expected[-1]["outcome"], "pears")

    def test_saving_a_part_imports_its_story(self):
        (imported,) = self.project.glob(".godot/imported/trial.troupe-*.res")
        before = imported.read_bytes()
        part = self.project / "parts/talk.troupe"
        part.write_text(part.read_text("utf-8").replace('label="No"', 'label="Never"'), "utf-8")
        os.utime(part, (0, 0))
        self.godot("--import")
        self.assertNotEqual(imported.read_bytes(), before)

    def test_waiting_until_troupe_is_installed(self):
        """Its name puts it last, since it kills Godot."""
        if shutil.which("troupe", path=os.defpath):
            self.skipTest("Troupe is installed already.")
        own = self.project / "addons/troupe/bin/troupe"
        installed = self.home / "Ohjelmat 物/bin/troupe"
        installed.parent.mkdir(parents=True)
        self.addCleanup(own.rename(installed).rename, own)
        shutil.copy(self.project / "mill.troupe", self.project / "late.troupe")
        self.assertIn("late.troupe cannot be imported without Troupe", self.godot("--import"))
        (imported,) = self.project.glob(".godot/imported/late.troupe-*.res")
        before = imported.read_bytes()

        # As the installer for Windows does.
        (self.home / "troupe").mkdir()
        (self.home / "troupe/installed.txt").write_text(str(installed.parents[1]), "utf-16")
        log = self.enterContext(tempfile.TemporaryFile("w+"))
        editor = self.enterContext(subprocess.Popen([GODOT, "--headless", "--editor"], cwd=self.project,
                                                    env=self.environment, stdout=log, stderr=log))
        self.addCleanup(editor.kill)
        deadline = time.monotonic() + 240
        while not imported.exists() or imported.read_bytes() in (b"", before):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)
        log.seek(0)
        self.assertNotIn("ERROR", log.read())

    def test_the_manual(self):
        self.assertNotRegex(self.play("follow-manual.gd"), "ERROR|WARNING: (?!Started the engine as)")

    def test_nodes(self):
        proper, misuse = self.play("try-nodes.gd").split("\nmisuse\n")
        self.assertNotIn("ERROR", proper)
        self.assertIn("A game function may not", misuse)
        self.assertIn("The story is not playing.", misuse)


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
