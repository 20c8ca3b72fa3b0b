"""`python -m omopfed` is `omopfed`."""

import sys

from omopfed.cli import main

sys.exit(main())
