"""The built-in clues, as a team's own rule sees them."""

import pytest

from knowledge.base import KnowledgeBase
from knowledge.model import Evidence, Log
from tests.knowledge.stories import LIBRARY, diagnose, traceback

READINGS = [
    ("batch_size", "4", "  Instantaneous batch size per device = 4"),
    ("batch_size", "2", "per_device_eval_batch_size=8,\nper_device_train_batch_size=2,"),
    ("batch_size", "16", "Namespace(eval_batch_size=64, batch_size=16, lr=0.1)"),
    ("batch_size", "1", "  micro_batch_size ............ 1"),
    ("batch_size", None, "global batch size: 512, val_batch_size=8"),
    ("batch_size", None, "actor_rollout_ref: {'micro_batch_size': 64}"),
    ("framework", "megatron", "iteration 5/90 | consumed samples: 80 |"),
    ("framework", None, f"{LIBRARY}/keras/src/export.py:8: FutureWarning: np.object is going"),
    ("framework", None, f"{LIBRARY}/vllm/connections.py:8: RuntimeWarning: no commit hash"),
    ("uses_deepspeed", "yes", "[INFO] DeepSpeed info: version=0.15.4"),
    ("uses_deepspeed", None, "deepspeed=None,\nSetting ds_accelerator to cuda (auto detect)"),
    ("zero_stage", "2", "Creating torch.bfloat16 ZeRO stage 2 optimizer"),
    ("uses_fsdp", "yes", "fsdp=[<FSDPOption.FULL_SHARD: 'full_shard'>],"),
    ("uses_fsdp", None, "fsdp=[],\nfsdp_min_num_params=0,"),
    ("uses_lora", "yes", "trainable params: 8 || all params: 900 || trainable%: 0.8889"),
    ("uses_lora", None, "use_lora=False, lora_rank=8"),
    ("uses_checkpointing", "yes", "--gradient_checkpointing True"),
    ("uses_checkpointing", None, "gradient_checkpointing=False,"),
    ("precision", "bf16", "fp16=False,\nbf16=True,"),
    ("gpu_name", "H200", "GPU 0: NVIDIA H200 (UUID: GPU-1)"),
    ("gpu_name", "RTX 4090", "device: NVIDIA GeForce RTX 4090"),
    ("gpu_lacks_bf16", "yes", "device: Tesla V100-SXM2-32GB"),
    ("gpu_lacks_bf16", None, "device: NVIDIA RTX A6000"),
    ("torch_version", "2.4.0+cu121", "PyTorch version: 2.4.0+cu121"),
    ("torch_version", None, "this has only been possible since PyTorch 2.4"),
    ("world_size", "8", "using world size: 8, data-parallel size: 2"),
]
PHASES = [
    ("loading", "from_pretrained", "load(shard)"),
    ("saving", "save_checkpoint", "gather(weights)"),
    ("evaluation", "validate", "model(batch)"),
    ("generation", "generate", "model(batch)"),
    ("training", "main", "loss.backward()"),
    ("import", "<module>", "import widgets"),
]
NAMES = sorted({name for name, _, _ in READINGS} | {"during"})
RULE = f"""
version: 1
rules:
  - id: probe
    cause: config
    patterns: [ProbeError]
    title: Probe
    explanation: '{";".join(f"{name}={{{name}|?}}" for name in NAMES)}'
    examples: [ProbeError]
    near_misses: [Fine]
"""


@pytest.fixture(scope="module")
def values_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "probe.yaml").write_text(RULE)
    base = KnowledgeBase.load([folder])

    def read(text):
        explanation = base.diagnose(Evidence(logs=(Log.of("job.log", text),))).explanation
        pairs = (pair.split("=") for pair in explanation.split(";"))
        return {name: None if value == "?" else value for name, value in pairs}

    return read


@pytest.mark.parametrize(("name", "value", "log"), READINGS)
def test_a_setting_counts_only_where_the_log_shows_it_in_use(values_of, name, value, log):
    assert values_of(f"{log}\nProbeError: stop\n")[name] == value


@pytest.mark.parametrize(("phase", "function", "source"), PHASES)
def test_the_traceback_shows_what_the_job_was_doing(values_of, phase, function, source):
    assert values_of(traceback("ProbeError: stop", top=function, source=source))["during"] == phase


def out_of_memory(allocated):
    return (
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.00 GiB. GPU 0 has a total "
        "capacity of 40.00 GiB of which 0.50 GiB is free. Process 77 has 39.50 GiB memory in use. "
        f"Of the allocated memory {allocated} GiB is allocated by PyTorch, and 0.20 GiB is "
        "reserved by PyTorch but unallocated."
    )


def test_a_container_that_lists_its_own_process_by_number_is_not_sharing_the_gpu():
    assert diagnose(traceback(out_of_memory(38))).action == "smaller_batch"


@pytest.mark.parametrize(
    "log",
    [
        traceback(out_of_memory(4)),
        traceback(out_of_memory(38), top="from_pretrained"),
        "per_device_train_batch_size=1,\n" + traceback(out_of_memory(38)),
    ],
)
def test_no_smaller_batch_is_offered_where_it_cannot_help(log):
    answer = diagnose(log)
    assert answer.cause == "gpu_oom" and answer.action is None
    assert not any(step.startswith("Halve") for step in answer.fix)
