# Job scripts that fail after their work is done, and the exit status in a scheduler's closing report.
version: 1
rules:
  - id: script-kill-failed-job
    cause: user_code
    patterns: &kill-without-pid
      - 'kill: usage: kill '
      - 'kill: .{2}: not a pid or valid job spec'
    when:
      nearby: &ended-by-kill '(?m)kill: (?:usage|.{2}: not a pid)(?s:.*)(?:\(shell builtin error\)|FAILED[\s|]+[12]:0|(?i:exit.?(?:code|status))[ :=]+[12]\b)'
      not nearby: 'srun: error|Traceback \(most|\w(?:Error|Exception): |Killed|core dumped'
    title: The job script ran kill with no process id
    explanation: The job script ran `kill` with no PID, and the job was recorded as failed. The variable that should hold the PID is empty or unset.
    fix:
      - &keep-pid Save the PID straight after starting the background process, as in `monitor & pid=$!`, and stop it with `kill "$pid" || true`.
      - &keep-status A job takes the exit code of its script's last command. Put `status=$?` after the main program, and end with `exit $status`.
    retry: after_fix
    fix_by: user
    situations:
      - &after-last-step
        when: {step: '>= total_steps'}
        title: Training finished, but the job script then failed
        explanation: Training finished, so it need not run again. The job was recorded as failed because its script then ran `kill` with no PID. The variable that should hold it is empty or unset.
        fix: [*keep-pid, *keep-status]
        example: |
          step 500/500 loss 0.41
          kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]
          State: FAILED (exit code 2)
      - <<: *after-last-step
        when: {training_finished: '.'}
        example: |
          Training completed
          kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]
          State: FAILED (exit code 2)
    examples:
      - |
        kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]
        State: FAILED (exit code 2)
      - |
        job.sh: line 31: kill: `': not a pid or valid job spec
        State: FAILED (exit code 1)
    near_misses:
      - |
        kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]
        State: COMPLETED (exit code 0)

  - id: script-kill-without-pid
    role: warning
    patterns: *kill-without-pid
    when: {not nearby: *ended-by-kill}
    title: The job script's kill had no process id
    explanation: The variable that should hold the PID is empty. If `kill` is the script's last command, the job is recorded as failed even when its work succeeded.
    fix: [*keep-pid]
    examples:
      - 'kill: usage: kill [-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]'
      - "job.sh: line 31: kill: `': not a pid or valid job spec"
    near_misses: ['+ kill 4121']

  - id: epilogue-exit-status
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - '\.batch +\d+ +\d+ .*:\d\d +[\d.]+ [smhd] +(?P<code>[1-9]\d*)\b'
      - 'Exit Status: +(?P<code>[1-9]\d*)\b'
      - 'Exit_status ?= ?(?P<code>[1-9]\d*)\b'
    title: The scheduler recorded the job as failed
    explanation: The scheduler's closing report gives exit status {code}, and nothing here says why.
    fix: ['Read the job''s error output, which may be in a separate file. The status is that of the job script''s last command.']
    situations:
      - when: {training_finished: '.', not several_runs: '.'}
        title: The job failed after training had finished
        explanation: Training finished, but the scheduler's closing report gives exit status {code}. Something that ran afterwards failed.
        fix:
          - Check that the results[[, such as `{last_checkpoint}`,]] were saved. If so, there is no need to train again.
          - Read the job's error output for what ran after training. The status is that of the job script's last command.
        example: |
          step 500/500 loss 0.41
          Exit Status:        1
    examples:
      - '41.batch   8   1   71.0 %  2026-01-12T05:17:36   12.0 m  1'
      - '   Exit Status:        1'
      - 'Exit_status = 2'
    near_misses:
      - '41.batch   8   1   71.0 %  2026-01-12T05:17:36   12.0 m  0'
      - '   Exit Status:        0'

  # A symptom just after a trainer's closing line is taken for teardown. The scheduler's own record is not that.
  - id: job-failed-after-training
    cause: unknown
    patterns:
      - '\.batch +\d+ +\d+ .*:\d\d +[\d.]+ [smhd] +(?P<code>[1-9]\d?)\b'
      - 'Exit Status: +(?P<code>[1-9]\d?)\b'
      - 'Exit_status ?= ?(?P<code>[1-9]\d?)\b'
      - 'State: FAILED \(exit code (?P<code>[1-9]\d?)\)'
      - 'FAILED[\s|]+(?P<code>[1-9]\d?):0\b'
    when:
      nearby: '(?i:training (?:is |has )?(?:complete|finished|done)|finished training)|\btrain_runtime\b|`Trainer.fit` stopped'
      not nearby: '(?i)error|traceback|exception|kill|core dumped|not found|no such file|denied'
    title: The job was recorded as failed after training
    explanation: The log says that training finished, but the scheduler gives exit status {code}. Either a later command failed, or the job script printed that line after a crash.
    fix:
      - Check that the results[[, such as `{last_checkpoint}`,]] were saved. If so, there is no need to train again.
      - Read the job's error output, which may be in a separate file. The status is that of the job script's last command.
    examples:
      - "Training completed\n41.batch   8   1   71.0 %  2026-01-12T05:17:36   12.0 m  1"
      - "Training completed\nExit Status:        1"
      - "Training completed\nExit_status = 2"
      - "Training completed\nState: FAILED (exit code 1)"
      - "Training completed\n41|train|FAILED|1:0"
    near_misses:
      - "Training completed\nExit Status:        0"
