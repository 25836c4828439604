# A job that a scheduler ended for using too much host memory. The steps depend on what it was doing.
version: 1
clues:
  - when: {line: 'TERM_(?:MEMLIMIT|SWAP)'}
    set: {memory_request: '`-M` and `rusage[mem=...]`, which sites often count for each core'}
  - when: {line: 'exceeds job (?:master )?hard limit'}
    set: {memory_request: '`-l h_vmem`, which sites often count for each core'}
  - when: {line: 'killed: pvmem'}
    set: {memory_request: 'the address space for each process, with `#PBS -l pvmem=SIZE`'}
  - when: {line: '(?:killed: |resource )vmem|[Ee]xit.[Ss]tatus\s*[=:]\s*-26'}
    set: &vmem {memory_request: '`vmem`, with `#PBS -l vmem=SIZE`. It counts address space, of which a program that uses a GPU or many threads reserves far more than it fills'}
  - when: {exit_status: '^-26$'}
    set: *vmem
  - when: {line: 'killed: pmem'}
    set: {memory_request: 'the memory for each process, with `#PBS -l pmem=SIZE`'}
  - when: {memory_limit: '(?P<limit_in_bytes>.+)'}
  - when: {line: 'job killed: \w+ (?:job total )?(?P<used_in_bytes>\d+(?:kb)?) exceeded'}

  - when: {framework: 'transformers|lightning|megatron|torchtitan'}
    set: &loader {may_use_loader: 'yes'}
  - when: {log: '(?i)data.?loader|num_workers|torch|\bepoch|\bloss\b'}
    set: *loader

  - when: {last_activity: data}
    set: {memory_phase: preparing its dataset}
  - when: {log: 'subprocesses has abruptly died during map'}
    set: {memory_phase: preparing its dataset}
  - when: {last_activity: saving}
    set: {memory_phase: saving a checkpoint}
  - when: {last_activity: evaluation, reached: '.'}
    set: {memory_phase: evaluating}
  - when: {not reached: '.', last_activity: loading}
    set: {memory_phase: loading the model}
  - when: {not reached: '.', finished_activity: loading, not open_bar: '.'}
    set: {memory_phase: starting up}
  - when: {step: '>= 1000', not step: '< 5% of total_steps'}
    set: {memory_phase: well into training}
  - when: {epoch: '>= 5'}
    set: {memory_phase: well into training}
  - when: {step: '>= 200'}
    set: {memory_phase: training}
  - when: {epoch: '>= 2'}
    set: {memory_phase: training}
  - when: {log: '\(num_proc=(?P<map_workers>\d+)\)'}

