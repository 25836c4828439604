import pytest
from typer.testing import CliRunner

from handlers.cli import app
from tests.driver import ANA

SECRET = "plum-otter-lantern"
LOG = f"FATAL: the vault could not open with {SECRET}"


@pytest.fixture
def bot(start_bot):
    """Four jobs printed the secret, and only then did the team add a pattern for it."""
    before = start_bot()
    answers = [before.report(job_id=f"sweep-{n}", owner="ana", log=LOG) for n in range(4)]
    assert SECRET in answers[0].shown and SECRET in before.ask("report").shown
    return start_bot(redact=["plum-[a-z-]+"])


def test_the_report_hides_it_in_slack_and_at_the_terminal(bot, config_text, tmp_path):
    (config := tmp_path / "config.yaml").write_text(config_text(redact=["plum-[a-z-]+"]))
    texts = [
        CliRunner().invoke(app, ["report", "--config", str(config), *flags]).stdout
        for flags in ([], ["--json"])
    ]
    for text in (*texts, bot.ask("report").shown):
        assert "could not open with [redacted]" in text


def test_a_stored_explanation_and_its_dialog_hide_it(bot, slack):
    [listed] = [m for m in slack.everything() if "The jobs in this alert" in m.shown]
    [explanation] = bot.click("Explain", on=listed, user=ANA).messages
    assert "could not open with [redacted]" in explanation.shown

    bot.click("Not right?", on=slack.everything()[1], user=ANA)
    assert "[redacted]" in str(slack.views(ANA)) and SECRET not in str(slack.views(ANA))
