"""The logs of a job with four ranks, two on each of the nodes gpu-16 and gpu-17."""

_TIMEOUT = (
    "[rank{0}]:[E ProcessGroupNCCL.cpp:616] [Rank {0}] Watchdog caught collective operation "
    "timeout: WorkNCCL(SeqNum=48007, OpType=ALLREDUCE, NumelIn=64, NumelOut=64, "
    "Timeout(ms)=600000) ran for 600012 milliseconds before timing out.\n"
)
START = "".join(f"[rank{rank}]: rank {rank}/4 on gpu-{16 + rank // 2}\n" for rank in range(4))
RANK_3_HANGS = START + "[rank3]: Loading shard 412\n" + "".join(map(_TIMEOUT.format, range(3)))
ALL_TIME_OUT = START + "".join(map(_TIMEOUT.format, range(4)))
ON_TWO_NODES = {"NodeList": "gpu-[16-17]", "tres-alloc": "cpu=8,mem=64G,node=2,gres/gpu=4"}
