"""bench-plans.py TROUPE TIME_PLANS PLANS_BY_HAND [--instructions] times plans of 6 steps among 30
actions beside A* in C, and the longest frame of 1,000 characters who plan. It fails if a target is
missed. With --instructions it counts those under Valgrind, which a busy machine does not disturb.

Each character's card plans, begins the first step, and is cut short in the next tick, to begin
again. The same is timed with a card that runs a routine of one such step, and planning is what the
first takes more. That is with what earlier searches have found out about the actions, so a story's
very first search is timed apart."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROUNDS = 21
MOST_TIMES, MOST_FRAME, BUDGET = 2, 2e6, 1000
troupe, time_plans, by_hand = (Path(program).resolve() for program in sys.argv[1:4])
counts_instructions = "--instructions" in sys.argv


class Action(NamedTuple):
    needs: dict
    gives: dict
    cost: int = 1


class Problem(NamedTuple):
    start: dict
    goal: dict
    actions: list


def chain():
    return [Action({i - 1: True} if i else {}, {i: True}) for i in range(6)]


def narrow(dice):
    """One way, beside short cuts that are never open."""
    cuts = [Action({6 + i % 12: True, i % 5: True}, {i % 5 + 1: True}) for i in range(24)]
    return Problem({}, {5: True}, chain() + cuts)


def single_file(dice):
    """The same, but each step uses up what it needs, so only one is ever possible."""
    steps = [Action({i: True}, {i: False, i + 1: True}) for i in range(6)]
    cuts = [Action({7 + i % 12: True, i % 5: True}, {i % 5 + 2: True}) for i in range(24)]
    return Problem({0: True}, {6: True}, steps + cuts)


def distracting(dice):
    """One way, beside actions that have nothing to do with it."""
    idle = [Action({i % 6: True, 6 + i % 8: False}, {6 + i % 8: True}) for i in range(24)]
    return Problem({}, {5: True}, chain() + idle)


def errands(dice):
    """Six things to get done in any order, each in five ways."""
    return Problem({6: True, 7: True}, dict.fromkeys(range(6), True),
                   [Action({i % 6: False, dice.randrange(6, 10): True}, {i % 6: True}, 1 + i // 6)
                    for i in range(30)])


def tangled(dice, facts=16, costs=1):
    def some(count, odds):
        return {fact: dice.random() < odds for fact in dice.sample(range(facts), count)}
    return Problem(some(facts, 0.25), some(3, 0.9),
                   [Action(some(dice.randint(1, 3), 0.7), some(dice.randint(1, 3), 0.7), dice.randint(1, costs))
                    for _ in range(30)])


SHAPES = {
    "One narrow way": narrow,
    "One step at a time": single_file,
    "Beside idle actions": distracting,
    "Six errands": errands,
    "Random, 12 facts": lambda dice: tangled(dice, 12),
    "Random, 24 facts": lambda dice: tangled(dice, 24),
    "Random, with costs": lambda dice: tangled(dice, 16, 5),
}


def in_numbers(problem):
    def bits(facts, *truths):
        return sum(1 << fact for fact, truth in facts.items() if truth in truths)
    numbers = [bits(problem.start, True), bits(problem.goal, True, False), bits(problem.goal, True)]
    for needs, gives, cost in problem.actions:
        numbers += [bits(needs, True, False), bits(needs, True), bits(gives, True), bits(gives, False), cost]
    return " ".join(map(str, numbers))


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True)


def with_six_steps(shape):
    """The first that the shape gives, and its cost."""
    for seed in range(10000):
        problem = shape(random.Random(seed))
        _, cost, length = map(int, run(by_hand, in_numbers(problem), 0).stdout.split())
        if length == 6:
            return problem, cost
    sys.exit("No problem has six steps.")


def export(name, attributes, count, card, rest):
    Path(f"{name}.troupe").write_text(
        f'<story format="2"><kind id="k" tree="r">{attributes}</kind><character id="folk" kind="k" count="{count}"/>'
        f'<routine id="r" root="aim"><action id="aim" {card} while="false"><link ref="aim" on="failed"/></action>'
        f"</routine>{rest}</story>")
    run(troupe, "export", f"{name}.troupe", "-o", f"{name}.json")
    return f"{name}.json"


def as_story(problem, count, plans=True):
    def condition(facts):
        return " and ".join(f"{'' if truth else 'not '}self.f{fact}" for fact, truth in facts.items()) or "true"
    attributes = "".join(
        f'<attribute id="f{i}" type="bool" value="{json.dumps(problem.start.get(i, False))}"/>' for i in range(24))
    if not plans:
        return export("plain", attributes, count, 'runs="s"', '<routine id="s" root="a"><action id="a" takes="9"/></routine>')
    steps = "".join(
        f'<action id="a{i}" when="{condition(needs)}" cost="{cost}" takes="9"><done>'
        + "".join(f'<set name="self.f{fact}" to="{json.dumps(truth)}"/>' for fact, truth in gives.items())
        + "</done></action>" for i, (needs, gives, cost) in enumerate(problem.actions))
    return export("plans", attributes, count, f'achieves="{condition(problem.goal)}" using="steps"',
                  f'<graph id="steps">{steps}</graph>')


def instructions(*command):
    counted = run("valgrind", "--tool=callgrind", "--callgrind-out-file=counts", *command)
    return int(re.findall(r"Collected : (\d+)", counted.stderr)[0])


def per_goal(story, count):
    if counts_instructions:
        return (instructions(time_plans, story, 4, 0) - instructions(time_plans, story, 2, 0)) / (2 * count)
    time, _, _, goals = map(int, run(time_plans, story, 11, 0).stdout.split())
    return time / goals


def per_search(numbers):
    if counts_instructions:
        return (instructions(by_hand, numbers, 100) - instructions(by_hand, numbers, 0)) / 100
    return int(run(by_hand, numbers, 10000).stdout.split()[0]) / 10000


def check_cost(problem, cost):
    as_story(problem, 1)
    events = map(json.loads, run(troupe, "play", "plans.troupe", "--ticks=1", "--trace").stdout.splitlines())
    if next(event["values"]["cost"] for event in events if event["event"] == "plan") != cost:
        sys.exit("The two plans do not cost the same.")


def longest_frame(story):
    """The least of three, since a hiccup of the machine is not the same twice."""
    return min(int(run(time_plans, story, 3, BUDGET).stdout.split()[1]) for _ in range(3))


def first_search(problem):
    """In a new process, so nothing is known of the actions and no memory has been touched."""
    def first_tick(story):
        return statistics.median(int(run(time_plans, story, 1, 0).stdout.split()[1]) for _ in range(ROUNDS))
    return first_tick(as_story(problem, 1)) - first_tick(as_story(problem, 1, False))


def race(name, shape):
    problem, cost = with_six_steps(shape)
    check_cost(problem, cost)
    count = 50 if counts_instructions else 1000
    plans, plain = as_story(problem, count), as_story(problem, count, False)
    rounds = [(per_goal(plans, count), per_goal(plain, count), per_search(in_numbers(problem)))
              for _ in range(1 if counts_instructions else ROUNDS)]
    whole, card, peer = map(min, zip(*rounds))
    ratio = (whole - card) / peer
    frame = longest_frame(as_story(problem, 1000))
    print(f"{name:<22}{whole - card:>10,.0f}{peer:>10,.0f}{ratio:>7.2f}{whole / peer:>15.2f}{frame / 1e6:>11.2f}"
          f"{first_search(problem) / 1e3:>11.0f}")
    return ratio <= MOST_TIMES and frame <= MOST_FRAME


def despair():
    steps = "".join(f'<action id="by{i}"><add name="self.{name}" by="{by}"/></action>'
                    for i, (name, by) in enumerate([("m", 2), ("n", 0.3), ("n", -0.6)]))
    frame = longest_frame(export("hopeless", '<attribute id="m"/><attribute id="n"/>', 1,
                                 'achieves="self.m == 1 and self.n == 1" using="steps"',
                                 f'<graph id="steps">{steps}</graph>'))
    print(f"{'A hopeless search':<64}{frame / 1e6:>11.2f}")
    return frame <= MOST_FRAME


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print(f"{'Instructions' if counts_instructions else 'Nanoseconds':<22}{'Troupe':>10}{'C':>10}{'Times':>7}"
          f"{'With the card':>15}{'Frame, ms':>11}{'First, µs':>11}")
    results = [race(name, shape) for name, shape in SHAPES.items()] + [despair()]
sys.exit(0 if all(results) else "A target is missed.")
