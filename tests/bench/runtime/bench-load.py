"""bench-load.py TROUPE TIME_LOAD loads exports of 10,000 and 100,000 nodes, of several shapes.

It fails if time or peak memory grows faster than the file, or the peak passes 8 times the file.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

SIZES = (10_000, 100_000)
ROUNDS = 9
MOST_TIMES_THE_FILE = 8
# Room for what is not growth: caches that the smaller story fits in, and tables that double.
TIME_SLACK, MEMORY_SLACK = 1.3, 1.1

CAST = (
    '<variable id="heat"/><kind id="folk" tree="day">'
    + "".join(f'<attribute id="a{i}" value="0.5"/>' for i in range(8))
    + '</kind><character id="al" kind="folk"/><character id="bo" kind="folk"/>'
)


def tree(count: int, width: int, link: Callable[[], str], leaf: Callable[[], str]) -> Iterator[str]:
    yield '<tree id="day" root="n0">'
    for i in range(count):
        children = range(i * width + 1, min(count, (i + 1) * width + 1))
        if children:
            links = "".join(f'<link ref="n{child}" {link()}/>' for child in children)
            yield f'<decision id="n{i}">{links}</decision>'
        else:
            yield f'<action id="n{i}">{leaf()}</action>'
    yield "</tree>"


def attribute() -> str:
    return f"self.a{random.randrange(8)}"


def weight() -> str:
    return f'weight="{attribute()} * 0.{random.randint(1, 9)} + 0.1"'


def guarded() -> str:
    when = f'when="{attribute()} > 0.2 and heat &lt; 3" ' if random.random() < 0.5 else ""
    return f'{when}weight="{attribute()} * {attribute()} + heat"'


def change() -> str:
    return f'<add name="{attribute()}" by="0.01"/>'


def talk(count: int) -> Iterator[str]:
    yield (
        '<tree id="day" root="top"><decision id="top"><link ref="n0"/></decision></tree>'
        '<graph id="talk"><action id="n0" type="start-interaction" target="other">'
        '<each name="other" kind="folk"/><link ref="n1"/></action>'
    )
    for i in range(1, count - 2):
        far = random.randrange(1, count - 1)
        yield (
            f'<action id="n{i}"><say id="l{i}">Well, {{other}}, that makes {{heat + {i}}} of them.</say>'
            f'<link ref="n{i + 1}"/><link ref="n{far}" when="{attribute()} > 0.7"/></action>'
        )
    yield f'<action id="n{count - 2}" type="end-interaction"/></graph>'


def infos(count: int) -> Iterator[str]:
    yield (
        '<tree id="day" root="top"><decision id="top"><link ref="ask"/><link ref="tell"/></decision>'
        '<action id="ask" uses="question"/><action id="tell" uses="notion"/></tree>'
    )
    for i in range(count // 3 - 1):
        yield (
            f'<info id="q{i}" role="question"><each name="who" kind="folk"/>'
            "<say>Where was {who}?</say></info>"
            f'<info id="a{i}" role="answer" key="q{i}"><each name="who" kind="folk"/>'
            "<say>{who} was at home.</say></info>"
            f'<info id="n{i}" role="notion" after="a{i}" spreads="true"><say>I doubt it.</say></info>'
        )
    owned = "".join(f'<has info="{role}{i}"/>' for i in range(count // 3 - 1) for role in "qan")
    yield f'<character id="sage" kind="folk">{owned}</character>'


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "Tree, 4 wide": lambda count: tree(count, 4, weight, change),
    "Tree, 30 wide": lambda count: tree(count, 30, weight, change),
    "Tree of one decision": lambda count: tree(count, count, weight, str),
    "Tree, 2 wide, with conditions": lambda count: tree(count, 2, guarded, change),
    "Tree, 2 wide, bare": lambda count: tree(count, 2, str, str),
    "Talk": talk,
    "Infos": infos,
}


def export(troupe: str, records: Iterator[str], path: Path) -> Path:
    story = path.with_suffix(".troupe")
    story.write_text(f'<story format="1">{CAST}{"".join(records)}</story>')
    subprocess.run([troupe, "export", story, "-o", path], check=True, stderr=subprocess.DEVNULL)
    return path


def measure(time_load: str, path: Path) -> list[int]:
    """Nanoseconds, bytes at the peak and bytes held."""
    return [int(word) for word in subprocess.check_output([time_load, path]).split()]


def report(title: str, time_load: str, small: Path, large: Path) -> bool:
    rounds = [(measure(time_load, small), measure(time_load, large)) for _ in range(ROUNDS)]
    sizes = [small.stat().st_size, large.stat().st_size]
    peaks = [max(pair[i][1] for pair in rounds) / sizes[i] for i in (0, 1)]
    slower = statistics.median(b[0] / a[0] for a, b in rounds) * sizes[0] / sizes[1]
    holds = (
        slower <= TIME_SLACK
        and peaks[1] / peaks[0] <= MEMORY_SLACK
        and max(peaks) < MOST_TIMES_THE_FILE
    )
    print(f"{title}: {slower:.2f} times the time for each byte{'' if holds else '. MISSED'}")
    for i, count in enumerate(SIZES):
        milliseconds = statistics.median(pair[i][0] for pair in rounds) / 1e6
        print(
            f"  {count:>7,} nodes {sizes[i] / 1e6:5.1f} MB {milliseconds:6.0f} ms,"
            f" peak {peaks[i]:.1f} and kept {rounds[0][i][2] / sizes[i]:.1f} times the file",
            flush=True,
        )
    return holds


def main(troupe: str, time_load: str) -> int:
    random.seed(1)
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        for title, shape in SHAPES.items():
            paths = [export(troupe, shape(n), Path(folder, f"{n}.json")) for n in SIZES]
            missed += not report(title, time_load, *paths)
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
