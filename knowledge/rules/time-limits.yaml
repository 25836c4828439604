# A job that reached its time limit. What helps depends on whether it was still advancing.
version: 1
clues:
  - when: {line: 'TERM_(?:RUNLIMIT|CPULIMIT|DEADLINE)'}
    set: {time_setting: '`-W`', scheduler: LSF}
  - when: {line: 'exceeded hard wallclock'}
    set: {time_setting: '`-l h_rt`', scheduler: Grid Engine}
  - when: {line: 'MaxRuntimeExceeded'}
    set: {time_setting: '`max_run` (`MaxRuntimeInSeconds`)', scheduler: SageMaker}
  - when: {line: 'Job attempt duration exceeded'}
    set: {time_setting: '`attemptDurationSeconds`', scheduler: AWS Batch}
  - when: {line: 'timed-out and not checkpointable'}
    set: {time_setting: submitit's `timeout_min`, scheduler: Slurm}
  - when: {line: 'exceeded allowed (?:execute|job) duration'}
    set: {time_setting: '`allowed_execute_duration` or `allowed_job_duration`', scheduler: HTCondor}
  - when: {line: '(?:job killed:|exceeded resource) cput|[=:] *-28\b'}
    set: {time_setting: '`-l cput`', scheduler: PBS}
  - when: {exit_status: '^-28$'}
    set: {time_setting: '`-l cput`', scheduler: PBS}
  - when: {line: 'walltime|[Ee]xit.[Ss]tatus'}
    set: &pbs {time_setting: '`-l walltime`', scheduler: PBS}
  - when: {exit_status: '^-29$'}
    set: *pbs
  - when: {line: 'specified deadline|[Dd]eadlineSeconds|DeadlineExceeded'}
    set: &kubernetes {time_setting: '`activeDeadlineSeconds`', scheduler: Kubernetes}
  - when: {reason: DeadlineExceeded}
    set: *kubernetes
  - when: {line: 'DUE TO TIME LIMIT|exceeded its time limit|JobState='}
    set: &slurm {time_setting: '`--time`', scheduler: Slurm}
  - when: {slurm_state: 'TIMEOUT|DEADLINE'}
    set: *slurm
  - when: {line: 'TIMEOUT|DEADLINE', not platform: 'kubernetes|pbs|ray|pharia|nemo|determined|cerebras'}
    set: *slurm

  - when: {log: 'The NVIDIA driver on your system is too old'}
    set: {no_gpu_sign: PyTorch warned that the NVIDIA driver is too old for it, no_gpu_fix: 'Install a PyTorch build for the CUDA version that `nvidia-smi` shows on that node.'}
  - when: {log: 'bitsandbytes was compiled without GPU support'}
    set: {no_gpu_sign: The bitsandbytes library warned that it was loaded without GPU support}
  - when: {log: 'GPU available: True[^,]*, used: False'}
    set: {no_gpu_sign: Lightning found a GPU but did not use it, no_gpu_fix: 'Pass `accelerator="gpu"` to the `Trainer`.'}
  - when: {log: 'GPU available: False'}
    set: {no_gpu_sign: Lightning found no GPU}
  - when: {log: 'CUDA initialization: |but no accelerator is found|but CUDA is not available\. Disabling'}
    set: {no_gpu_sign: PyTorch warned that it could not use CUDA}
  - when: {log: '(?:No GPU/TPU found,|jaxlib is not installed\.) [Ff]alling back to (?:CPU|cpu)'}
    set: {no_gpu_sign: JAX fell back to the CPU, no_gpu_fix: 'Install JAX with CUDA (`pip install "jax[cuda12]"`), and check that `jax.devices()` lists a GPU inside the job.'}
  - when: {framework: tensorflow, log: 'Skipping registering GPU devices|failed call to cuInit'}
    set: {no_gpu_sign: TensorFlow could not use a GPU, no_gpu_fix: 'Check that `tf.config.list_physical_devices("GPU")` lists a GPU inside the job, and install `tensorflow[and-cuda]` if it does not.'}
  - when: {log: '(?im)(?:using|running on|training on) (?:device:? +)?cpu(?: device)?\.?$'}
    set: {no_gpu_sign: It said that it was using the CPU}

  - when: {not time_needed: '.', seconds: '(?P<limit_in_seconds>\d+)'}
  - when: {not last_bar: '.', open_bar: '(?P<known_bar>.+)'}
  - when:
      scheduler: '.'
      log: '\b[Ww]aiting (?P<last_wait>(?:for|on) [^\n`]{0,70}[^\n`. ])[^\n]*(?:\n[^\n]*(?:slurmstepd|srun: |CANCELLED|PBS: |TERM_RUNLIMIT)[^\n]*)+\s*\z'
  - when: {hours_needed: '<= 48', time_needed: '(?P<time_to_add>.+)'}

  - when: {framework: transformers}
    set: {save_setting: '`save_steps`'}
  - when: {framework: lightning}
    set: {save_setting: '`ModelCheckpoint(train_time_interval=...)`'}
  - when: {framework: megatron}
    set: {save_setting: '`--save-interval`'}
  - when: {framework: torchtitan}
    set: {save_setting: '`checkpoint.interval`'}
  - when: {framework: verl}
    set: {save_setting: '`trainer.save_freq`'}

rules:
  - id: slurm-timeout-idle
    cause: time_limit
    weight: decisive
    facts: {slurm_state: 'TIMEOUT', idle_cpu: 'yes'}
    title: Job hung until its time limit
    explanation: Slurm ended the job at its time limit[[ of {time_limit}]], but it used almost no CPU time. It had most likely been hung[[ since {reached}]], so more time will not help.
    fix:
      - See where the log stops. Look for a wait on other ranks, a download, a lock or a prompt.
      - If it stalls again, run `py-spy dump --pid PID` on the node to see where.
    retry: after_fix
    fix_by: user
    examples:
      - {log: 'slurmstepd: error: *** JOB 2 ON n1 CANCELLED AT 2026-01-12T05:18:40 DUE TO TIME LIMIT ***', facts: {slurm_state: TIMEOUT, idle_cpu: 'yes'}, state: failed}
    near_misses: [{facts: {slurm_state: TIMEOUT}, state: failed}]

  - id: slurm-timeout-state
    cause: time_limit
    weight: decisive
    facts: {slurm_state: 'TIMEOUT|DEADLINE'}
    title: Job reached its time limit
    explanation: &ended '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]].[[ Its last progress bar stood at {known_bar}.]][[ At its last pace it needed {time_needed} more.]]'
    fix: &more-time
      - when: {time_needed: '.', hours_needed: '<= 48'}
        step: Raise {time_setting|the time limit} by {time_needed}, and add a margin.
      - when: {time_needed: '.', hours_needed: '> 48'}
        step: Finishing takes {time_needed} more, which few queues allow. Raise {time_setting|the time limit} as far as you can and continue over several jobs, or use more GPUs or do less work.
      - when: {not time_needed: '.'}
        step: Raise {time_setting|the time limit} to give it more time.
      - &resume
        when: {last_checkpoint: '.'}
        step: Resume from `{last_checkpoint}`[[ with {resume_setting}]].
      - &save
        when: {not last_checkpoint: '.', reached: '.'}
        step: Resume from its last checkpoint[[ with {resume_setting}]]. If it wrote none, save regularly[[ with {save_setting}]], so that the next job can continue.
      - when: {not reached: '.'}
        step: Make it save checkpoints or partial results as it goes, so that a new job can continue from them.
      - when: {not pace: '.', time_trained: '.', seconds_trained: '< 50% of seconds'}
        step: The steps in its log took {time_trained}, less than half of the limit. Find where the rest went, since more time will not help if it hung.
      - when: {not pace: '.', time_trained: '.', not seconds: '.'}
        step: Its steps took {time_trained}. If that is far less than the limit, it started late or hung, and more time alone will not help.
      - when: {not pace: '.', not time_trained: '.'}
        step: If the output stopped long before the end, it hung, and more time will not help.
      - when: {scheduler: Slurm, reached: '.', hours_needed: '> 4'}
        step: If the partition allows no more, save a checkpoint on `--signal=B:USR1@300`, and queue the next job with `--dependency=afterany:JOB`.
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - &stopped
        when: {pace: stopped, time_stalled: '.'}
        title: Job hung until its time limit
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]], but it had been hung[[ since {reached}]], with no progress for the last {time_stalled}. More time will not help.'
        fix:
          - when: {last_activity: saving}
            step: It hung while saving a checkpoint. Check that every rank calls the save, and that the filesystem responds and has space.
          - when: {not last_activity: 'saving'}
            step: Run it again, and when the steps stop, run `py-spy dump --pid PID` for each rank. One that differs from the rest is usually waiting for a file or a data loader worker.
          - If it has several ranks, give `init_process_group` a `timeout` of a few minutes, so that a hang ends with an error.
          - *resume
        action: null
        example:
          facts: {slurm_state: TIMEOUT}
          log: &stopped-log |
            2025-03-01 10:00:00 step 10/900 loss 2.1
            2025-03-01 10:00:10 step 20/900 loss 2.0
            2025-03-01 10:40:00 shutting down
      - &slowed
        when: {pace: slowed, speed: '.', speed_before: '.', slow_since: '.'}
        title: Job slowed down and ran out of time
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. It had slowed down from {speed_before} to {speed} at about {slow_since}.[[ At that pace it needed {time_needed} more.]]'
        fix:
          - Find what slowed it. One slow rank holds back all the others, so compare their step times, and look for a throttled or shared GPU in `nvidia-smi`, swapping or slow storage.
          - *resume
          - If the slower pace is expected, raise {time_setting|the time limit}[[ by {time_to_add}]].
        example:
          facts: {slurm_state: TIMEOUT}
          log: &slowed-log |
            step 1/90 loss 2 1 s/step
            step 2/90 loss 2 1 s/step
            step 3/90 loss 2 1 s/step
            step 4/90 loss 2 1 s/step
            step 5/90 loss 2 9 s/step
            step 6/90 loss 2 9 s/step
            step 7/90 loss 2 9 s/step
            step 8/90 loss 2 9 s/step
      - &waiting
        when: {last_wait: '.', not pace: advancing}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. Its last line shows it waiting `{last_wait}`. If that wait never ended, more time will not help.'
        fix:
          - Check that what it waited for had started, and that this node can reach it. Give the wait a timeout, so that it ends with an error.
          - If the wait began only just before the limit, raise {time_setting|the time limit}.
          - *resume
        example:
          facts: {slurm_state: TIMEOUT}
          log: |
            Waiting for the reward server...
            srun: forcing job termination
      - &without-gpu
        when: {no_gpu_sign: '.'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. {no_gpu_sign}, and without a GPU such work is many times slower.[[ At that pace it needed {time_needed} more.]]'
        fix:
          - '{no_gpu_fix|If it should use a GPU, check that the job asks for one, and that `torch.cuda.is_available()` is true inside it.}'
          - when: {not hours_needed: '> 48'}
            step: If it did run on the right device, raise {time_setting|the time limit}[[ by {time_needed}]].
          - when: {hours_needed: '> 48'}
            step: Measure its speed on a GPU before you change {time_setting|the time limit}, since few queues allow the time that this pace needs.
          - *resume
        example:
          facts: {slurm_state: TIMEOUT}
          log: &without-gpu-log |
            GPU available: False, used: False
      - &trained
        when: {training_finished: 'yes', reached: '.'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]], after its training had finished. What came next, such as saving, evaluating or another run, took too long or hung.'
        fix:
          - Check whether the final model was saved before you train again.
          - If the remaining work is just slow, raise {time_setting|the time limit} or give it a job of its own.
          - If nothing was left to do, the process hung on exit. Call `destroy_process_group()` on every rank, and close any tracker.
        example:
          facts: {slurm_state: TIMEOUT}
          log: &trained-log |
            step 90/90 loss 2.0
      - &first-step
        when: {step: '= 0', not loss: '.'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]], before it had finished one training step. Either starting up used nearly all the time, or the first step hung.'
        fix:
          - Run it again, and if the first step takes minutes, run `py-spy dump --pid PID` for each rank. Usual causes are a data loader worker (try `num_workers=0`) and ranks that cannot reach each other.
          - If loading or compiling took the time, raise {time_setting|the time limit}.
        example:
          facts: {slurm_state: TIMEOUT}
          log: &first-step-log |
            Training:   0%|          | 0/90 [00:00<?, ?it/s]
      - &preparing
        when: {not reached: '.', last_activity: 'data|loading'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]] while it was still loading or preparing its inputs. The log shows no training step.'
        fix:
          - when: {last_activity: data}
            step: Prepare the dataset once in a job of its own, with more workers (`num_proc`), and save the result for this job to load.
          - when: {last_activity: loading}
            step: Download the files beforehand, and copy them to the node's local disk if the shared filesystem is slow.
          - Raise {time_setting|the time limit} to cover this as well as the work itself.
        example:
          facts: {slurm_state: TIMEOUT}
          log: &preparing-log |
            Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]
      - &advancing
        when: {pace: advancing, reached: '.'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. It was still making progress up to the end[[, at {speed}]], so it had not hung.[[ It needed {time_needed} more.]]'
        example:
          facts: {slurm_state: TIMEOUT}
          log: &advancing-log |
            2025-03-01 10:00:00 step 10/900 loss 2.1
            2025-03-01 10:00:10 step 20/900 loss 2.0
            2025-03-01 10:00:15 shutting down
      - &only-first-step
        when: {at_first_step: 'yes', not speed: '.'}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. Its log shows it never getting past its first step. Unless it prints steps rarely or had only just begun, it hung there, and more time will not help.'
        fix:
          - Run it again, and when it stops, run `py-spy dump --pid PID` for each rank. With several ranks, set `NCCL_DEBUG=INFO` and look for one that never joins a collective.
          - If it prints steps rarely, or earlier work used up the time, raise {time_setting|the time limit}.
        example:
          facts: {slurm_state: TIMEOUT}
          log: &only-first-step-log |
            running step 1/90
      - &still-printing
        when: {untimed_steps: 'yes', last_activity: training}
        explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {time_limit}]]. It was still printing steps when its output ended, but the log cannot show when it last did.[[ At its last pace it needed {time_needed} more.]]'
        example:
          facts: {slurm_state: TIMEOUT}
          log: &still-printing-log |
            step 10/900 loss 2.1
            step 20/900 loss 2.0
    examples: [{facts: {slurm_state: TIMEOUT, step_state: CANCELLED, time_limit: '01:00:00'}, state: failed}]
    near_misses: [{facts: {slurm_state: CANCELLED, time_limit: '01:00:00'}, state: cancelled}]

  - id: slurm-timeout
    cause: time_limit
    weight: decisive
    patterns:
      - 'DUE TO TIME LIMIT'
      - '[Ss]tate\s*[:=]\s*(TIMEOUT|DEADLINE)\b'
      - '[\s|]TIMEOUT[\s|]+\d+:\d+(\s|\||\b)'
      - 'Run time \S+ TIMEOUT'
      - 'has exceeded its time limit and its allocation has been revoked'
    unless: ['TIMEOUT\s+\d+:\d+:\d+']
    details: ['TimeLimit=(?P<time_limit>[\d:-]+)']
    title: Job reached its time limit
    explanation: *ended
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:40:00 shutting down\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *slowed, example: "step 1/90 loss 2 1 s/step\nstep 2/90 loss 2 1 s/step\nstep 3/90 loss 2 1 s/step\nstep 4/90 loss 2 1 s/step\nstep 5/90 loss 2 9 s/step\nstep 6/90 loss 2 9 s/step\nstep 7/90 loss 2 9 s/step\nstep 8/90 loss 2 9 s/step\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *waiting, example: "Waiting for the reward server...\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *without-gpu, example: "GPU available: False, used: False\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *trained, example: "step 90/90 loss 2.0\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *first-step, example: "Training:   0%|          | 0/90 [00:00<?, ?it/s]\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *preparing, example: "Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *advancing, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:00:15 shutting down\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *only-first-step, example: "running step 1/90\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
      - {<<: *still-printing, example: "step 10/900 loss 2.1\nstep 20/900 loss 2.0\n*** JOB 2 ON n1 CANCELLED DUE TO TIME LIMIT ***"}
    examples:
      - "srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\nslurmstepd: error: *** JOB 2 ON n1 CANCELLED AT 2026-01-12T05:18:40 DUE TO TIME LIMIT ***"
      - '   JobState=TIMEOUT Reason=TimeLimit Dependency=(null)'
      - "2|train|ana|TIMEOUT|0:0|01:00:13\n2.batch|batch||CANCELLED|0:15|01:00:14"
      - 'Slurm Job_id=41 Name=train Failed, Run time 01:00:13, TIMEOUT, ExitCode 0'
      - 'salloc: Job 41 has exceeded its time limit and its allocation has been revoked.'
    near_misses: ['NCCL_TIMEOUT=1800', 'RunTime=00:00:01 TimeLimit=1-00:00:00 TimeMin=N/A']

  - id: pbs-walltime
    cause: time_limit
    weight: decisive
    patterns:
      - 'job killed: (walltime|cput) .*exceeded limit'
      - 'exceeded resource (walltime|cput)'
      - '(?i)Exit.status\s*[=:]\s*-(28|29)\b'
    details: ['exceeded limit (?P<seconds>\d+)']
    title: Job reached its time limit
    explanation: '{scheduler|The scheduler} ended the job at its time limit[[ of {limit_in_seconds}]].[[ Its last progress bar stood at {known_bar}.]][[ At its last pace it needed {time_needed} more.]]'
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:40:00 shutting down\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *slowed, example: "step 1/90 loss 2 1 s/step\nstep 2/90 loss 2 1 s/step\nstep 3/90 loss 2 1 s/step\nstep 4/90 loss 2 1 s/step\nstep 5/90 loss 2 9 s/step\nstep 6/90 loss 2 9 s/step\nstep 7/90 loss 2 9 s/step\nstep 8/90 loss 2 9 s/step\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *waiting, example: "Waiting for the reward server...\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *without-gpu, example: "GPU available: False, used: False\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *trained, example: "step 90/90 loss 2.0\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *first-step, example: "Training:   0%|          | 0/90 [00:00<?, ?it/s]\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *preparing, example: "Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *advancing, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:00:15 shutting down\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *only-first-step, example: "running step 1/90\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
      - {<<: *still-printing, example: "step 10/900 loss 2.1\nstep 20/900 loss 2.0\n=>> PBS: job killed: walltime 3627 exceeded limit 3600"}
    examples:
      - '=>> PBS: job killed: walltime 3627 exceeded limit 3600'
      - 'comment = Job run at Mon Jan 12 at 09:05 on (gpu07:ncpus=8) and exceeded resource walltime'
      - '   Exit Status:        -29 (Job failed due to exceeding walltime)'
    near_misses: ['Resource_List.walltime = 01:00:00']

  - id: pbs-walltime-status
    cause: time_limit
    weight: decisive
    facts: {exit_status: '-28|-29'}
    title: Job reached its time limit
    explanation: *ended
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: {log: *stopped-log, facts: {exit_status: '-29'}}}
      - {<<: *slowed, example: {log: *slowed-log, facts: {exit_status: '-29'}}}
      - {<<: *without-gpu, example: {log: *without-gpu-log, facts: {exit_status: '-29'}}}
      - {<<: *trained, example: {log: *trained-log, facts: {exit_status: '-29'}}}
      - {<<: *first-step, example: {log: *first-step-log, facts: {exit_status: '-29'}}}
      - {<<: *preparing, example: {log: *preparing-log, facts: {exit_status: '-29'}}}
      - {<<: *advancing, example: {log: *advancing-log, facts: {exit_status: '-29'}}}
      - {<<: *only-first-step, example: {log: *only-first-step-log, facts: {exit_status: '-29'}}}
      - {<<: *still-printing, example: {log: *still-printing-log, facts: {exit_status: '-29'}}}
    examples: [{facts: {exit_status: '-29'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '29'}, platform: pbs, state: failed}]

  - id: lsf-sge-time-limit
    cause: time_limit
    weight: decisive
    patterns: ['TERM_(RUNLIMIT|CPULIMIT|DEADLINE)', 'exceeded hard wallclock time']
    title: Job reached its time limit
    explanation: *ended
    fix: *more-time
    retry: after_fix
    fix_by: user
    situations:
      - {<<: *stopped, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:40:00 shutting down\nTERM_RUNLIMIT: job killed"}
      - {<<: *slowed, example: "step 1/90 loss 2 1 s/step\nstep 2/90 loss 2 1 s/step\nstep 3/90 loss 2 1 s/step\nstep 4/90 loss 2 1 s/step\nstep 5/90 loss 2 9 s/step\nstep 6/90 loss 2 9 s/step\nstep 7/90 loss 2 9 s/step\nstep 8/90 loss 2 9 s/step\nTERM_RUNLIMIT: job killed"}
      - {<<: *waiting, example: "Waiting for the reward server...\nTERM_RUNLIMIT: job killed"}
      - {<<: *without-gpu, example: "GPU available: False, used: False\nTERM_RUNLIMIT: job killed"}
      - {<<: *trained, example: "step 90/90 loss 2.0\nTERM_RUNLIMIT: job killed"}
      - {<<: *first-step, example: "Training:   0%|          | 0/90 [00:00<?, ?it/s]\nTERM_RUNLIMIT: job killed"}
      - {<<: *preparing, example: "Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]\nTERM_RUNLIMIT: job killed"}
      - {<<: *advancing, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:00:15 shutting down\nTERM_RUNLIMIT: job killed"}
      - {<<: *only-first-step, example: "running step 1/90\nTERM_RUNLIMIT: job killed"}
      - {<<: *still-printing, example: "step 10/900 loss 2.1\nstep 20/900 loss 2.0\nTERM_RUNLIMIT: job killed"}
    examples: ["TERM_RUNLIMIT: job killed after reaching LSF run time limit.\nExited with exit code 140.", 'job 41.1 exceeded hard wallclock time - initiate terminate method']
    near_misses: [' RUNLIMIT  240.0 min']

  - id: k8s-deadline
    cause: time_limit
    weight: decisive
    facts: {reason: 'DeadlineExceeded'}
    title: Job reached its deadline
    explanation: &deadline 'Kubernetes stopped the job at its `activeDeadlineSeconds`[[ of {time_limit}]]. Time spent waiting for a node or an image counts too.[[ At its last pace it needed {time_needed} more.]]'
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: {log: *stopped-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *slowed, example: {log: *slowed-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *without-gpu, example: {log: *without-gpu-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *trained, example: {log: *trained-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *first-step, example: {log: *first-step-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *preparing, example: {log: *preparing-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *advancing, example: {log: *advancing-log, facts: {reason: DeadlineExceeded}}}
      - {<<: *only-first-step, example: {log: *only-first-step-log, facts: {reason: DeadlineExceeded}}}
    examples: [{facts: {reason: DeadlineExceeded, time_limit: 25s}, platform: kubernetes, state: failed}]
    near_misses: [{facts: {reason: BackoffLimitExceeded, time_limit: 25s}, state: failed}]

  - id: k8s-deadline-text
    cause: time_limit
    patterns:
      - 'was active (on the node )?longer than (the )?specified deadline'
      - 'has passed the activeDeadlineSeconds'
      - 'Reason: +DeadlineExceeded'
    title: Job reached its deadline
    explanation: *deadline
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:40:00 shutting down\nJob was active longer than specified deadline"}
      - {<<: *slowed, example: "step 1/90 loss 2 1 s/step\nstep 2/90 loss 2 1 s/step\nstep 3/90 loss 2 1 s/step\nstep 4/90 loss 2 1 s/step\nstep 5/90 loss 2 9 s/step\nstep 6/90 loss 2 9 s/step\nstep 7/90 loss 2 9 s/step\nstep 8/90 loss 2 9 s/step\nJob was active longer than specified deadline"}
      - {<<: *without-gpu, example: "GPU available: False, used: False\nJob was active longer than specified deadline"}
      - {<<: *trained, example: "step 90/90 loss 2.0\nJob was active longer than specified deadline"}
      - {<<: *first-step, example: "Training:   0%|          | 0/90 [00:00<?, ?it/s]\nJob was active longer than specified deadline"}
      - {<<: *preparing, example: "Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]\nJob was active longer than specified deadline"}
      - {<<: *advancing, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:00:15 shutting down\nJob was active longer than specified deadline"}
      - {<<: *only-first-step, example: "running step 1/90\nJob was active longer than specified deadline"}
    examples:
      - 'Warning  DeadlineExceeded  4m  job-controller  Job was active longer than specified deadline'
      - 'Message: Pod was active on the node longer than the specified deadline'
      - 'The RayJob has passed the activeDeadlineSeconds. StartTime: 2026-01-12'
      - 'Reason:  DeadlineExceeded'
    near_misses: ['rpc error: code = DeadlineExceeded desc = context deadline exceeded']

  - id: service-time-limit
    cause: time_limit
    patterns:
      - 'MaxRuntimeExceeded'
      - 'Job attempt duration exceeded timeout'
      - 'exceeded allowed (execute|job) duration'
      - 'timed-out and not checkpointable'
    title: Job reached its time limit
    explanation: *ended
    fix: *more-time
    retry: after_fix
    fix_by: user
    action: more_time
    situations:
      - {<<: *stopped, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:40:00 shutting down\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *slowed, example: "step 1/90 loss 2 1 s/step\nstep 2/90 loss 2 1 s/step\nstep 3/90 loss 2 1 s/step\nstep 4/90 loss 2 1 s/step\nstep 5/90 loss 2 9 s/step\nstep 6/90 loss 2 9 s/step\nstep 7/90 loss 2 9 s/step\nstep 8/90 loss 2 9 s/step\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *without-gpu, example: "GPU available: False, used: False\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *trained, example: "step 90/90 loss 2.0\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *first-step, example: "Training:   0%|          | 0/90 [00:00<?, ?it/s]\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *preparing, example: "Map:  41%|████      | 41/100 [50:00<1:12:00, 0.01 examples/s]\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *advancing, example: "2025-03-01 10:00:00 step 10/900 loss 2.1\n2025-03-01 10:00:10 step 20/900 loss 2.0\n2025-03-01 10:00:15 shutting down\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *only-first-step, example: "running step 1/90\nSecondaryStatus: MaxRuntimeExceeded"}
      - {<<: *still-printing, example: "step 10/900 loss 2.1\nstep 20/900 loss 2.0\nSecondaryStatus: MaxRuntimeExceeded"}
    examples:
      - 'SecondaryStatus: MaxRuntimeExceeded'
      - 'Job attempt duration exceeded timeout'
      - 'The job exceeded allowed execute duration of 20:00:00'
      - 'UncompletedJobError: Job not requeued because: timed-out and not checkpointable.'
    near_misses:
      - 'MaxRuntimeInSeconds: 86400'
