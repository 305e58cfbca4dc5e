"""Ways to make a panel smaller. Each changes it in place and says how much it did."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tf_translate.dialect.support.diagnostics import abridged, plural
from tf_translate.dialect.support.names import common_scope
from tf_translate.translate.drawing.picture import Arrow, Box, Panel, shortened

_READS = ("Identity", "ReadVariableOp")
# The later an op is here, the less it says of what a scope does.
_PLAIN_OPS = (
    *("Add", "AddV2", "Sub", "Mul", "AssignSubVariableOp", "Assign", "Reshape", "StridedSlice"),
    *("Pack", "Shape", "Cast", *_READS, "Const", "NoOp"),
)
_PLAINNESS = {op: rank for rank, op in enumerate(_PLAIN_OPS, 1)}
_LONGEST_RUN = 12
_SMALLEST_STACK = 8
_MOST_LINES = 4
_HUB_DEGREE = 16


def _first_few(lines: list[str]) -> list[str]:
    return abridged(lines, _MOST_LINES - 1)


def keep_neighbourhood(panel: Panel, centre: Iterable[Box], radius: int) -> None:
    """Keep what is at most `radius` edges from the centre, in either direction."""
    neighbours: defaultdict[Box, list[Box]] = defaultdict(list)
    for tail, head, *_ in panel.arrows:
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    reached = set(centre)
    rim = set(reached)
    while rim and radius:
        rim = {other for box in rim for other in neighbours[box]} - reached
        reached |= rim
        radius -= 1
    keep_marking_cuts(panel, [box for box in panel.boxes if box in reached])


def keep_marking_cuts(panel: Panel, boxes: list[Box]) -> None:
    """Keep these boxes, each saying how many of its edges lead out of the picture."""
    kept = set(boxes)
    cut: Counter[Box] = Counter()
    for arrow in panel.arrows:
        if (arrow.tail in kept) != (arrow.head in kept):
            cut[arrow.tail if arrow.tail in kept else arrow.head] += arrow.times
    for box, count in cut.items():
        box.remarks.append(f"+ {plural(count, 'edge')} not drawn")
    panel.keep(boxes)


def fold_weights(panel: Panel) -> int:
    """Write constants, variables and their reads inside their consumers.

    One with a control edge stays, because the edge tells when it runs.
    """
    incoming: defaultdict[Box, list[Arrow]] = defaultdict(list)
    feeding: set[Box] = set()
    awaited: set[Box] = set()
    for arrow in panel.arrows:
        incoming[arrow.head].append(arrow)
        (awaited if arrow.tensor is None else feeding).add(arrow.tail)
    weights: dict[Box, Box] = {}
    for box in panel.boxes:
        arrows = incoming[box]
        if box not in feeding or box in awaited or box.is_focus:
            continue
        if box.role in ("constant", "variable") and not arrows:
            weights[box] = box
        elif box.op in _READS and len(arrows) == 1 and arrows[0].tail in weights:
            weights[box] = weights[arrows[0].tail]
    panel.keep([box for box in panel.boxes if box not in weights])
    for box in panel.boxes:
        held = [weights[arrow.tail] for arrow in incoming[box] if arrow.tail in weights]
        names = (shortened(weight.name.rpartition("/")[2] or weight.op, 24) for weight in held)
        box.details += _first_few([f"{n}: {w.value}" for n, w in zip(names, held, strict=True)])
    return len(weights)


def groups_at(scopes: dict[Box, tuple[str, ...]], depth: int) -> list[list[Box]]:
    """The boxes that would be drawn as one if scopes `depth` deep were collapsed."""
    groups: dict[object, list[Box]] = {}
    for box, scope in scopes.items():
        stays = len(scope) < depth or box.is_focus
        groups.setdefault(box if stays else scope[:depth], []).append(box)
    return list(groups.values())


def collapse_scopes(panel: Panel, depth: int) -> int:
    """Draw each scope `depth` deep as one box."""
    scopes = panel.scopes()
    merged: dict[Box, Box] = {}
    groups = groups_at(scopes, depth)
    for members in groups:
        box = members[0]
        if len(members) > 1:
            box = _scope_box("/".join(scopes[box][:depth]), members)
        merged |= dict.fromkeys(members, box)
    panel.boxes = list(dict.fromkeys(merged.values()))
    panel.arrows = [
        arrow._replace(tail=tail, head=head, branch=arrow.branch if tail is arrow.tail else "")
        for arrow in panel.arrows
        if (tail := merged[arrow.tail]) is not (head := merged[arrow.head])
    ]
    bundle_arrows(panel)
    panel.collapsed_depth = depth
    return sum(len(members) > 1 for members in groups)


def bundle_arrows(panel: Panel) -> None:
    """Draw the arrows of one kind between the same two boxes as one."""
    bundles: dict[object, Arrow] = {}
    for arrow in panel.arrows:
        key = arrow.tail, arrow.head, arrow.tensor is None, arrow.branch, arrow.is_back
        earlier = bundles.get(key, arrow._replace(times=0))
        tensor = arrow.tensor if arrow.tensor == earlier.tensor else ""
        bundles[key] = earlier._replace(tensor=tensor, times=earlier.times + arrow.times)
    panel.arrows = list(bundles.values())


def _scope_box(name: str, members: list[Box]) -> Box:
    ops = Counter(box.op for box in members)
    telling = sorted(ops, key=lambda op: (_PLAINNESS.get(op, 0), -ops[op]))
    summary = ", ".join(telling[:2]) + (", …" if len(telling) > 2 else "")
    calls = list(dict.fromkeys(call for box in members for call in box.calls))
    box = Box(name, summary, "scope", details=[plural(len(members), "node")], calls=calls)
    if any(member.remarks for member in members):
        box.remarks.append("+ edges not drawn")
    return box


def detach_hubs(panel: Panel) -> int:
    """Replace the arrows of boxes that touch everything, such as an optimizer, with text."""
    sides: defaultdict[tuple[Box, bool], set[Box]] = defaultdict(set)
    for arrow in panel.arrows:
        sides[arrow.tail, True].add(arrow.head)
        sides[arrow.head, False].add(arrow.tail)
    busy = {side for side, others in sides.items() if len(others) > _HUB_DEGREE}
    busy = {(box, is_tail) for box, is_tail in busy if not box.is_focus}
    lines: defaultdict[Box, dict[str, None]] = defaultdict(dict)
    totals: Counter[tuple[Box, str]] = Counter()
    kept = []
    for arrow in panel.arrows:
        kind = "control " if arrow.tensor is None else ""
        if (arrow.tail, True) in busy:
            lines[arrow.head][f"{kind}from {arrow.tail.name or arrow.tail.op}"] = None
            totals[arrow.tail, "out"] += arrow.times
        elif (arrow.head, False) in busy:
            lines[arrow.tail][f"{kind}to {arrow.head.name or arrow.head.op}"] = None
            totals[arrow.head, "in"] += arrow.times
        else:
            kept.append(arrow)
    panel.arrows = kept
    for box, texts in lines.items():
        box.remarks += _first_few(list(texts))
    for (box, way), count in totals.items():
        box.remarks.append(f"{plural(count, 'edge')} {way}, written at the other end")
    return len({box for box, _ in totals})


def stack_lookalikes(panel: Panel) -> int:
    """Of many boxes that have no arrows and differ only in name, draw one."""
    joined = {box for arrow in panel.arrows for box in arrow[:2]}
    stacks: defaultdict[tuple[str, ...], list[Box]] = defaultdict(list)
    for box in panel.boxes:
        if not (box in joined or box.is_focus or box.calls):
            stacks[box.op, *(step.op for step in box.steps), *box.remarks].append(box)
    hidden: set[Box] = set()
    for first, *others in stacks.values():
        if len(others) >= _SMALLEST_STACK:
            first.remarks.append(f"and {len(others)} more like it")
            hidden.update(others)
    panel.boxes = [box for box in panel.boxes if box not in hidden]
    return len(hidden)


def join_runs(panel: Panel) -> int:
    """List the boxes of each straight run, with no fork or join, in one box."""
    leaving = Counter(arrow.tail for arrow in panel.arrows)
    entering = Counter(arrow.head for arrow in panel.arrows)
    following = {
        tail: head
        for tail, head, tensor, *_ in panel.arrows
        if tensor is not None
        and leaving[tail] == entering[head] == 1
        and all(
            box.role in ("op", "scope") and not (box.is_focus or box.calls) for box in (tail, head)
        )
    }
    runs: dict[Box, Box] = {}
    followers = set(following.values())
    for start in panel.boxes:
        chain = [] if start in followers else [start]
        while chain and chain[-1] in following:
            chain.append(following[chain[-1]])
        for at in range(0, len(chain) - 1, _LONGEST_RUN):
            steps = chain[at : at + _LONGEST_RUN]
            remarks = list(dict.fromkeys(remark for step in steps for remark in step.remarks))
            name = f"{common_scope(step.name for step in steps)}run"
            run = Box(name, "", steps=steps, remarks=_first_few(remarks))
            runs |= dict.fromkeys(steps, run)
    panel.boxes = list(dict.fromkeys(runs.get(box, box) for box in panel.boxes))
    panel.arrows = [
        arrow._replace(tail=runs.get(arrow.tail, arrow.tail), head=runs.get(arrow.head, arrow.head))
        for arrow in panel.arrows
        if arrow.tail not in runs or arrow.tail is runs[arrow.tail].steps[-1]
    ]
    return len(set(runs.values()))
