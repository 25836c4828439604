"""Flight recorder dumps and py-spy's stacks can be shared in Slack."""

import html

import pytest

from tests.fuzz.fuzzing import CAPTURES

REAL = CAPTURES / "dumps"


@pytest.mark.parametrize("folder", ["timed-out", "still-waiting", "py-spy-json"])
def test_uploaded_dumps_or_stacks_name_the_rank_at_fault(bot, folder):
    files = [(path.name, path.read_bytes()) for path in sorted((REAL / folder).iterdir())]
    reply = bot.mention("why did this hang?", files=files).reply
    assert "Rank 2 stopped responding" in reply.shown


@pytest.mark.parametrize("form", ["why is it stuck? ```{}```", "{}"])
def test_pasted_stacks_name_the_rank_and_its_node(bot, form):
    stacks = html.escape((REAL / "py-spy.txt").read_text(), quote=False)
    reply = bot.mention(form.format(stacks)).reply
    assert "Rank 2 on gpu-17 stopped responding" in reply.shown


def test_a_dump_that_is_cut_short_is_refused_with_the_reason(bot):
    dump = (REAL / "timed-out/comm_lib_trace_rank_0").read_bytes()
    answer = bot.mention("why?", files=[("comm_lib_trace_rank_0", dump[:900])])
    assert "cut short" in answer.private
