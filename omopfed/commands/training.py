"""Training on the sites' releases, and using the result."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from contracts.study import Study
from federation.plan import EXTRAS, MAX_EPOCHS, MAX_ROUNDS, MODELS, PRIVATE_SCHEDULE, Plan
from omopfed.commands.shared import Commands, number_between, whole_number

_USUAL = {name: field.default for name, field in Plan.model_fields.items()}
_SCHEDULE = {
    name: f"default {_USUAL[name]}, or {private} under a privacy budget"
    for name, private in PRIVATE_SCHEDULE.items()
}


def add_to(commands: Commands) -> None:
    add = commands.add(federate).add_argument
    add("--engine", choices=["local", "nvflare"], help="default: local, all sites in this process")
    models = "logistic regression, random forest, neural network; default all of them"
    add("--models", type=partial(_some_of, MODELS), metavar=",".join(MODELS), help=models)
    for name, least, most, about in (
        ("--rounds", 1, MAX_ROUNDS, f"of FedAvg; {_SCHEDULE['rounds']}"),
        ("--local-epochs", 1, MAX_EPOCHS, f"in each round; {_SCHEDULE['local_epochs']}"),
        ("--seed", 0, 2**32 - 1, "of the split and the models; default: the contract's"),
        ("--shadows", 2, 1_000, "shadow models for each attack, in pairs; default 4"),
    ):
        add(name, type=partial(whole_number, least=least, most=most), metavar="N", help=about)
    proximal = "use FedProx, which draws a site's weights back to the round's first; such as 0.1"
    add("--proximal", type=partial(number_between, 0, 10), metavar="MU", help=proximal)
    optimiser = "applied to each round's mean change; default: average"
    add("--server-optimiser", choices=["average", "momentum", "adam"], help=optimiser)
    extras = "what the local engine adds; default all of them, or `none`"
    add("--extras", type=_extras, metavar=",".join(EXTRAS), help=extras)
    for name, value, about in (
        ("--leave-out", "SITE", "train without these sites"),
        ("--accept-waivers", "SITE", "accept these sites' waivers"),
        ("--accept-difference", "SITE:FEATURE", "accept what the audit takes for an error"),
    ):
        add(name, nargs="+", action="extend", metavar=value, help=about)
    add = commands.add(predict, site=True).add_argument
    add("--model", choices=MODELS, help="default: the first of these that was trained")


def federate(options: Namespace) -> int:
    """audit the sites' releases, train on them, and report"""
    from federation import command

    def given(names: Sequence[str]) -> dict[str, Any]:
        return {n: value for n in names if (value := getattr(options, n, None)) is not None}

    own = given([field.name for field in fields(command.Options)])
    return command.federate(Study(), command.Options(plan=given(list(Plan.model_fields)), **own))


def predict(options: Namespace) -> int:
    """give a site's stays the shared model's risks, calibrated to the site"""
    from federation.predict import predict

    return predict(Study(), options.site, options.model)


def _some_of(choices: Sequence[str], text: str) -> list[str]:
    chosen = {name.strip() for name in text.lower().split(",")}
    if not chosen <= set(choices):
        raise ArgumentTypeError(f"choose from {', '.join(choices)}")
    return [name for name in choices if name in chosen]


def _extras(text: str) -> list[str]:
    return [] if text == "none" else _some_of(EXTRAS, text)
