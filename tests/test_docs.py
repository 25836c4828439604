import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from pydantic import BaseModel
from typer.main import get_command

from bot.config import Config, HttpSettings, parse_config
from bot.platforms import KINDS, settings_for
from handlers.cli import app
from handlers.commands import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def config_examples():
    for page in sorted(PAGES):
        for text in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL):
            example = yaml.safe_load(text)
            if "config" in example:  # the chart's values
                yield pytest.param(yaml.safe_dump(example["config"]), id=page.stem)
            elif set(example) & set(Config.model_fields) - {"rules"}:
                yield pytest.param(text, id=page.stem)


@pytest.mark.parametrize("text", list(config_examples()))
def test_a_config_example_is_valid(text):
    variables = dict.fromkeys(re.findall(r"\$\{(\w+)\}", text), "value")
    variables["DATABASE_URL"] = "postgresql://bot@db/jobdoctor"
    assert parse_config(text, settings_for, environment=variables) != Config()


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [h.replace(" ", "-") for h in headings], (page.name, anchor)


def quoted_words(*pages):
    text = "\n".join((ROOT / "docs" / page).read_text() for page in pages)
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))


def first_cells(page, heading):
    """What is quoted in the first column of the page's tables that start with this heading."""
    tables = re.findall(
        rf"^\| {heading}.*\n((?:\|.*\n)+)", (ROOT / "docs" / page).read_text(), re.M
    )
    cells = re.findall(r"^\| (.*?) \|", "".join(tables), re.M)
    return re.findall("`(.*?)`", " ".join(cells))


def keys_in(shape):
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        fields = shape.model_fields
        return set(fields).union(*(keys_in(field.annotation) for field in fields.values()))
    return set().union(*map(keys_in, get_args(shape)))


def keys_listed(page):
    return {word for cell in first_cells(page, "Key") for word in cell.split(".")}


def test_the_manual_has_every_config_key_and_no_other():
    pages = ("config.md", "actions.md", "alerts.md", "webhooks.md")
    keys = keys_in(Config) | keys_in(HttpSettings)
    assert keys - quoted_words(*pages) == set()
    assert (keys_listed("config.md") | keys_listed("actions.md")) - keys == set()


@pytest.mark.parametrize("kind", KINDS)
def test_a_platforms_page_has_its_own_keys_and_no_other(kind):
    page, keys = f"platforms/{kind}.md", keys_in(settings_for(kind))
    assert keys - keys_in(HttpSettings) - quoted_words(page) == set()
    assert keys_listed(page) - keys == set()


def test_the_manual_lists_the_commands_that_slack_has():
    cells = first_cells("commands.md", "`/jobdoctor`")
    filters = {"pending", "running", "all"}
    assert {cell.split()[0] for cell in cells} - filters == set(COMMANDS)


def flags_by_command(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from flags_by_command(command, f"{name} ")
        else:
            yield prefix + name, {o for p in command.params for o in p.opts if o.startswith("--")}


def test_the_manual_lists_the_commands_and_flags_that_the_terminal_has():
    listed = {
        re.match(r"[a-z]+( [a-z]+)?", cell)[0]: set(re.findall(r"--[\w-]+", cell))
        for cell in first_cells("commands.md", "`jobdoctor`")
    }
    assert listed == dict(flags_by_command(get_command(app)))
