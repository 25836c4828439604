import pytest

from knowledge.logs.dumps import is_named_as_dump, rank_of_dump


@pytest.mark.parametrize(
    "name",
    [
        "nccl_trace_rank_3",
        "/home/ana/.cache/torch/comm_lib_trace_rank_3",
        "_dump_3",
        "rank_3",
        "rank3.pkl",
        "trace_3.json",
        "fr_4711_3",
        "nccl_trace_job4711_3.gz",
    ],
)
def test_a_dump_is_known_by_its_name_which_ends_in_the_rank(name):
    assert is_named_as_dump(name)
    assert rank_of_dump(name) == 3


@pytest.mark.parametrize(
    "name",
    ["rank_3.log", "rank_3.pt", "rng_state_rank_3.pkl", "core_dump_3", "frank3", "trace.json"],
)
def test_other_files_of_a_job_are_not_named_as_dumps(name):
    assert not is_named_as_dump(name)
