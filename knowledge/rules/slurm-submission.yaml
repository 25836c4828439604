# Requests that sbatch, salloc and srun refuse.
version: 1
rules:
  - id: slurm-allocation-bug
    cause: platform
    weight: decisive
    patterns: ['Requested node configuration is not available']
    facts: {platform_version: '(slurm[ -]?(wlm )?)?22\.05\.0?[5-8](\D.*)?'}
    title: This Slurm version can refuse valid requests
    explanation: Slurm says that no node fits. This cluster runs {platform_version}, and 22.05.5 to 22.05.8 have a bug (15857) that can say so wrongly.
    fix:
      - First check the request against `sinfo -N -o "%N %P %c %m %G"`.
      - If a node fits, ask an administrator to upgrade Slurm to 22.05.9 or later.
    retry: after_fix
    examples: [{log: 'error: Unable to allocate resources: Requested node configuration is not available', facts: {platform_version: 22.05.8}}]
    near_misses: [{log: 'error: Unable to allocate resources: Requested node configuration is not available', facts: {platform_version: 22.05.11}}]

  - id: slurm-cpu-count
    cause: capacity
    weight: decisive
    patterns: ['CPU count per node can not']
    title: No node has that many CPUs
    explanation: The job asks for more CPUs on one node than any node in the partition has.
    fix: ['Lower `--cpus-per-task` or `--ntasks-per-node` to fit `sinfo -o "%P %c"`, and use more nodes.']
    retry: after_fix
    fix_by: user
    advice:
      determined:
        fix: ['On a CPU-only cluster all slots go on one node by default. Lower `slots_per_trial`, or set `slurm.slots_per_node` to spread them.']
    examples: ["sbatch: error: CPU count per node can not be satisfied\nsbatch: error: Batch job submission failed: Requested node configuration is not available"]
    near_misses: ['MinCPUsNode=8 MinMemoryNode=64G']

  # Outranks slurm-allocation-bug, whose message sbatch prints after this one.
  - id: slurm-cpu-count-known-version
    cause: capacity
    weight: decisive
    patterns: ['CPU count per node can not']
    facts: {platform_version: '(slurm[ -]?(wlm )?)?22\.05\.0?[5-8](\D.*)?'}
    title: No node has that many CPUs
    explanation: The job asks for more CPUs on one node than any node in the partition has.
    fix: ['Lower `--cpus-per-task` or `--ntasks-per-node` to fit `sinfo -o "%P %c"`, and use more nodes.']
    retry: after_fix
    fix_by: user
    examples:
      - log: "sbatch: error: CPU count per node can not be satisfied\nsbatch: error: Batch job submission failed: Requested node configuration is not available"
        facts: {platform_version: 22.05.6}
        platform: slurm
    near_misses: [{log: 'Requested node configuration is not available', facts: {platform_version: 22.05.6}}]

  - id: slurm-no-such-node
    cause: capacity
    patterns:
      - 'Requested node configuration is not'
      - 'Memory specification can not be satisfied'
      - 'Temporary disk specification can not be satisfied'
      - 'Node count specification invalid'
      - '(submission failed|allocate resources): More processors requested than permitted'
      - 'Requested partition configuration not available'
    title: No node matches the request
    explanation: No nodes in the partition have this combination of GPUs, CPUs, memory and features.
    fix:
      - Compare the request with `sinfo -N -o "%N %P %c %m %G %f"`, then lower it or choose another partition.
      - If a node does fit and `sinfo --version` is 22.05.5 to 22.05.8, it is a Slurm bug that an upgrade to 22.05.9 mends.
    retry: after_fix
    situations:
      - when: {line: 'Memory specification'}
        explanation: The job asks for more memory on one node than any node in the partition has.
        fix:
          - Lower `--mem` or `--mem-per-cpu` to fit `sinfo -o "%P %m"`, which is in MB, or choose a partition with larger nodes.
        example: 'sbatch: error: Memory specification can not be satisfied'
    examples:
      - 'sbatch: error: Batch job submission failed: Requested node configuration is not available'
      - 'sbatch: error: Memory specification can not be satisfied'
      - 'sbatch: error: Temporary disk specification can not be satisfied'
      - 'sbatch: error: Batch job submission failed: Node count specification invalid'
      - 'sbatch: error: Batch job submission failed: More processors requested than permitted'
      - 'sbatch: error: Batch job submission failed: Requested partition configuration not available now'
    near_misses: ['srun: error: Unable to create step for job 41: Requested node configuration is not available']

  - id: slurm-step-too-big
    cause: config
    weight: decisive
    patterns:
      - 'Unable to create (job )?step.*(More processors|Memory required|node configuration|Invalid generic resource|Node count|Insufficient GRES|Task count)'
      - 'Only allocated \d+ nodes asked for \d+'
      - 'CPU binding outside of job step allocation'
      - 'Unable to satisfy cpu bind request'
    title: srun asks for more than the job has
    explanation: A step wants CPUs, GPUs, memory or nodes that are outside the job's allocation.
    fix:
      - Make the `srun` options fit the `#SBATCH` lines.
      - If you submitted from inside another job, its `SLURM_*` variables were inherited. Submit from a login shell.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Only allocated (?P<allocated>\d+) nodes asked for (?P<wanted>\d+)'}
        explanation: '`srun` asks for {wanted} nodes, and the job has {allocated}.'
        fix:
          - Submit with `--nodes={wanted}`, or leave `--nodes` off the `srun` line.
        example: 'srun: error: Only allocated 2 nodes asked for 4'
      - when: {line: 'CPU binding outside|cpu bind request'}
        explanation: The step was told to use CPUs that are not the job's. A job that is submitted from inside another inherits its `SLURM_CPU_BIND` variables.
        fix:
          - Submit from a login shell, or give `srun` the option `--cpu-bind=none`.
        example: 'srun: error: CPU binding outside of job step allocation, allocated CPUs are: 0x0F00.'
    examples:
      - 'srun: error: Unable to create step for job 41: More processors requested than permitted'
      - 'srun: error: Only allocated 1 nodes asked for 2'
      - 'srun: error: CPU binding outside of job step allocation, allocated CPUs are: 0x00FF.'
      - 'srun: error: Task launch for StepId=41.0 failed on node n1: Unable to satisfy cpu bind request'
    near_misses: ['srun: Step created for job 41']

  - id: slurm-bad-option
    cause: config
    patterns:
      - '(?i)invalid partition (name )?specified'
      - 'No partition specified or system default partition'
      - 'Invalid generic resource \(gres\) specification'
      - 'Invalid (feature|qos|license|wckey|job array|Trackable RESource \(TRES\)) specification'
      - 'Invalid node name specified'
      - 'Requested reservation is invalid'
      - 'Requested time limit is invalid'
      - 'Job dependency problem'
      - '\b(sbatch|srun|salloc): (unrecognized|invalid) option'
      - '\b(sbatch|srun|salloc): error: Invalid (--|numeric value|directive|time limit)'
      - 'This does not look like a batch script'
      - 'Batch script is empty'
      - 'SLURM_MEM_PER_NODE are mutually exclusive'
      - 'cpus.per.task set by two different environment variables'
      - 'Requested GRES option unsupported'
    details:
      - 'invalid partition specified: (?P<name>\S+)'
      - 'error: Invalid (?P<bad_option>--[\w-]+)'
      - 'Invalid numeric value \S+ for (?P<bad_option>[\w -]+)'
      - 'Invalid directive found in batch script: (?P<bad_option>\S+)'
    title: Slurm rejected one of the job's options
    explanation: An option or script header is malformed, conflicts with another, or names something that this cluster does not have or allow.
    fix:
      - Correct the option in the message[[, `{bad_option}`]]. `sinfo -o "%P %l %G %f"` lists partitions with their time limits, GPUs and features.
      - Check too for `SLURM_*` and `SBATCH_*` variables inherited from your shell.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?i)invalid partition|No partition specified'}
        explanation: The job names a partition that this cluster does not have[[, `{name}`]], or none where one is needed.
        fix:
          - Set `--partition` to one that `sinfo -s` lists.
        example: 'sbatch: error: invalid partition specified: a100'
      - when: {line: 'generic resource|GRES option|TRES\) spec'}
        explanation: Slurm does not know the GPUs that the job asks for, or not in that form.
        fix:
          - Write `--gres=gpu:TYPE:COUNT` with a type from `sinfo -o "%P %G"`, in a partition that has it.
        example: 'srun: error: Invalid generic resource (gres) specification'
      - when: {line: 'time limit'}
        explanation: The job's time limit is missing, malformed or longer than the partition allows.
        fix:
          - Set `--time`, as `HH:MM:SS` or `D-HH:MM:SS`, within the limit that `sinfo -o "%P %l"` shows.
        example: 'sbatch: error: Invalid time limit specification'
      - when: {line: 'Invalid qos'}
        explanation: The job names a QOS that does not exist or is not open to your account.
        fix:
          - Set `--qos` to one that `sacctmgr show assoc user=$USER format=account,partition,qos` lists.
        example: 'srun: error: Unable to allocate resources: Invalid qos specification'
      - when: {line: 'Invalid feature'}
        explanation: No node has the feature that `--constraint` names.
        fix:
          - Choose one that `sinfo -o "%P %f"` lists, or leave the constraint out.
        example: 'sbatch: error: Batch job submission failed: Invalid feature specification'
      - when: {line: 'dependency problem'}
        explanation: '`--dependency` names a job that Slurm does not know, or no longer remembers.'
        fix:
          - Check the id, which `sbatch --parsable` prints alone. Leave the dependency out if that job has already ended.
        example: 'sbatch: error: Batch job submission failed: Job dependency problem'
      - when: {line: 'look like a batch script'}
        explanation: The script's first line does not name an interpreter.
        fix:
          - Make `#!/bin/bash` its very first line, with nothing before it.
        example: 'sbatch: error: This does not look like a batch script.  The first'
      - when: {line: 'mutually exclusive|two different environment'}
        explanation: The job inherited `SLURM_*` variables that contradict its own options, as happens when it is submitted from inside another job.
        fix:
          - 'Submit from a login shell, or `unset` the inherited variable before `srun`: `SLURM_MEM_PER_CPU` or `SLURM_MEM_PER_NODE` for memory, and `SLURM_CPUS_PER_TASK` for CPUs.'
        example: 'srun: fatal: SLURM_MEM_PER_CPU, SLURM_MEM_PER_GPU, and SLURM_MEM_PER_NODE are mutually exclusive.'
      - when: {line: 'unrecognized option ''(?P<option>[\w-]+)'}
        explanation: This Slurm does not know the option `{option}`.
        fix:
          - when: {option: '^--container-'}
            step: The `--container-*` options come from the Pyxis plugin. Ask an administrator for it, or start the container with Apptainer.
          - when: {not option: '^--container-'}
            step: Correct its spelling against `--help`. Options for your own script go after the script's name.
        example: 'sbatch: unrecognized option ''--gpu=2'''
    examples:
      - 'sbatch: error: invalid partition specified: gpus'
      - 'sbatch: error: Batch job submission failed: No partition specified or system default partition'
      - 'sbatch: error: Invalid generic resource (gres) specification'
      - 'sbatch: error: Batch job submission failed: Invalid qos specification'
      - 'sbatch: error: Batch job submission failed: Invalid node name specified'
      - 'sbatch: error: Batch job submission failed: Requested reservation is invalid'
      - 'sbatch: error: Batch job submission failed: Requested time limit is invalid (missing or exceeds some limit)'
      - 'sbatch: error: Batch job submission failed: Job dependency problem'
      - "srun: unrecognized option '--container-image=ubuntu'"
      - 'sbatch: error: Invalid --mem specification'
      - 'sbatch: error: This does not look like a batch script.  The first'
      - 'sbatch: error: Batch script is empty!'
      - 'srun: fatal: SLURM_MEM_PER_CPU, SLURM_MEM_PER_GPU, and SLURM_MEM_PER_NODE are mutually exclusive.'
      - 'srun: fatal: cpus_per_task set by two different environment variables SLURM_CPUS_PER_TASK=8 != SLURM_TRES_PER_TASK=cpu=4'
      - 'sbatch: error: Batch job submission failed: Requested GRES option unsupported by configured SelectType plugin'
    near_misses: ['Submitted batch job 41']

  - id: slurm-bad-account
    cause: config
    patterns: ['Invalid account or account/partition combination', 'group not permitted to use this partition', 'Access denied to requested reservation']
    title: Your account cannot use this partition
    explanation: The account is misspelled, is not yours, or has no access to that partition or reservation.
    fix: ['Pick an `--account` and `--partition` from `sacctmgr show assoc user=$USER`, or ask an administrator for access.']
    retry: after_fix
    examples:
      - 'sbatch: error: Batch job submission failed: Invalid account or account/partition combination specified'
      - "sbatch: error: Batch job submission failed: User's group not permitted to use this partition"
      - 'sbatch: error: Batch job submission failed: Access denied to requested reservation'
    near_misses: ['Priority=4294 Nice=0 Account=research QOS=normal']

  - id: slurm-policy-refusal
    cause: quota
    patterns: ['Job violates accounting/QOS policy', '\b(sbatch|srun|salloc): error: (QOS|Assoc)(Max|Grp|Min)\w+']
    details: ['error: (?P<limit>(QOS|Assoc)\w+)']
    title: The job breaks an account or QOS limit
    explanation: Slurm refused the job because of a limit[[ ({limit})]] on job size, time, budget or the number of submitted jobs.
    fix:
      - when: {limit: 'Submit'}
        step: Wait for some of your jobs to finish, or submit fewer. Each array task counts as a job.
      - when: {limit: 'Wall'}
        step: Lower `--time`, or choose a QOS that allows longer jobs.
      - when: {limit: 'Minutes'}
        step: The account's budget cannot cover the job. Lower `--time` or the job's size, or ask for more.
      - when: {limit: 'Min(?:GRES|Cpu|Node|Mem)'}
        step: This QOS has a minimum size. Ask for at least that, for instance one GPU in a GPU partition.
      - Compare the request with `sacctmgr show qos` and `sacctmgr show assoc user=$USER`.
      - when: {not limit: '.'}
        step: For a submit limit, wait for jobs to finish. Each array task counts as a job.
    retry: after_fix
    examples:
      - "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)"
      - 'sbatch: error: QOSMaxSubmitJobPerUserLimit'
    near_misses: ['Priority=4294 Nice=0 Account=research QOS=normal']

  - id: slurm-controller-down
    cause: platform
    weight: decisive
    patterns:
      - 'Unable to contact slurm controller'
      - '(submission failed|allocate resources|slurm_load_\w+ error|confirm allocation for job \d+): (Socket timed out|Zero Bytes were|Protocol authentication)'
      - 'Munge (encode|decode) failed'
      - 'Could not establish a configuration source'
      - 'I/O error writing script/environment to file'
      - 'Problem talking to the database'
    unless: ['(Expired|Rewound) credential']
    title: The Slurm controller is not answering
    explanation: Slurm's controller or its authentication service is down or overloaded.
    fix:
      - Check `squeue --me` before you submit again, since the job may have been accepted.
      - If `scontrol ping` keeps failing, tell an administrator.
    retry: helps
    fix_by: admin
    examples:
      - 'sbatch: error: Batch job submission failed: Unable to contact slurm controller (connect failure)'
      - 'sbatch: error: Batch job submission failed: Socket timed out on send/recv operation'
      - 'srun: error: Munge encode failed: Failed to access "/run/munge/munge.socket.2": No such file or directory'
      - 'sbatch: fatal: Could not establish a configuration source'
      - 'sbatch: error: Batch job submission failed: I/O error writing script/environment to file'
      - 'sacct: error: Problem talking to the database: Connection refused'
    near_misses: ['Slurmctld(primary) at head1 is UP']

  - id: slurm-clock-skew
    cause: platform
    weight: decisive
    patterns: ['Munge decode failed: (Expired|Rewound) credential']
    title: A node's clock is out of step
    explanation: Munge refused one of Slurm's own messages for its timestamp. Two hosts' clocks differ by minutes, or the node was frozen for that long.
    fix:
      - Submit again, with `--exclude` for the node that printed this.
      - Ask an administrator to check that node's time synchronisation, for instance with `chronyc tracking`.
    retry: helps
    fix_by: admin
    examples:
      - 'srun: error: Munge decode failed: Expired credential'
      - 'srun: error: Munge decode failed: Rewound credential'
    near_misses: ['srun: error: Munge decode failed: Invalid credential']

  - id: slurm-allocation-gone
    cause: config
    role: symptom
    patterns: ['Slurm job \d+ has expired', 'Unable to confirm allocation for job \d+: Invalid job id']
    title: srun refers to a job that has ended
    explanation: '`SLURM_JOB_ID` names an allocation that no longer exists.'
    fix: ['Start a new allocation. In an old shell or `tmux` session, run `unset SLURM_JOB_ID SLURM_JOBID` first.']
    retry: after_fix
    fix_by: user
    examples: ['srun: error: Slurm job 41 has expired', 'srun: error: Unable to confirm allocation for job 41: Invalid job id specified']
    near_misses: ['srun: job 41 has been allocated resources']

  - id: slurm-allocation-waiting
    cause: queued
    patterns:
      - '\b(srun|salloc): job \d+ queued and waiting for resources'
      - 'salloc: Pending job allocation'
      - '\b(srun|salloc): Required node not available'
      - 'JobState=PENDING Reason=None'
    title: Waiting for an allocation
    explanation: Slurm has accepted the request and has not granted it yet.
    fix: ['Wait. `squeue --me` gives the reason, and `squeue --me --start` an estimate.']
    retry: helps
    examples:
      - 'srun: job 41 queued and waiting for resources'
      - 'salloc: Pending job allocation 12'
      - 'srun: Required node not available (down, drained or reserved)'
      - 'JobState=PENDING Reason=None Dependency=(null)'
    near_misses: ["srun: job 41 queued and waiting for resources\nsrun: job 41 has been allocated resources"]
