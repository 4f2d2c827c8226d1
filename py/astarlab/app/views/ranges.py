"""The slider and the field for the range of Distances to all."""

import math

from astarlab.app.elements import View
from astarlab.app.state.app_state import AppState
from astarlab.app.views.status import cost_in_words
from astarlab.core.wording import plural


def view(state: AppState) -> View:
    step = state.step
    if not step or not (reach := step.answer.reach):
        return {"range-field": {"hidden": True}}
    furthest, chosen = reach.cost(step.replay.steps), state.playback.within
    within = reach.cost(step.number) if chosen is None else chosen
    within = min(within, furthest) if step.answer.is_cut else within
    notch = _notch(furthest, reach.typical_step)
    end = math.ceil(furthest * (1 - step.world.noise) / notch) * notch
    words = f"{cost_in_words(step.answer, within)}: {plural(reach.nodes(step.number), 'node')}"
    value = end if step.is_last and chosen is None else within
    slider = {"max": f"{end:.12g}", "step": f"{notch:g}", "value": f"{value:.12g}"}
    return {
        "range-field": {"hidden": False},
        "range": {**slider, "aria-valuetext": words},
        "range-typed": {"value": f"{within:.6g}"},
        "range-text": {"text": words},
    }


def _notch(furthest: float, typical_step: float) -> float:
    """How far one press of an arrow key moves the slider. It is 1 wherever that is a fair size.

    >>> _notch(0.5, 0.1), _notch(6, 1), _notch(537, 80), _notch(45_000, 300), _notch(1030, 1)
    (0.01, 0.1, 1.0, 100.0, 1.0)
    """
    digits = math.floor(math.log10(max(furthest, 1e-300)))
    finest = math.floor(math.log10(typical_step * 1.001)) if typical_step else digits
    return float(f"1e{max(min(digits - 1 if digits < 2 else digits - 2, finest), digits - 6)}")
