"""The page's entry point."""

import asyncio
import gc
import importlib
import json
from pathlib import Path

import js


async def main() -> None:
    try:
        # static/boot.js fetched the modules while Python was starting. PyScript's own [files]
        # would only begin once it has started.
        for address, source in json.loads(await js.astarlab.pageModules):
            Path(address).parent.mkdir(parents=True, exist_ok=True)
            Path(address).write_text(source, encoding="utf-8")
        importlib.invalidate_caches()

        gc.disable()  # modules make many objects and no garbage
        from astarlab.web.shell import Shell

        gc.enable()

        Shell().start()
    except Exception:
        js.astarlab.failed()
        raise


starting = asyncio.ensure_future(main())  # noqa: RUF006 - this name keeps it alive
