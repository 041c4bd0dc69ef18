"""Holds the JSON Schemas to what the `troupe` command really writes."""

import copy
import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "tests/samples/format-1.troupe"
OF_MODULES = [f"tests/modules/{name}/stories" for name in os.environ["MODULES"].split()]


def stories_in(*folders):
    found = [story for folder in folders for story in sorted(ROOT.glob(f"{folder}/*.troupe"))]
    return [story for story in found if story.name not in os.environ["UNPLAYABLE"].split()]


STORIES = stories_in("tests/*", *OF_MODULES, "data/examples")


def validator(name):
    schema = json.loads((ROOT / "schema" / name).read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def troupe(*arguments):
    command = [os.environ["TROUPE"], *arguments]
    return subprocess.run(command, check=True, capture_output=True, input=b"").stdout


def trace(story):
    given = story.with_suffix(".args")
    arguments = shlex.split(given.read_text("utf-8")) if given.exists() else []
    arguments = [argument for argument in arguments if argument != "--explain"]
    output = troupe("play", story, "--seed=1", "--ticks=40", "--auto", "--trace", *arguments)
    return [json.loads(line) for line in output.splitlines()]


def is_in_range(sample, query, name, value):
    story = copy.deepcopy(sample)
    story.find(query).set(name, str(value))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "story.troupe"
        story.write(path, encoding="utf-8")
        run = subprocess.run([os.environ["TROUPE"], "check", path], capture_output=True)
    said = run.stdout + run.stderr
    return not re.search(f"{name}”? (cannot be|must be|is above|is larger)", said.decode())


class Export(unittest.TestCase):
    schema = validator("export.schema.json")

    def test_real_exports(self):
        with tempfile.TemporaryDirectory() as folder:
            export = Path(folder) / "export.json"
            for story in STORIES:
                with self.subTest(story.name):
                    troupe("export", story, "-o", export)
                    self.schema.validate(json.loads(export.read_bytes()))

    def test_numbers_at_their_bounds(self):
        """The loader and the schema agree on each ranged field's fractions and limits."""
        samples = {path: ET.parse(path) for path in sorted(SAMPLE.parent.glob("*.troupe"))}
        for tag, part in self.schema.schema["$defs"].items():
            for name, rule in part.get("properties", {}).items():
                if "minimum" not in rule:
                    continue
                # Some fields are allowed only in some places, so an element that has it is best.
                queries = [f".//{tag}[@{name}]", f".//{tag}"]
                query, path = next((q, p) for q in queries for p in samples if samples[p].find(q) is not None)
                if path not in STORIES:
                    continue
                least, most = rule["minimum"], rule.get("maximum", rule["minimum"])
                for value in {least - 1, least, least + 0.5, most, most + 1}:
                    with self.subTest(tag=tag, name=name, value=value):
                        self.assertEqual(
                            is_in_range(samples[path], query, name, value),
                            Draft202012Validator(rule).is_valid(value),
                        )

    def test_spoilt_exports(self):
        text = SAMPLE.with_suffix(".json").read_text("utf-8")
        self.schema.validate(json.loads(text))
        for good, bad in [
            ('"format":1', '"format":3'),
            ('"inbox":4', '"inbox":"4"'),
            ('"pick":"best"', '"pick":"worst"'),
            ('"id":"fare"', '"id":"2 fares"'),
            ('"element":"done"', '"element":"else"'),
            (',"page":"working"', ""),
            ('"once":true', '"twice":true'),
        ]:
            with self.subTest(bad):
                self.assertFalse(self.schema.is_valid(json.loads(text.replace(good, bad))))


class Trace(unittest.TestCase):
    schema = validator("trace.schema.json")

    def test_real_traces(self):
        kinds, members = set(), set()
        for story in STORIES:
            for event in trace(story):
                self.schema.validate(event)
                kinds.add(event["event"])
                members.update(event)
        described = self.schema.schema["properties"]
        self.assertEqual(kinds, set(described["event"]["enum"]))
        self.assertEqual(members, set(described))

    def test_values(self):
        events = trace(ROOT / "tests/stories/haggling.troupe")
        first = {event["event"]: event for event in reversed(events)}
        self.assertEqual([first["set"][key] for key in ("name", "from", "to")], ["price", 12, 9.5])
        self.assertEqual([first["action"][key] for key in ("tick", "who", "id", "target")],
                         [1, "aino", "ask_price", "veli"])
        self.assertEqual(first["pick"]["picked"], "ask_price")
        self.assertEqual(first["pick"]["options"], [
            {"ref": "ask_price", "weight": 1, "chance": 1},
            {"ref": "goodbye", "weight": 0, "chance": 0},
        ])
        del first["set"]["to"]
        first["pick"]["options"][0]["chance"] = 100
        self.assertFalse(self.schema.is_valid(first["set"]))
        self.assertFalse(self.schema.is_valid(first["pick"]))


class Save(unittest.TestCase):
    schema = validator("save.schema.json")
    sample = (ROOT / "tests/samples/saves/save-1.json").read_text("utf-8")

    def test_real_saves(self):
        with tempfile.TemporaryDirectory() as folder:
            save = Path(folder) / "save"
            for story in [SAMPLE, *stories_in("tests/stories", *OF_MODULES, "data/examples")]:
                with self.subTest(story.name):
                    troupe("play", story, "--seed=1", "--ticks=3", "--save", save)
                    self.schema.validate(json.loads(save.read_bytes()))

    def test_the_samples_have_every_record(self):
        described = {name for name, shape in self.schema.schema["$defs"].items()
                     if "record" in shape.get("properties", ())}
        saves = [json.loads(path.read_bytes()) for path in ROOT.glob("tests/samples/saves/*.json")]
        for save in saves:
            self.schema.validate(save)
        self.assertEqual({record["record"] for save in saves for record in save["records"]}, described)

    def test_spoilt_saves(self):
        for good, bad in [('"seed":"0"', '"seed":0'), ('"how":"did"', '"how":"done"'), ('"credit"', '"debit"')]:
            with self.subTest(bad):
                self.assertFalse(self.schema.is_valid(json.loads(self.sample.replace(good, bad))))


class Run(unittest.TestCase):
    schema = validator("run.schema.json")
    sample = (ROOT / "tests/samples/run-1.troupe-run").read_text("utf-8")

    def test_real_runs(self):
        for sample in ROOT.glob("tests/samples/*.troupe-run"):
            self.schema.validate(json.loads(sample.read_bytes()))
        with tempfile.TemporaryDirectory() as folder:
            run = Path(folder) / "run"
            troupe("play", ROOT / "tests/replay/fair.troupe", f"--seed={2**64 - 1}", "--ticks=3",
                   "--choose=hum", "--auto", "--record", run)
            self.schema.validate(json.loads(run.read_bytes()))

    def test_spoilt_runs(self):
        for good, bad in [
            ('"troupe-run": 1', '"troupe-run": 3'),
            ('"seed": 7', '"seed": -7'),
            ('"toward"', '"towards"'),
            ('"value":"0"', '"value":0'),
            ('"do":"fire"', '"do":"set"'),
        ]:
            with self.subTest(bad):
                self.assertFalse(self.schema.is_valid(json.loads(self.sample.replace(good, bad))))

    def test_spoilt_recordings(self):
        sample = (ROOT / "tests/samples/run-2.troupe-run").read_text("utf-8")
        for good, bad in [
            ('"troupe-run": 2', '"troupe-run": 1'),
            ('"game":"move"', '"game":"fly"'),
            ('"with":{', '"with":{"x":null,'),
            ('"deeds":[', '"deeds":[["bo"],'),
        ]:
            with self.subTest(bad):
                self.assertFalse(self.schema.is_valid(json.loads(sample.replace(good, bad))))


if __name__ == "__main__":
    unittest.main()