rules:
  - id: slurm-oom
    cause: host_oom
    weight: decisive
    patterns:
      - 'Detected \d+ oom[-_]kill event'
      - 'task(s)? [\d,-]+: Out Of Memory'
      - 'Exceeded (job|step) memory limit'
      - '(Job|Step|StepId=)\s?\S+ exceeded (virtual )?memory limit'
      - '[Ss]tate\s*[:=]\s*OUT_OF_MEMORY'
      - '[\s|]OUT_OF_ME(MORY|\+)[\s|]+\d+:\d+'
      - 'Run time \S+ OUT_OF_MEMORY'
      - 'step tasks have been OOM Killed'
    unless: ['at some point']
    details:
      - 'MinMemoryNode=(?P<memory_limit>[1-9]\w+)'
      - 'Memory Efficiency: \S+ of (?P<memory_limit>[\d.]+ \w+)'
      - 'Memory Utilized: (?P<memory_used>[1-9][\d.]* \w+)'
      - '(?:Req(?:uested)? ?Mem(?:ory)?|Mem(?:ory)? (?:[Rr]equested|reserved)) *[:=] *(?P<memory_limit>[1-9][\d.]* ?[MGT]B?)\b'
    title: Job ran out of host memory
    explanation: &oom The job went over its memory allocation[[ of {memory_limit}]][[ while it was {memory_phase}]], and a process was killed. This is the node's RAM, not GPU memory.
    fix: &slurm-steps
      - &fewer-map-workers
        when: {memory_phase: dataset}
        step: Lower `num_proc` or `preprocessing_num_workers`[[ from {map_workers}]], and `writer_batch_size` if the examples are large. With several ranks, let one prepare the data first (`main_process_first()`).
      - &leak
        when: {memory_phase: well into}
        step: Memory that runs out this late has usually been growing. Look for tensors or outputs that are kept from step to step (store `loss.item()`), and for a dataset that caches in each worker.
      - Raise `--mem` or `--mem-per-cpu`[[ above {memory_limit}]]. The peak that Slurm reports[[, {memory_used},]] is sampled and can miss the spike.
      - &maybe-leak
        when: {memory_phase: '^training'}
        step: The first steps fitted, so watch whether its memory grows. If so, look for tensors that are kept from step to step (store `loss.item()`), or a dataset that caches in each worker.
      - &one-copy
        when: {memory_phase: 'loading|starting'}
        step: Each rank loads its own copy of the model into RAM. Load it in 16 bits (`torch_dtype`) with `low_cpu_mem_usage=True`, or straight onto the rank's GPU with `device_map`.
      - &gathered-state
        when: {memory_phase: saving}
        step: Saving can gather the whole model and optimizer in one process's RAM. With FSDP or DeepSpeed, save a sharded checkpoint instead.
      - &gathered-logits
        when: {memory_phase: evaluating}
        step: Evaluation may keep every prediction in RAM. Reduce each batch's outputs before you store them, or evaluate on fewer examples.
      - &offloading
        when: {log: 'DeepSpeedCPUAdam|Adam Optimizer #\d+ is created|offload_(?:optimizer|param)\W+(?:\w+\()?device\W+cpu|(?:param|optimizer)_offload\W+True'}
        step: The job offloads training state to RAM, where Adam takes about 16 bytes for each parameter. Allow for that, or turn offloading off if the GPUs have room.
      - &fewer-loader-workers
        when: {not memory_phase: 'dataset|loading|starting|saving|evaluating', may_use_loader: 'yes'}
        step: Or use less. Every rank and data loader worker can hold its own copy of the data, so lower `num_workers`, and stream or memory-map the dataset.
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - "slurm_script: line 2:   243 Killed                  python3 train.py\nslurmstepd: error: Detected 1 oom-kill event(s) in StepId=3.batch. Some of your processes may have been killed by the cgroup out-of-memory handler."
      - 'slurmstepd: error: Detected 2 oom_kill events in StepId=41.0. Some of the step tasks have been OOM Killed.'
      - 'srun: error: n1: task 0: Out Of Memory'
      - "slurmstepd: error: Exceeded job memory limit\nslurmstepd: error: *** JOB 41 ON n1 CANCELLED AT 2019-03-01T10:00:00 ***"
      - 'slurmstepd: error: Job 41 exceeded memory limit (4312 > 4096), being killed'
      - 'State: OUT_OF_MEMORY (exit code 0)'
      - '41.batch   batch   research   4 OUT_OF_ME+    0:125'
      - 'Slurm Job_id=41 Name=train Failed, Run time 00:10:02, OUT_OF_MEMORY'
      - 'Some of the step tasks have been OOM Killed.'
    near_misses: ['Memory Efficiency: 41.20% of 64.00 GB', 'CUDA_ERROR_OUT_OF_MEMORY']

  - id: slurm-oom-state
    cause: host_oom
    weight: decisive
    facts: {slurm_state: 'OUT_OF_MEMORY'}
    title: Job ran out of host memory
    explanation: *oom
    fix: *slurm-steps
    retry: after_fix
    fix_by: user
    action: more_memory
    examples: [{facts: {slurm_state: OUT_OF_MEMORY, memory_limit: 64M}, state: failed}]
    near_misses: [{facts: {slurm_state: FAILED, memory_limit: 64M}, state: failed}]

  - id: slurm-oom-step
    cause: host_oom
    weight: decisive
    facts: {step_state: 'OUT_OF_MEMORY'}
    title: A step of the job ran out of host memory
    explanation: One step went over the memory allocation[[ of {memory_limit}]] and was killed. Its results are incomplete, even if the script carried on.
    fix: *slurm-steps
    retry: after_fix
    fix_by: user
    action: more_memory
    examples: [{facts: {slurm_state: COMPLETED, step_state: [COMPLETED, OUT_OF_MEMORY]}, state: succeeded}]
    near_misses: [{facts: {slurm_state: COMPLETED, step_state: COMPLETED}, state: succeeded}]

  - id: pbs-memory
    cause: host_oom
    weight: decisive
    patterns:
      - 'job killed: p?(v?mem|swap) .*exceeded limit'
      - 'exceeded resource v?mem'
      - '(?i)Exit.status\s*[=:]\s*-(26|27)\b'
      - 'Cgroup mem(sw|ory)? limit exceeded'
      - 'has exceeded memory allocation on node'
    details: ['exceeded limit (?P<memory_limit>\d+\w*)']
    title: Job ran out of host memory
    explanation: &memory PBS ended the job for using more memory than it asked for[[ ({limit_in_bytes})]][[ while it was {memory_phase}]].[[ It had reached {used_in_bytes}.]] This is the node's RAM, not GPU memory.
    fix: &pbs-steps
      - *fewer-map-workers
      - *leak
      - Raise {memory_request|`mem` in the `#PBS -l select=...` line, or `#PBS -l mem=SIZE` if the script has none}.
      - *maybe-leak
      - *one-copy
      - *gathered-state
      - *gathered-logits
      - *offloading
      - *fewer-loader-workers
    retry: after_fix
    fix_by: user
    action: more_memory
    examples:
      - '=>> PBS: job killed: mem 70000000kb exceeded limit 67108864kb'
      - 'comment = Job run at Mon Jan 12 at 09:05 on (gpu07:ncpus=8) and exceeded resource mem'
      - 'Exit_status = -27'
      - 'Cgroup mem limit exceeded: oom_kill 1'
      - 'Job 41.pbs has exceeded memory allocation on node gpu07'
    near_misses: ['resources_used.mem = 41943040kb']

  - id: pbs-memory-status
    cause: host_oom
    weight: decisive
    facts: {exit_status: '-26|-27'}
    title: Job ran out of host memory
    explanation: *memory
    fix: *pbs-steps
    retry: after_fix
    fix_by: user
    action: more_memory
    examples: [{facts: {exit_status: '-27'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '271'}, platform: pbs, state: failed}]

  - id: lsf-sge-memory-limit
    cause: host_oom
    weight: decisive
    patterns: ['TERM_(MEMLIMIT|SWAP)', 'exceeds job (master )?hard limit "(h_vmem|h_rss|m_mem_free)']
    details: ['Total Requested Memory : +(?P<memory_limit>[\d.]+ \w+)']
    title: Job ran out of host memory
    explanation: The scheduler ended the job for going over its memory limit[[ of {memory_limit}]][[ while it was {memory_phase}]]. This is the node's RAM, not GPU memory.
    fix:
      - *fewer-map-workers
      - *leak
      - Raise {memory_request|the memory that the job asks for}.
      - *maybe-leak
      - *one-copy
      - *gathered-state
      - *gathered-logits
      - *offloading
      - *fewer-loader-workers
    retry: after_fix
    fix_by: user
    examples: ["TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.\nExited with exit code 137.", 'job 41 exceeds job hard limit "h_vmem" of queue "gpu.q@n1"']
    near_misses: ['    Max Memory :      4120 MB']
