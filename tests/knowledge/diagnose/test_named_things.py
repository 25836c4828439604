"""An answer names the module, path, program or limit that the log names, and no other."""

import pytest

from tests.knowledge.stories import diagnose, traceback

LMOD = "Lmod has detected the following error: "
SCRIPT = "/var/spool/slurmd/job00412/slurm_script: line "
NO_FILE = "No such file or directory"
NO_VALUE = "fit.py: error: argument {}: expected one argument"


def advice(log):
    answer = diagnose(log)
    return " ".join((answer.explanation, *answer.fix))


@pytest.mark.parametrize(
    ("log", "said"),
    [
        (LMOD + 'The following module(s) are unknown:\n"gcc/4.9"', "module gcc/4.9 does"),
        (LMOD + 'The following module(s) are\nunknown: "lang/R/4.1"', "`module spider lang/R`"),
        (
            LMOD
            + 'These module(s) or extension(s) exist\nbut cannot be loaded as requested: "a/3"',
            "`module spider a/3`",
        ),
        (LMOD + 'Cannot load module "gcc/12" because these module(s) are loaded: icc', "side icc"),
        ("EnvironmentLocationNotFound: Not a conda environment: /envs/birds", "`/envs/birds`"),
        (f"{SCRIPT}3: /opt/forge/conda.sh: {NO_FILE}", "`/opt/forge/conda.sh` at line 3"),
        (
            f"{SCRIPT}6: cd: /lab/brids: {NO_FILE}\n"
            f"python: can't open file '/lab/fit.py': [Errno 2] {NO_FILE}",
            "/lab/brids",
        ),
        (f"{SCRIPT}4: /var/spool/slurmd/job00412/env.sh: {NO_FILE}", "`$SLURM_SUBMIT_DIR`"),
        (f"{SCRIPT}9: 77 Terminated  python fit.py", "`sacct -j 412 "),
        (traceback("FileNotFoundError: No clips in 'sets/birds'"), "`sets/birds` is a relative"),
        (traceback("ValueError: the folder /sets/birds does not exist."), "`/sets/birds` with"),
        (LMOD + 'Cannot load module "a/3"\nwithout these modules loaded:\n  b, c', "Load b, c "),
        ("ERROR:151: Module 'a/3' depends on one of the module(s) 'b/1'", "Load b/1 "),
        ("ERROR:151: Module 'a/3' depends on one of the module(s) 'b/1 b/2'", "one of b/1 b/2 "),
        (f"tar: sets/birds.tar: Cannot open: {NO_FILE}", "looked for sets/birds.tar"),
        ("ResolvePackageNotFound:\n  - zlib=1.1", "`zlib=1.1`"),
        ("srun: error: n1: task 3: Exited with exit code 1", "in task 3"),
        (f"{SCRIPT}9: 77 Bus error (core dumped) python fit.py --k 2", "`python fit.py`"),
        (traceback("RuntimeError: set the LOOM_HOME environment variable"), "variable `LOOM_HOME`"),
        ("error: Failed to spawn: `torchrun`", "`torchrun` is not"),
        ("bash: ./solver: cannot execute binary file", "`file ./solver`"),
        ("=>> PBS: job killed: pvmem 9000000kb exceeded limit 8388608kb", "`#PBS -l pvmem=SIZE`"),
        ("Quota 'GPUS_ALL_REGIONS' exceeded. Limit: 4.0 globally.", "4 for GPUS_ALL_REGIONS"),
        ("forbidden: maximum cpu usage per Pod is 8, but limit is 32", "Lower the request to 8,"),
        ('Job.batch "fit" is invalid: spec.selector: Required value', "spec.selector: Required"),
        ("fatal: couldn't find remote ref tuning", "`tuning`"),
        (f"{SCRIPT}5: fold: command not found\n" + NO_VALUE.format("--k"), "Correct line 5"),
        ("srun: launching\n" + NO_VALUE.format("--workers"), "--cpus-per-task"),
    ],
)
def test_the_answer_names_what_the_log_names(log, said):
    assert said in advice(log)


@pytest.mark.parametrize(
    ("log", "unsaid"),
    [
        ("srun: launching\n" + NO_VALUE.format("--lr"), "SLURM_"),
        (traceback("FileNotFoundError: no such file/folder was given"), "`file/folder`"),
        (traceback("FileNotFoundError: nothing at https://example.org/a/b"), "is a relative"),
        (traceback("IndexError: index 0 is out of bounds for dimension 0 with size 0"), "ZeRO"),
        (
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.00 GiB. GPU 0 has a "
            "total capacity of 40.00 GiB of which 1.50 GiB is free. 38.00 GiB allowed; Of it",
            "memory_fraction",
        ),
        ("fatal: repository 'https://ana:hunter2pass@git.example.org/a/' not found", "hunter2"),
    ],
)
def test_the_answer_leaves_out_what_the_log_does_not_suggest(log, unsaid):
    assert unsaid not in advice(log)


@pytest.mark.parametrize(
    ("code", "needs_colon"),
    [("for row in rows", True), ("else", True), ("for row in rows:", False), ("x = f(a b)", False)],
)
def test_a_colon_is_asked_for_only_where_a_block_lacks_it(code, needs_colon):
    log = f'Starting\n  File "fit.py", line 4\n    {code}\n      ^\nSyntaxError: invalid syntax\n'
    assert ("Put a `:`" in advice(log)) is needs_colon
