"""The jobs that the demo starts with. To add one, write its script and append it here."""

from datetime import timedelta

from handlers.demo.data_server import DataServer
from handlers.demo.scheduler import Scheduler, Spec

GOOD_RUN = Spec("embed-corpus-1", "embed.py", ("--batch-size", "4"), memory_mib=256)
"""The bot compares `embed-corpus` with this. It takes the id before the opening job's."""


def submit_opening_job(scheduler: Scheduler) -> None:
    hung = Spec("llama-sft", "llama_sft.py", nodes=("gpu-16", "gpu-17"), resumes=True)
    scheduler.submit(hung, head_start=timedelta(hours=13, minutes=49))


def submit_other_jobs(scheduler: Scheduler, data: DataServer) -> None:
    """Ids follow this order, from 101. The page's guide finds its jobs by name."""
    scheduler.submit(Spec("embed-corpus", "embed.py", memory_mib=256))
    scheduler.submit(Spec("sentiment-finetune", "finetune.py", (str(data.port), "1")))
    scheduler.submit(Spec("ranker-4rank", "ranker.py"))
    healthy = scheduler.submit(Spec("tiny-pretrain", "pretrain.py", ("3600",)))
    scheduler.submit(Spec("tiny-anneal", "pretrain.py", ("60",), after=healthy.id))
    scheduler.submit(Spec("shard-wiki", "shard.py", ("24",)))
    scheduler.submit(Spec("shard-code", "shard.py", ("12",)))
    scheduler.submit(Spec("lora-export", "export.py"))
    scheduler.submit(Spec("golden-evals", "shard.py", ("4",), is_protected=True))
    scheduler.submit(Spec("distill-student", "distill.py"))
