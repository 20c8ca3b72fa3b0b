"""One site's job on Apache Spark: spark-submit etl/run_site.py --site B

`omopfed init` and `omopfed demo` copy this file into the study folder.
"""

import sys

if __name__ == "__main__":
    # Python looks in this file's folder first, where other files could hide the modules it needs.
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    try:
        from etl.commands import submit
    except ModuleNotFoundError as error:
        sys.exit(
            f"omopfed is not installed for {sys.executable}, which Spark chose ({error}).\n"
            "Activate omopfed's environment, or name its Python in PYSPARK_PYTHON."
        )
    sys.exit(submit())
