"""Training on the sites' releases."""

from argparse import ArgumentTypeError, Namespace
from dataclasses import fields

from contracts.study import Study
from omopfed.commands.shared import Commands, whole_number

MODELS = ("lr", "mlp")


def add_to(commands: Commands) -> None:
    parser = commands.add(federate)
    parser.add_argument("--engine", choices=["local"], default="local")
    parser.add_argument("--models", type=_models, metavar=",".join(MODELS))
    parser.add_argument("--rounds", type=whole_number, metavar="N")
    parser.add_argument("--local-epochs", type=whole_number, metavar="N")
    for name, about in (
        ("--leave-out", "train without these sites"),
        ("--accept-waivers", "accept these sites' waivers"),
    ):
        parser.add_argument(name, nargs="+", action="extend", metavar="SITE", help=about)


def federate(options: Namespace) -> int:
    """audit the sites' releases, train on them, and report"""
    from federation import command

    given = {field.name: getattr(options, field.name, None) for field in fields(command.Options)}
    return command.federate(Study(), command.Options(**{k: v for k, v in given.items() if v}))


def _models(text: str) -> list[str]:
    models = list(dict.fromkeys(name.strip() for name in text.lower().split(",")))
    if not set(models) <= set(MODELS):
        raise ArgumentTypeError(f"choose from {', '.join(MODELS)}")
    return models
