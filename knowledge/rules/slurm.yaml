# How Slurm jobs end: slurmstepd and srun messages, job states, and reports that quote them.
version: 1
clues:
  - {when: {signal_number: '^4$'}, set: {slurm_signal_meaning: 'SIGILL, which means that it was built for a newer CPU than this node has'}}
  - {when: {signal_number: '^6$'}, set: {slurm_signal_meaning: 'SIGABRT, which means that a library aborted it'}}
  - {when: {signal_number: '^7$'}, set: {slurm_signal_meaning: 'SIGBUS, which often means that `/dev/shm` is full or a mapped file has changed'}}
  - {when: {signal_number: '^8$'}, set: {slurm_signal_meaning: 'SIGFPE, which means an integer division by zero in native code'}}
  - {when: {signal_number: '^11$'}, set: {slurm_signal_meaning: 'SIGSEGV, a segmentation fault'}}

rules:
  - id: slurm-preempted
    cause: preempted
    weight: decisive
    patterns: ['DUE TO PREEMPTION', '[Ss]tate\s*[:=]\s*PREEMPTED', '[\s|]PREEMPTED[\s|]+\d+:\d+']
    title: Preempted by a higher-priority job
    explanation: &preempted Slurm took the nodes of the job[[ ({job_id})]] for one with a higher priority. The job itself did nothing wrong.
    fix: &preempted-fix
      - Unless Slurm has requeued it already, submit it again from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]].
      - Use `--requeue` with frequent checkpoints[[ ({save_setting})]], or a partition or QOS that is not preemptible.
    retry: helps
    details:
      - '(?:JOB|STEP) (?P<job_id>\d+)\S* ON (?P<first_node>[\w.-]+) CANCELLED AT (?P<ended_at>[\dT:-]+)'
    examples:
      - 'slurmstepd: error: *** JOB 41 ON n1 CANCELLED AT 2024-03-01T10:00:00 DUE TO PREEMPTION ***'
      - 'State: PREEMPTED (exit code 0)'
      - '41|train|PREEMPTED|0:0'
    near_misses: ['PreemptEligibleTime=2024-03-01T10:00:00 PreemptTime=None']

  - id: slurm-preempted-state
    cause: preempted
    weight: decisive
    facts: {slurm_state: 'PREEMPTED'}
    title: Preempted by a higher-priority job
    explanation: *preempted
    fix: *preempted-fix
    retry: helps
    examples: [{facts: {slurm_state: PREEMPTED}, state: failed}]
    near_misses: [{facts: {slurm_state: FAILED}, state: failed}]

  - id: slurm-requeued
    cause: preempted
    weight: decisive
    patterns: ['DUE TO JOB REQUEUE']
    title: Job was stopped and put back in the queue
    explanation: Slurm requeued the job[[ ({job_id})]]. Preemption is the usual reason; `scontrol requeue`, run by a person or by the job itself, looks the same.
    fix:
      - It starts again by itself. Make sure that it resumes from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]], and use `--open-mode=append` to keep the log.
      - '`sacct -D -X -j {job_id|JOB} -o State,Start,End,NodeList` shows how each attempt ended.'
    retry: helps
    details:
      - '(?:JOB|STEP) (?P<job_id>\d+)\S* ON (?P<first_node>[\w.-]+) CANCELLED AT (?P<ended_at>[\dT:-]+)'
    examples: ['slurmstepd: error: *** JOB 41 ON n1 CANCELLED AT 2024-03-01T10:00:00 DUE TO JOB REQUEUE ***']
    near_misses: ['Requeue=1 Restarts=0 BatchFlag=1']

  - id: slurm-node-failure
    cause: node_failure
    weight: decisive
    patterns:
      - 'DUE TO NODE FAILURE'
      - 'error: Node failure on'
      - '[Ss]tate\s*[:=]\s*(NODE_FAIL|BOOT_FAIL)'
      - '[\s|]NODE_FAIL[\s|]+\d+:\d+'
      - 'error: Nodes \S+ are still not ready'
      - 'Something is wrong with the boot of the nodes'
      - 'Killing Job(Id=| )\S+ on failed node'
      - 'Nodes \S+ not responding, setting DOWN'
    details:
      - '(?:Node failure on|on failed node|error: Nodes) (?P<failed_node>[\w.,\[\]-]*[\w\]])'
      - '(?:JOB|STEP) (?P<job_id>\d+)\S* ON '
    title: A node failed under the job
    explanation: Slurm lost {failed_node|one of the job's nodes} and ended the job.
    fix: &node-fix
      - Submit it again from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]], unless Slurm has requeued it.
      - when: {failed_node: '.'}
        step: Avoid that node with `--exclude={failed_node}`, and tell an administrator. `sinfo -R` shows why it is down.
      - when: {not failed_node: '.'}
        step: Compare `sacct -X -j {job_id|JOB} -o NodeList%60` with the nodes that `sinfo -R` lists as down. Avoid the failed one with `--exclude`, and tell an administrator.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'slurmstepd: error: *** JOB 35 ON n1 CANCELLED AT 2026-01-12T05:28:16 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***'
      - 'srun: error: Node failure on gpu07'
      - 'JobState=NODE_FAIL Reason=NodeDown'
      - '35|train|NODE_FAIL|1:0'
      - 'srun: error: Nodes gpu07 are still not ready'
      - 'srun: error: Something is wrong with the boot of the nodes.'
      - 'slurmctld: Killing JobId=12 on failed node n1'
      - 'error: Nodes n1 not responding, setting DOWN'
    near_misses: ['#SBATCH --mail-type=FAIL']

  - id: slurm-node-failure-state
    cause: node_failure
    weight: decisive
    facts: {slurm_state: 'NODE_FAIL|BOOT_FAIL'}
    title: A node failed under the job
    explanation: Slurm lost one of the job's nodes[[ ({node})]] and ended the job.
    fix: *node-fix
    retry: helps
    fix_by: admin
    action: avoid_node
    examples: [{facts: {slurm_state: NODE_FAIL, reason: NodeDown, node: gpu07}, state: failed}]
    near_misses: [{facts: {slurm_state: FAILED, node: gpu07}, state: failed}]

  - id: slurm-cancelled-state
    cause: cancelled
    weight: decisive
    facts: {slurm_state: 'CANCELLED.*'}
    title: Job was cancelled
    explanation: The job was cancelled[[ by {cancelled_by}]]. Slurm gives no time, memory or node problem as the reason.
    fix:
      - when: {not cancelled_by: '.'}
        step: '`sacct -X -j {job_id|JOB} -o State%30` shows the uid that cancelled it. Uid 0 means an administrator or a site policy, such as one against idle GPUs.'
      - &submit-and-resume
        when: {reached: '.'}
        step: If that was not meant, submit it again and resume from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]].
      - &submit
        when: {not reached: '.'}
        step: If that was not meant, submit it again.
    retry: helps
    examples: [{facts: {slurm_state: CANCELLED, cancelled_by: ana}, state: cancelled}]
    near_misses: [{facts: {slurm_state: TIMEOUT, step_state: CANCELLED}, state: failed}]

  - id: slurm-cancelled
    cause: cancelled
    weight: decisive
    patterns:
      - 'JOB \S+ (ON \S+ )?CANCELLED AT'
      - 'CANCELLED by \d+'
      - '[Ss]tate\s*[:=]\s*CANCELLED'
      - 'srun: Job allocation \d+ has been revoked'
    unless: ['DUE TO (TIME|PREEMPTION|NODE|JOB REQUEUE)']
    title: Job was cancelled
    explanation: The job[[ ({job_id}, on {first_node})]] was cancelled[[ by {cancelled_by}]][[ at {ended_at}]]. That is what `scancel` does, and it sends SIGTERM. Slurm gives no time, memory or node problem as the reason.
    fix:
      - when: {uid: '.'}
        step: '`id {uid}` shows who cancelled it. Uid 0 means an administrator or a site policy.'
      - when: {not uid: '.', not cancelled_by: '.'}
        step: '`sacct -X -j {job_id|JOB} -o State%30` shows the uid that cancelled it. Uid 0 means an administrator or a site policy, such as one against idle GPUs.'
      - *submit-and-resume
      - *submit
    retry: helps
    details:
      - '(?:JOB|STEP) (?P<job_id>\d+)\S* ON (?P<first_node>[\w.-]+) CANCELLED AT (?P<ended_at>[\dT:-]+)'
      - 'CANCELLED by (?P<uid>\d+)'
    examples:
      - "srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\nslurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-12T05:17:36 ***"
      - '[2026-01-12T05:17:36.101] error: *** JOB 7 ON n1 CANCELLED AT 2026-01-12T05:17:36 DUE to SIGNAL Terminated ***'
      - '7|train|ana|CANCELLED by 994|0:0'
      - 'State: CANCELLED (exit code 0)'
      - 'srun: Job allocation 41 has been revoked'
    near_misses: ['slurmstepd: error: *** JOB 2 ON n1 CANCELLED AT 2026-01-12T05:18:40 DUE TO TIME LIMIT ***']

  - id: slurm-step-cancelled
    cause: cancelled
    role: symptom
    weight: generic
    patterns: ['STEP \S+ (ON \S+ )?CANCELLED AT']
    unless: ['(?i)DUE TO (TIME|PREEMPTION|NODE|JOB REQUEUE|TASK FAILURE)']
    title: A step of the job was cancelled
    explanation: The step[[ ({job_id}.{step_id}, on {first_node})]] was stopped from outside with SIGTERM, by `scancel` or Ctrl-C, or by `srun` after another of its tasks failed.
    fix:
      - '`sacct -j {job_id|JOB} -o JobID,State%30,ExitCode` shows whether someone cancelled it, and who.'
      - If nobody did, read the other tasks' output for the first error.
    details:
      - 'STEP (?P<job_id>\d+)\.(?P<step_id>\w+) ON (?P<first_node>[\w.-]+) CANCELLED'
    examples: ['slurmstepd: error: *** STEP 7.0 ON n1 CANCELLED AT 2026-01-12T05:17:36 ***']
    near_misses: ['slurmstepd: error: *** STEP 2.0 ON n1 CANCELLED AT 2026-01-12T05:18:40 DUE TO TIME LIMIT ***']

  - id: slurm-task-exited
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - 'Exited with exit code (?P<code>[1-9]\d*)'
      - '[Ss]tate\s*[:=]\s*FAILED (\(exit code (?P<code>\d+)|Reason=)'
      - '[\s|]FAILED[\s|]+(?P<code>[1-9]\d*):0\b'
      - 'DUE (TO|to) TASK FAILURE'
    details:
      - '(?P<tasks>tasks? [\d,-]+): Exited with exit code'
    title: The job's program failed
    explanation: The program failed[[ in {tasks}]][[ with exit code {code}]][[ on {node}]], and nothing here says why.
    fix:
      - {when: {code: '= 127'}, step: 'A shell exits with 127 when a command or a shared library is missing. Check that the job script activates the environment before it starts the program.'}
      - {when: {code: '= 126'}, step: 'A shell exits with 126 when a file may not be run. Give the program `chmod +x`.'}
      - Read the program's own error output, which may be in a separate `--error` or `--output` file. Set `PYTHONUNBUFFERED=1` so that the last lines are not lost.
    situations:
      - when: {training_finished: '.', not several_runs: '.'}
        title: The job failed after training had finished
        explanation: Training finished, and the job then failed[[ with exit code {code}]][[ on {node}]]. Nothing here says why.
        fix:
          - Check that the results[[, such as `{last_checkpoint}`,]] were saved. If so, there is no need to train again.
          - Read the job's error output for what ran after training, such as an evaluation or the job script's last command, which sets its exit code.
        example: |
          step 500/500 loss 0.41
          41|train|FAILED|1:0
      - when: {log: 'Read file <(?P<error_file>[^>]+)> for stderr output'}
        explanation: The program failed[[ with exit code {code}]]. LSF wrote its errors to `{error_file}`, not to this file.
        fix: ['Read the end of `{error_file}`, or have that file explained.']
        example: |
          Exited with exit code 2.
          Read file <fit.41.err> for stderr output of this job.
      - when: {log: 'Resource usage summary:|Sender: LSF System'}
        fix: ['Read the program''s own error output, which is in a separate file if the job has `#BSUB -e`. Set `PYTHONUNBUFFERED=1` so that the last lines are not lost.']
        example: |
          Exited with exit code 2.
          Resource usage summary:
    examples:
      - 'srun: error: n1: task 0: Exited with exit code 3'
      - 'State: FAILED (exit code 1)'
      - '41|train|FAILED|1:0'
      - 'error: *** STEP 41.0 ON n1 CANCELLED AT 2026-01-12T05:17:36 DUE TO TASK FAILURE ***'
    near_misses: ['State: COMPLETED (exit code 0)']

  - id: slurm-unkillable
    cause: node_failure
    role: symptom
    weight: generic
    patterns:
      - 'DUE TO JOB NOT ENDING WITH SIGNALS'
      - 'Reason=Kill task failed'
    title: The job's processes could not be killed
    explanation: A process[[ on {failed_node}]] was stuck in the kernel, usually on a hung filesystem or GPU driver. Slurm normally drains the node afterwards.
    fix: ['Tell an administrator about {failed_node|the node}, and run the job elsewhere[[ with `--exclude={failed_node}`]].']
    retry: helps
    fix_by: admin
    action: avoid_node
    details: ['STEPD TERMINATED ON (?P<failed_node>[\w.-]+)']
    examples:
      - 'slurmstepd: error: *** STEP 41.0 STEPD TERMINATED ON n1 AT 2024-03-01T10:00:00 DUE TO JOB NOT ENDING WITH SIGNALS ***'
      - 'Reason=Kill task failed [root@2025-03-01T12:00:00]'
    near_misses: ['srun: Job step aborted: Waiting up to 32 seconds for job step to finish.']

  - id: slurm-output-unwritable
    cause: config
    weight: decisive
    patterns: ['Could not open std(out|err) file.*No such file', '\bExitCode=0:53\b', 'FAILED[\s|]+0:53\b']
    title: Slurm could not create the job's log
    explanation: &no-log The job failed before its script began. Nearly always the folder for `--output` or `--error` is missing, full or not writable.
    fix: &no-log-fix ['Create that folder[[ (`mkdir -p {log_folder}`)]] before you submit, and check your quota there. A `mkdir` inside the script comes too late.']
    retry: after_fix
    fix_by: user
    details: ['Could not open std(?:out|err) file (?P<log_folder>\S+)/[^/\s]+: ']
    examples:
      - 'slurmstepd: error: Could not open stdout file /home/a/logs/41.out: No such file or directory'
      - "JobState=FAILED Reason=JobLaunchFailure\nRequeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:53"
      - '41|train|FAILED|0:53'
    near_misses: ['Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:0']

  - id: slurm-output-unwritable-state
    cause: config
    facts: {slurm_state: 'FAILED', signal: '53'}
    title: Slurm could not create the job's log
    explanation: *no-log
    fix: *no-log-fix
    retry: after_fix
    fix_by: user
    examples: [{facts: {slurm_state: FAILED, signal: '53', reason: JobLaunchFailure}, state: failed}]
    near_misses: [{facts: {slurm_state: FAILED, signal: '11', reason: JobLaunchFailure}, state: failed}]

  - id: slurm-signal-report
    cause: unknown
    role: symptom
    patterns: ['\bExitCode=\d+:(?P<signal_number>4|6|7|8|11)\b', 'FAILED[\s|]+0:(?P<signal_number>4|6|7|8|11)\b']
    title: The job's program crashed
    explanation: The program died of signal {signal_number}[[, {slurm_signal_meaning}]]. Slurm may call this a launch failure, but the job did start.
    fix: ['Read the end of its log, and rerun with `PYTHONFAULTHANDLER=1` or under `gdb` to see where it crashed.']
    examples: ['Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:11', '6|train|FAILED|0:11']
    near_misses: ['Requeue=1 Restarts=0 BatchFlag=1 Reboot=0 ExitCode=0:0']

  - id: slurm-launch-failed
    cause: platform
    patterns:
      - 'Task launch for \S+ failed on node'
      - 'error: Application launch failed: '
      - 'Invalid job credential'
      - 'Job credential (expired|revoked)'
      - 'error: Prolog hung on node'
      - 'Slurmd could not (connect IO|execve job)'
      - 'Security violation, slurm message from uid'
      - '(?i)error: (job )?prolog failed'
    details: ['on node (?P<failed_node>[\w.-]+)']
    title: Slurm could not start the tasks on a node
    explanation: The Slurm daemon on {failed_node|one of the nodes} did not launch the job's tasks.
    fix: ['Submit again[[ with `--exclude={failed_node}`]], and tell an administrator.']
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'srun: error: Task launch for StepId=41.0 failed on node gpu07: Communication connection failure'
      - 'srun: error: Application launch failed: Socket timed out on send/recv operation'
      - 'srun: error: Invalid job credential'
      - 'srun: error: Job credential expired'
      - 'srun: error: Prolog hung on node gpu07'
      - 'srun: error: task 0 launch failed: Slurmd could not execve job'
      - 'srun: error: Security violation, slurm message from uid 1'
      - 'slurmstepd: error: Prolog failed to run'
    near_misses: ['srun: launching StepId=41.0 on host gpu07, 4 tasks: [0-3]']
