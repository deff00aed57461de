"""`python -m tf1compat` is the `tf1compat` command."""

import sys

from tf1compat.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
