"""The trees that the benchmark's characters walk."""

import ast
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

EXAMPLES = Path(__file__).resolve().parents[3] / "data/examples"
ATTRIBUTES = 8
DEPTH = 4
FORMULAS = {
    "unease": ([], "(self.a0 + self.a1) / 2"),
    "urge": (["need", "ease"], "need * (1.1 - ease) + 0.05"),
}
SIGNS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Eq: "==", ast.NotEq: "!=",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip


@dataclass
class Node:
    """A decision, or with no links an action."""

    id: str
    links: list[tuple[str | None, str, "Node"]] = field(default_factory=list)  # When, weight, to.
    pick: str = "weighted"
    attribute: int = 0
    change: float = 0


Draw = Callable[[random.Random], tuple[str | None, str]]


@dataclass
class Shape:
    draw: Draw  # A link's condition and weight.
    widths: tuple[int, int] = (2, 6)
    picks: tuple[str, ...] = ("weighted",)
    has_friends: bool = False
    has_extras: bool = False  # A mood, a flag, a relation, a place and a deed.


def parse(expression: str) -> ast.expr:
    return ast.parse(re.sub(r"\b(if|is)\(", r"\1f(", expression), mode="eval").body


def filled(chance: random.Random, form: str) -> str:
    """A is one of the character's attributes, # an attribute's name, N a number and C a curve."""

    def curve() -> str:
        inner = sorted(chance.sample(range(1, 10), chance.randint(0, 3)))
        points = (f"{x / 10}, {chance.randrange(1, 10) / 10}" for x in [0, *inner, 10])
        return f"curve({filled(chance, 'A')}, {', '.join(points)})"

    makers = {
        "A": lambda: f"self.a{chance.randrange(ATTRIBUTES)}",
        "#": lambda: f"a{chance.randrange(ATTRIBUTES)}",
        "N": lambda: str(chance.randrange(1, 10) / 10),
        "C": curve,
    }
    return re.sub("[A#NC]", lambda found: makers[found[0]](), form)


def forms(weights: list[str], conditions: list[str]) -> Draw:
    """Half of the links have a condition."""

    def draw(chance: random.Random) -> tuple[str | None, str]:
        when = chance.choice(conditions) if conditions and chance.random() < 0.5 else None
        return when and filled(chance, when), filled(chance, chance.choice(weights))

    return draw


def recast(part: ast.expr, is_truth: bool) -> str:
    """An example's expression as a form: the same operators over this story's names. Every question
    to memory or the senses becomes did(), and every measurement distance()."""
    match part:
        case ast.Constant(value=number):
            return str(number)
        case ast.BoolOp(op=op, values=values) if not is_truth:  # Of soft ranges, as is the next.
            return f"{'min' if isinstance(op, ast.And) else 'max'}({', '.join(recast(v, False) for v in values)})"
        case ast.UnaryOp(op=ast.Not(), operand=operand) if not is_truth:
            return f"(1 - {recast(operand, False)})"
        case ast.BoolOp(op=op, values=values):
            return "(" + (" and " if isinstance(op, ast.And) else " or ").join(recast(v, True) for v in values) + ")"
        case ast.UnaryOp(op=op, operand=operand):
            return f"({'not ' if isinstance(op, ast.Not) else '-'}{recast(operand, is_truth)})"
        case ast.Compare(ops=[op], comparators=[ast.Constant(value=str())]):
            return f"(self.mood {'!=' if isinstance(op, ast.NotEq) else '=='} 'calm')"
        case ast.Compare(ops=[ast.Eq() | ast.NotEq() as op], comparators=[ast.Name()]):
            return f"(self.friend {'!=' if isinstance(op, ast.NotEq) else '=='} boss)"
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            second = recast(right, False)
            if isinstance(op, ast.Div) and not isinstance(right, ast.Constant):
                second = f"({second} + 1)"
            return f"({recast(left, False)} {SIGNS[type(op)]} {second})"
        case ast.Attribute(value=ast.Name(id="self")):
            return "self.brave" if is_truth else "A"
        case ast.Attribute():
            return "boss.brave" if is_truth else "boss.#"
        case ast.Subscript():
            return "self.likes[boss]"
        case ast.Name():
            return "alarm_on" if is_truth else "level"
        case ast.Call(func=ast.Name(id="iff"), args=[test, yes, no]):
            return f"if({recast(test, True)}, {recast(yes, is_truth)}, {recast(no, is_truth)})"
        case ast.Call(func=ast.Name(id="curve" | "abs" | "min" | "max" | "clamp" as name), args=arguments):
            return f"{name}({', '.join(recast(argument, False) for argument in arguments)})"
        case ast.Call(args=arguments):
            return "did(self, last)" if is_truth else "distance(self, boss)" if arguments else "unease()"
    raise ValueError(ast.unparse(part))


