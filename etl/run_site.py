"""One site's job on Apache Spark: spark-submit etl/run_site.py --site B"""

import sys
from pathlib import Path

if __name__ == "__main__":
    # spark-submit puts etl/ first on the path, where its modules would hide the standard library's.
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from etl.commands import submit

    sys.exit(submit())
