"""Training on the sites' releases, and using the result."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from contracts.study import Study
from federation.plan import EXTRAS, MAX_EPOCHS, MAX_ROUNDS, MODELS, Plan
from omopfed.commands.shared import Commands, whole_number


def add_to(commands: Commands) -> None:
    add = commands.add(federate).add_argument
    add("--engine", choices=["local", "nvflare"], help="default: local, all sites in this process")
    add("--models", type=partial(_some_of, MODELS), metavar=",".join(MODELS))
    for name, least, most, about in (
        ("--rounds", 1, MAX_ROUNDS, "of FedAvg; default 50, or 20 under a privacy budget"),
        ("--local-epochs", 1, MAX_EPOCHS, "in each round; default 5, or 1 under a privacy budget"),
        ("--seed", 0, 2**32 - 1, "of the split and the models; default: the contract's"),
        ("--shadows", 2, 1_000, "shadow models for each attack; default 4"),
    ):
        add(name, type=partial(_between, least, most), metavar="N", help=about)
    add("--proximal", type=_proximal, metavar="MU", help="use FedProx, such as with 0.1")
    add("--server-optimiser", choices=["average", "momentum", "adam"], help="default: average")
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


def _between(least: int, most: int, text: str) -> int:
    if (number := whole_number(text, least)) > most:
        raise ArgumentTypeError(f"must be at most {most:,}")
    return number


def _proximal(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 10:
        raise ArgumentTypeError("must be a number from 0 to 10")
    return float(text)
