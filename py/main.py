"""The page's entry point."""

import gc
import traceback

import js

try:
    gc.disable()  # importing makes many objects and no garbage
    from astarlab.web import rest

    rest.import_when_needed()
    from astarlab.web import events
    from astarlab.web.shell import Shell

    gc.freeze()  # so that no collection looks at them again
    gc.enable()
    shell = Shell()
    events.connect(shell)
    shell.open_address()
    shell.update()
except Exception:
    js.astarlab.failed(traceback.format_exc())
    raise
