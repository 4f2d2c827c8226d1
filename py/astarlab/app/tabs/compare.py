"""The Compare tab: a second search beside the first (its rival), and a table of all algorithms."""

from astarlab.app.elements import View, button, menu, table_row
from astarlab.app.state.answer import Answer, Step
from astarlab.app.state.app_state import AppState, Command
from astarlab.app.views.controls import algorithm_options, heuristic_options, own_search_option
from astarlab.core.result import Comparison
from astarlab.core.wording import brief
from astarlab.drawing.markup import Markup, join, tag
from astarlab.protocol.messages import Compare, CompareBounded
from astarlab.scenes.choices import chosen_settings
from astarlab.scenes.scene import Scene
from astarlab.solver.algorithms import ALGORITHMS
from astarlab.solver.fit import algorithm_of
from astarlab.solver.settings import Settings

CHART_NOTE = (
    "Nodes expanded. A hollow bar found no shortest path. In the table, b* is the effective"
    " branching factor, and peak is the largest frontier or, with a bound, the longest path."
)
BAR_LEFT, BAR_WIDTH, ROW_HEIGHT = 146, 168, 21


def job(answer: Answer) -> Compare | CompareBounded:
    return CompareBounded() if answer.report(Compare) else Compare()


def rows_so_far(answer: Answer) -> list[Comparison]:
    reports = filter(None, (answer.report(Compare), answer.report(CompareBounded)))
    return [row for report in reports for row in report.rows]


def view(state: AppState) -> View:
    answer = state.shown_answer
    step = answer.first_difference if answer else None
    view = _rival_menus(state) | _table(state.scene, answer)
    return view | {
        "parting": {"text": _first_difference(answer)},
        "go-parting": {"hidden": step is None, "data-arg": step or 0},
    }


def _rival_menus(state: AppState) -> View:
    scene, second = state.scene, state.scene.rival
    settings = second.settings if second else scene.settings
    has_heuristic = second and (algorithm_of(settings).informed or second.has_own_search)
    has_own_h = second and second.has_own_h and not scene.is_written
    heuristic = "python" if has_own_h else settings.heuristic or ""
    algorithm = "python" if second and second.has_own_search else algorithm_of(settings).name
    own_search = own_search_option(scene) if _can_use(state, "search") else []
    algorithms = [("", "Nothing", None), *algorithm_options(scene), *own_search]
    python = "python", "My Python", None if _can_use(state, "heuristic") else "run it first"
    heuristics = heuristic_options(scene, settings) + ([] if scene.is_written else [python])
    chosen = heuristic if has_heuristic else ""
    return {
        "rival-algorithm": menu(algorithms, algorithm if second else ""),
        "rival-heuristic": menu(heuristics, chosen, disabled=not has_heuristic),
        "swap": {"disabled": not second},
    }


def _table(scene: Scene, answer: Answer | None) -> View:
    rows = rows_so_far(answer) if answer else []
    waiting = "Running every algorithm…" if scene.goals else "A comparison needs a goal."
    waiting = "Running the deepening searches…" if rows else waiting
    is_whole = answer and answer.report(CompareBounded)
    why_none = answer and (answer.problem or answer.failure(Compare, CompareBounded))
    return {
        "compare-waiting": {"text": "" if is_whole else why_none or waiting},
        "compare-table": {"hidden": not rows},
        "compare-rows": {"html": join(map(_row, rows))},
        "compare-chart": {"html": _chart(rows) if rows else ""},
    }


def _first_difference(answer: Answer | None) -> str:
    if not (answer and answer.rival and answer.replay and answer.rival.replay):
        return ""
    if (step := answer.first_difference) is None:
        so_far = ", as far as the replay goes" if any(side.is_cut for side in answer.sides) else ""
        return f"The two expand the same nodes in the same order{so_far}."

    def does(side: Answer) -> str:
        if not side.replay or step > side.replay.steps:
            return "has finished"
        return f"expands {Step(side, step).name(side.replay.expands[step])}"

    return f"They part at step {step:,}: the first {does(answer)}, the second {does(answer.rival)}."


