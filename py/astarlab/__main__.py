"""`python -m astarlab`."""

from astarlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
