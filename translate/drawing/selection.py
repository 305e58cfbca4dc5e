"""Choose what to draw, so that a large graph stays readable."""

from collections import Counter
from dataclasses import dataclass, replace

from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean, plural
from tf_translate.dialect.support.names import TensorName
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.drawing import reductions
from tf_translate.translate.drawing.picture import MAX_SCOPE_DEPTH, Panel

COMFORTABLE = 120
"""A graph with more boxes is large. Its weights are folded from half as many."""
MOST_BOXES = 400
_TOO_FEW = 12
_ARROWS_PER_BOX = 4
_NOTES = {
    "folded": "weights and their reads folded into consumers (-dot-fold-weights): {}",
    "collapsed": "scopes collapsed at depth {depths} (-dot-depth): {}",
    "hubs": "busy nodes whose edges are written as text: {}",
    "stacked": "lookalikes drawn once: {}",
    "runs": "straight runs drawn as lists: {}",
    "cut": "boxes left out (-dot-around): {}",
    "functions": "functions left out (-dot-function): {}",
}


@dataclass(frozen=True)
class DrawOptions:
    """What is None is chosen by the size of the graph."""

    depth: int | None = None
    fold_weights: bool | None = None
    around: str | None = None
    radius: int = 2
    function: str | None = None
    full: bool = False
    """Reduce nothing unless asked."""


def select(panels: list[Panel], options: DrawOptions) -> tuple[list[Panel], list[str]]:
    """The panels to draw, reduced, and notes on what was done to them."""
    notes = []
    if options.function is not None:
        panels = [_named_function(panels, options.function)]
    if options.around is not None:
        panels = _around(panels, options.around, options.radius)
        notes.append(f"only nodes within {plural(options.radius, 'edge')} of '{options.around}'")
    panels = [panel for panel in panels if panel.boxes]
    size = sum(max(len(panel.boxes), len(panel.arrows) // _ARROWS_PER_BOX) for panel in panels)
    is_large = not options.full and size > COMFORTABLE
    if options.fold_weights is None:
        options = replace(options, fold_weights=not options.full and size > COMFORTABLE // 2)
    is_chosen = options.function is not None or options.around is not None
    candidates = _called_first(panels) if is_large and not is_chosen else panels
    drawn: list[Panel] = []
    done: Counter[str] = Counter()
    room = MOST_BOXES
    for panel in candidates:
        reduced = _reduce(panel, options, is_large)
        if is_large and drawn and len(panel.boxes) > room:
            break
        drawn.append(panel)
        done += reduced
        room -= len(panel.boxes)
    done["functions"] = len(panels) - len(drawn)
    depths = " or ".join(map(str, sorted({panel.collapsed_depth or 0 for panel in drawn} - {0})))
    notes += [note.format(done[step], depths=depths) for step, note in _NOTES.items() if done[step]]
    if is_large and done.total():
        notes.append("this graph is large; -dot-full draws all of it")
    return drawn, notes


def _reduce(panel: Panel, options: DrawOptions, is_large: bool) -> Counter[str]:
    """Counts what each step did, by its key in `_NOTES`."""
    done: Counter[str] = Counter()
    if options.fold_weights:
        done["folded"] = reductions.fold_weights(panel)
    if depth := options.depth or (_best_depth(panel) if is_large else None):
        done["collapsed"] = reductions.collapse_scopes(panel, depth)
    elif is_large:
        reductions.bundle_arrows(panel)
    if is_large and len(panel.boxes) > COMFORTABLE // 2:
        done["hubs"] = reductions.detach_hubs(panel)
        done["runs"] = reductions.join_runs(panel)
        done["stacked"] = reductions.stack_lookalikes(panel)
    if is_large and not options.depth and len(panel.boxes) > MOST_BOXES:
        kept = [box for at, box in enumerate(panel.boxes) if at < MOST_BOXES or box.is_focus]
        done["cut"] = len(panel.boxes) - len(kept)
        reductions.keep_marking_cuts(panel, kept)
    return done


def _best_depth(panel: Panel) -> int | None:
    """The most detail that is comfortable, unless that shows next to nothing."""
    if len(panel.boxes) <= COMFORTABLE:
        return None
    scopes = panel.scopes()
    shown = len(reductions.groups_at(scopes, 1))
    for depth in range(1, MAX_SCOPE_DEPTH + 1):
        deeper = len(reductions.groups_at(scopes, depth + 1))
        if deeper > (MOST_BOXES if shown < _TOO_FEW else COMFORTABLE) and shown > 1:
            return depth
        shown = deeper
    return None


def _called_first(panels: list[Panel]) -> list[Panel]:
    """The entry functions and what they call, breadth first."""
    by_symbol = {panel.symbol: panel for panel in panels}
    entries = [panel.symbol for panel in panels if panel.is_entry] or list(by_symbol)

    def callees(symbol: str) -> list[str]:
        called = (callee for box in by_symbol[symbol].boxes for _, callee in box.calls)
        return [callee for callee in called if callee in by_symbol]

    return [by_symbol[symbol] for symbol in reach(entries, callees)]


def _named_function(panels: list[Panel], name: str) -> Panel:
    by_name = {panel.symbol: panel for panel in panels} | {panel.title: panel for panel in panels}
    found = by_name.get(name) or by_name.get(name.strip().removeprefix("@"))
    if found is None:
        raise TranslateError(f"there is no function '{name}'", hint=did_you_mean(name, by_name))
    return found


def _around(panels: list[Panel], wanted: str, radius: int) -> list[Panel]:
    """The neighbourhood of a node, or of a whole scope, in each function that has it."""
    names = {box.name for panel in panels for box in panel.boxes}
    name = wanted if wanted in names else TensorName.parse(wanted.strip()).node.removesuffix("/")
    found = []
    for panel in panels:
        centre = [box for box in panel.boxes if box.name == name]
        for box in centre:
            box.is_focus = True
        if name not in names:
            centre = [box for box in panel.boxes if box.name.startswith(f"{name}/")]
        if centre:
            reductions.keep_neighbourhood(panel, centre, radius)
            found.append(panel)
    if not found:
        raise TranslateError(f"there is no node or scope '{name}'", hint=did_you_mean(name, names))
    return found