def from_examples() -> Draw:
    elements = [e for path in sorted(EXAMPLES.glob("*.troupe")) for e in ElementTree.parse(path).iter()]
    pairs = [(e.get("when"), e.get("weight")) for e in elements if e.tag in ("link", "action")]
    pairs = [pair for pair in pairs if any(pair)]

    def draw(chance: random.Random) -> tuple[str | None, str]:
        when, weight = chance.choice(pairs)
        return when and filled(chance, recast(parse(when), True)), filled(chance, recast(parse(weight or "1"), False))

    return draw


LINE = "A * N + N"
SUMS = [LINE, "A * A + N", "A + A + N", "(A + N) * (A + N)", "(A + N) / (A + N)"]
COMPARISONS = ["A > N", "A < A", "A > N / 2 and A < 0.5 + N / 2"]
SHAPES = {
    "straight lines": Shape(forms([LINE], []), widths=(4, 4)),
    "straight lines, 2 to 6 wide": Shape(forms([LINE], [])),
    "sums, products and quotients": Shape(forms(SUMS, COMPARISONS)),
    "curves and or": Shape(forms(["C", "C * C", "N * C", LINE], ["A > N or A < N", "A > N", "A < N or A > A or A > N"])),
    "other characters": Shape(
        forms(["boss.# * N + N", "self.friend.# + A + N", LINE], ["boss.# > A", "self.friend.# < N"]), has_friends=True
    ),
    "formulas": Shape(forms(["unease() + N", "urge(A, A)", "urge(unease(), N)"], ["unease() > N", "urge(A, N) < N"])),
    "first and best": Shape(forms(SUMS, COMPARISONS), picks=("first", "best", "weighted")),
    "drawn from the examples": Shape(from_examples(), has_friends=True, has_extras=True),
}


def grow(shape: Shape) -> list[Node]:
    """Every node of a tree, the root first. The last is called `last`."""
    chance = random.Random(1)
    nodes: list[Node] = []

    def branch(depth: int) -> Node:
        node = Node(f"n{len(nodes)}", pick=chance.choice(shape.picks))
        nodes.append(node)
        node.attribute, node.change = chance.randrange(ATTRIBUTES), chance.choice([-0.05, 0.05])
        for left in reversed(range(chance.randint(*shape.widths) if depth < DEPTH else 0)):
            when, weight = shape.draw(chance)
            if left == 0:  # The last link is always possible, so that the C needs no backing up.
                when, weight = None, filled(chance, LINE) if shape.has_extras else weight
            node.links.append((when, weight, branch(depth + 1)))
        return node

    branch(0)
    nodes[-1].id = "last"
    return nodes


def story(nodes: list[Node], characters: int, shape: Shape) -> str:
    xml = ['<story format="1"><variable id="level" value="0.5"/><variable id="alarm_on" type="bool" value="true"/>']
    for name, (parameters, body) in FORMULAS.items():
        listed = "".join(f'<arg name="{parameter}"/>' for parameter in parameters)
        xml += [f'<function id="{name}" returns="number" expr="{body}">{listed}</function>']
    xml += ['<kind id="agent" tree="mind">']
    xml += [f'<attribute id="a{i}" value="0.5" min="0" max="1"/>' for i in range(ATTRIBUTES)]
    if shape.has_friends:
        xml += ['<attribute id="friend" type="character" value="boss"/>']
    if shape.has_extras:
        xml += ['<attribute id="mood" type="text" value="calm"/><attribute id="brave" type="bool"/><relation id="likes"/>']
    xml += ['</kind><character id="boss" kind="agent" name="Boss"/>']
    if characters > 1:
        xml += [f'<character id="agents" kind="agent" name="Agent" count="{characters - 1}"/>']
    xml += ['<tree id="mind" root="n0">']
    for node in nodes:
        if not node.links:
            xml += [f'<action id="{node.id}"><add name="self.a{node.attribute}" by="{node.change}"/></action>']
            continue
        xml += [f'<decision id="{node.id}" pick="{node.pick}">']
        for when, weight, to in node.links:
            xml += [f'<link ref="{to.id}" weight={quoteattr(weight)} {"when=" + quoteattr(when) if when else ""}/>']
        xml += ["</decision>"]
    return "\n".join(xml + ["</tree></story>"])
