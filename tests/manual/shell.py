"""The lines of the manual's `sh` blocks, and why some cannot run in a test's study."""

import re
import shlex

INSTALL = "It needs a package index. .ci/install does the same."
NOT_RUN = {
    r"python3\S* -m venv |\. \S+/activate$|pip install |mkdir study ": INSTALL,
    r"make (test|federate)$": "CI runs the first, and test_demo.py the second's one command.",
    r"omopfed demo$": "It takes a minute. test_demo.py and .ci/install run it.",
    r"spark-submit etl/": "It takes a minute. test_demo.py and .ci/install run it.",
    r"spark-submit --master |export PYSPARK_PYTHON=": "It needs a cluster.",
    r"omopfed demo .*--data ": "It needs a download. test_presets.py runs it.",
    r"omopfed vocabulary ": "It needs a download. test_vocabulary.py runs it.",
    r"omopfed export .*postgresql://|cd \S+ && psql ": "It needs a server. See test_export.py.",
    r"omopfed explain .*--id ": "Ids differ from site to site. test_explain.py runs it.",
    r"(OMOPFED_DATA=\S+ )?python -m benchmarks\.": "It is a benchmark.",
    r"(OMOPFED_DATA=\S+ )?(\.venv/bin/)?pytest ": "It is one of these tests.",
}
PROGRAMS = ("omopfed", "find")  # What the tests know how to run.


def lines_of(block):
    """Each command as its words, without comments."""
    lines = (shlex.split(line, comments=True) for line in block.replace("\\\n", " ").splitlines())
    return [words for words in lines if words]


def runs_here(words):
    return not any(re.match(pattern, " ".join(words)) for pattern in NOT_RUN)


def redirected(words):
    """A command's own words, and the file that its output goes to, if any."""
    return (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
