"""The page's entry point."""

import js

try:
    # The worker gets its modules first, so that it loads them while the page loads its own.
    from astarlab.web.worker_link import WorkerLink

    worker = WorkerLink()

    from astarlab.web.shell import Shell

    Shell(worker).start()
except Exception:
    js.astarlab.failed()
    raise