def _stacked(upper: str, lower: str) -> Markup:
    """Two numbers in one cell, so that the table fits in the panel."""
    return join([upper, tag("small", lower)])


def _row(row: Comparison) -> Markup:
    cost = brief(row.cost) if row.found else row.ending
    excess = "–" if not row.found or not row.excess else f"{row.excess:+.1%}".replace("-", "−")
    factor = "–" if row.branching_factor is None else f"{row.branching_factor:.2f}"
    more = "+" if row.limited and not row.cutoff else ""  # it would have gone on
    return table_row(
        button(row.title, "show-row", row.algorithm),
        _stacked(cost, excess),
        _stacked(f"{row.expanded:,}{more}", f"{row.generated:,}{more}"),
        _stacked(factor, f"{row.peak_frontier:,}"),
        brief(round(row.seconds * 1000, 1)),
    )


def _chart(rows: list[Comparison]) -> Markup:
    """A search with a bound may run off the scale, or it would make the other bars tiny."""
    counts = [row.expanded for row in rows if not (row.limited or ALGORITHMS[row.algorithm].bound)]
    most, parts = max([1, *counts]), []
    for at, row in enumerate(sorted(rows, key=lambda row: row.expanded)):
        y, width = at * ROW_HEIGHT, max(BAR_WIDTH * min(row.expanded / most, 1.08), 1.0)
        look = "longer" if row.limited or (row.found and (row.excess or 0) > 0) else ""
        count = f"{'» ' if row.expanded > most else ''}{row.expanded:,}"
        parts += [
            tag("text", row.title, x=BAR_LEFT - 8, y=y + 15, text_anchor="end"),
            tag("rect", x=BAR_LEFT, y=y + 4, width=width, height=13, rx=2, class_=look),
            tag("text", count, x=BAR_LEFT + width + 5, y=y + 15),
        ]
    box = f"0 0 {BAR_LEFT + BAR_WIDTH + 104} {len(rows) * ROW_HEIGHT}"
    chart = tag("svg", *parts, viewBox=box, role="img", aria_label="Nodes expanded, as above")
    return join([chart, tag("figcaption", CHART_NOTE)])


def show_row(state: AppState, algorithm: str) -> None:
    """Show the very search that this row of the table counts."""
    rival = chosen_settings(state.scene).changed(algorithm=algorithm)
    _show(state, rival, is_pinned=False, uses_code=state.scene.has_own_h)


def set_rival_algorithm(state: AppState, algorithm: str) -> None:
    scene, view, second = state.scene, state.work.view, state.scene.rival
    if not algorithm:
        _show(state, None, is_pinned=False, uses_code=False)
    elif algorithm == "python":
        _show(state, view.rival or scene.settings, view.rival_is_pinned, _can_use(state, "search"))
    elif not (second and view.rival) or second.has_own_search:
        show_row(state, algorithm)
    else:
        state.look(rival=view.rival.changed(algorithm=algorithm))


def set_rival_heuristic(state: AppState, name: str) -> None:
    view, second = state.work.view, state.scene.rival
    if second and view.rival and name == "python":
        _show(state, view.rival, view.rival_is_pinned, _can_use(state, "heuristic"))
    elif second and view.rival:
        rival = view.rival.changed(heuristic=name or None)
        _show(state, rival, view.rival_is_pinned, uses_code=second.has_own_search)


def _can_use(state: AppState, mode: str) -> bool:
    work, book = state.work, state.code_book
    return work.code.mode == mode and bool(book.shown(work)) and not book.waits(work)


def _show(state: AppState, rival: Settings | None, is_pinned: bool, uses_code: bool) -> None:
    state.change_code(is_used_by_rival=uses_code and not state.work.is_problem)
    state.look(rival=rival, rival_is_pinned=is_pinned)


COMMANDS: dict[str, Command] = {
    "show-row": show_row,
    "rival-algorithm": set_rival_algorithm,
    "rival-heuristic": set_rival_heuristic,
    "pin": lambda state, _: _show(state, state.scene.settings, True, state.scene.code.is_used),
    "swap": lambda state, _: state.swap(),
}
