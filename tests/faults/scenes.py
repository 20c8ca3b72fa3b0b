"""Studies that are about to run a command which will change their output."""

from tests.etl.small_site import small_site
from tests.etl.test_table_source import CLEAN, table_site
from tests.federation.releases import QUICK, study, trained

RUN = ("run", "--site", "B")
FEDERATE = ("federate", "--models", "lr", *QUICK)


def export(to):
    return ("export", "--site", "B", "--to", to)


def passing_again(root):
    table_site(root).published().write("stays", CLEAN[:-2])
    return RUN


def failing_after_a_pass(root):
    table_site(root).published().edit("stays", lambda row: {"salt": 3})
    return RUN


def passing_after_a_failure(root):
    failing_after_a_pass(root)
    table_site(root, [row | {"salt": 3} for row in CLEAN]).published().write("stays", CLEAN[:-2])
    return RUN


def with_a_new_result(root):
    site = small_site(root).published()
    site.write("results", [*site.read("results"), site.read("results")[0] | {"value": "99"}])
    return RUN


def with_a_new_seed(root):
    trained(study(root, {"A": 200, "B": 200}), *FEDERATE[1:])
    return (*FEDERATE, "--seed", 1)
