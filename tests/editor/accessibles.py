"""Searches the tree of accessibles. Asking a window's thousand widgets one by one takes a second, so
GTK is asked for all of them at once, and only the branches that matter are then walked."""

import ast
import re
from collections import defaultdict, namedtuple
from functools import cache, lru_cache

from gi.repository import Atspi, Gio, GLib

Item = namedtuple("Item", "path parent index child_count interfaces name states")
TEXT = r"""(?:'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")"""
NODE = r"\('[^']*', '([^']*)'\)"
PRINTED_ITEM = re.compile(
    rf"\({NODE}, {NODE}, {NODE}, (-?\d+), (-?\d+), \[([^]]*)], ({TEXT}), \d+, {TEXT}, \[(\d+)"
)


def _call(bus, name, path, interface, method):
    reply = bus.call_sync(name, path, interface, method, None, None, 0, GLib.MAXINT32)
    return reply.get_child_value(0)


@cache
def _bus():
    session = Gio.bus_get_sync(Gio.BusType.SESSION)
    address = _call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address.get_string(), flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    )


@lru_cache(1)
def _read(text, count):
    """The items by path, and the visible ones by parent. Variant.unpack, or reading all the text as
    Python, would take most of a test's time."""
    items, children = {}, defaultdict(list)
    rows = PRINTED_ITEM.findall(text)
    assert len(rows) == count, f"Only {len(rows)} of {count} items could be read in {text}"
    for path, _, parent, index, child_count, interfaces, name, states in rows:
        name = ast.literal_eval(name) if "\\" in name else name[1:-1]
        item = Item(path, parent, int(index), int(child_count), interfaces, name, int(states))
        items[path] = item
        if item.states >> Atspi.StateType.VISIBLE & 1:
            children[item.parent].append(item)
    for siblings in children.values():
        siblings.sort(key=lambda item: item.index)
    return items, children


def is_field(item):
    return "org.a11y.atspi.EditableText" in item.interfaces


def has_keys(item):
    return item.states >> Atspi.StateType.FOCUSED & 1


def candidates(root, is_wanted):
    """In order, the nodes from `root` down whose Item is wanted, and any that GTK has not listed
    yet. The caller asks each whether it is the one."""
    if root.app is None:  # It has gone.
        return
    listing = ("/org/a11y/atspi/cache", "org.a11y.atspi.Cache", "GetItems")
    reply = _call(_bus(), root.app.bus_name, *listing)
    items, children = _read(reply.print_(False), reply.n_children())

    def is_whole(item):
        indices = [child.index for child in children[item.path]]
        # GTK gives the only child of a stack's page a wrong index.
        return indices == [*range(item.child_count)] or len(indices) == item.child_count == 1

    @cache
    def matters(item):
        return is_wanted(item) or not is_whole(item) or any(map(matters, children[item.path]))

    def visit(node):
        if node is None:
            return
        item = items.get(node.path)
        if not item or is_wanted(item):
            yield node
        if item and is_whole(item):
            indices = [i for i, child in enumerate(children[item.path]) if matters(child)]
        else:
            indices = range(node.get_child_count())
        for index in indices:
            yield from visit(node.get_child_at_index(index))

    yield from visit(root)
