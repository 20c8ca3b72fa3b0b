"""The commands and their options, from the argument parsers."""

from argparse import Action, ArgumentParser, _HelpAction, _SubParsersAction
from collections.abc import Iterator

from docs.reference.markdown import page, paragraph, table
from etl.commands import submit_parser
from omopfed.cli import EXIT_STATUS, command_parser


def commands_page() -> str:
    about = f"Commands run in a [study folder](install.md#the-study-folder). {EXIT_STATUS}"
    parsers = [*_commands(command_parser()), submit_parser()]
    return page("Commands", about, [part for parser in parsers for part in _section(parser)])


def _commands(parser: ArgumentParser) -> Iterator[ArgumentParser]:
    groups = [action for action in parser._actions if isinstance(action, _SubParsersAction)]
    if not groups:
        yield parser
    for group in groups:
        for command in group.choices.values():
            yield from _commands(command)


def _section(parser: ArgumentParser) -> Iterator[str]:
    about = parser.description or ""
    yield f"## {parser.prog}"
    yield paragraph(f"{about[0].upper()}{about[1:]}.")
    actions = [action for action in parser._actions if not isinstance(action, _HelpAction)]
    yield table(("Argument", "Meaning"), [_row(parser, action) for action in actions])


def _row(parser: ArgumentParser, action: Action) -> tuple[str, str]:
    if not action.help:
        raise ValueError(f"`{parser.prog}` needs help for {action.dest}.")
    formatter = parser._get_formatter()
    required = " (required)" if action.required and action.nargs != "*" else ""
    return (
        f"`{formatter._format_action_invocation(action)}`{required}",
        formatter._expand_help(action),
    )
