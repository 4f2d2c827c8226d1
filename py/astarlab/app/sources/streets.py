"""The menus of a street map: who travels, and whether the route is the shortest or the fastest."""

from dataclasses import replace

from astarlab.app.editors.editor import Commands
from astarlab.app.elements import View
from astarlab.app.sources.opening import Opener
from astarlab.app.state.answer import same_question
from astarlab.app.state.app_state import AppState
from astarlab.protocol.messages import Opened, SetTraveller
from astarlab.scenes.scene import Scene
from astarlab.worlds.graph.edges import SECONDS
from astarlab.worlds.graph.routes import has_streets


def view(state: AppState) -> View:
    chosen = _chosen(state)
    is_shown = has_streets(state.scene.world) and not state.tools.has_selection
    return {
        "street-options": {"hidden": not is_shown},
        "profile": {"hidden": not chosen.profile, "value": chosen.profile},
        "fastest": {"value": "yes" if chosen.fastest else ""},
    }


def commands(state: AppState, opener: Opener) -> Commands:
    def ask(request: SetTraveller) -> None:
        old, work = state.scene, state.work
        request = replace(request, moved_ends=work.source.moved_ends)

        def on_scene(new: Scene, reply: Opened) -> None:
            if state.work is not work:
                return
            if not same_question(state.scene, old):  # the user went on working
                ask(request)
                return
            state.tools.deselect()
            scene = replace(state.scene, world=new.world, start=new.start, goal=new.goal)
            used = {"profile": request.profile or None, "fastest": request.fastest}
            options = {**work.source.options, **used}  # for reading its files again
            source = work.source._replace(options=options, moved_ends=reply.moved_ends)
            state.edit(replace(scene, notes=new.notes or old.notes), source)

        opener.ask(request, on_scene, about=old.bare())

    return {
        "profile": lambda name: ask(replace(_chosen(state), profile=name)),
        "fastest": lambda wanted: ask(replace(_chosen(state), fastest=bool(wanted))),
    }


def _chosen(state: AppState) -> SetTraveller:
    """What the user last chose, even if the map for it is still on its way."""
    if (job := state.jobs.pending(SetTraveller)) and isinstance(job.request, SetTraveller):
        return job.request
    world = state.scene.world
    return SetTraveller(world.streets.profile if has_streets(world) else "", world.unit == SECONDS)
