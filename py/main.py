"""The page's entry point."""

import js

try:
    from astarlab.web.shell import Shell

    Shell().start()
except Exception:
    js.astarlab.failed()
    raise
