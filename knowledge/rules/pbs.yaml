# PBS, Torque, LSF and Grid Engine.
version: 1
rules:
  - id: pbs-ncpus
    cause: config
    weight: decisive
    patterns: ['job killed: ncpus .*exceeded limit', 'exceeded resource ncpus', '(?i)Exit.status\s*[=:]\s*-(24|25)\b']
    title: Job used more CPUs than it asked for
    explanation: &ncpus PBS ended the job because its threads and workers kept more cores busy[[ ({cores_used})]] than `ncpus`[[ ({cores})]].
    fix: &ncpus-fix ['Raise `ncpus`, or cap `OMP_NUM_THREADS` and the number of workers to fit.']
    retry: after_fix
    fix_by: user
    details: ['ncpus (?P<cores_used>[\d.]+) exceeded limit (?P<cores>\d+)']
    situations:
      - when: {log: 'Parallel\(n_jobs=(?P<n_jobs>-?\d+)\)\]: Using backend \w+ with (?P<workers>\d+) concurrent', workers: '> cores'}
        explanation: PBS ended the job because it kept more cores busy[[ ({cores_used})]] than `ncpus`[[ ({cores})]]. `n_jobs={n_jobs}` started {workers} workers.
        fix: ['Set `n_jobs={cores|N}` to match `ncpus`, with `OMP_NUM_THREADS=1`, or raise `ncpus`.']
        example: |
          [Parallel(n_jobs=-1)]: Using backend LokyBackend with 48 concurrent workers.
          =>> PBS: job killed: ncpus 30.1 exceeded limit 4 (sum)
    examples: ['=>> PBS: job killed: ncpus 15.2 exceeded limit 8 (sum)', 'comment = Job run at Mon Jan 12 and exceeded resource ncpus', 'Exit_status = -25']
    near_misses: ['Resource_List.ncpus = 8']

  - id: pbs-ncpus-status
    cause: config
    weight: decisive
    facts: {exit_status: '-24|-25'}
    title: Job used more CPUs than it asked for
    explanation: *ncpus
    fix: *ncpus-fix
    retry: after_fix
    fix_by: user
    examples: [{facts: {exit_status: '-24'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '24'}, platform: pbs, state: failed}]

  - id: pbs-node-failure
    cause: node_failure
    weight: decisive
    patterns: ['(?i)Exit.status\s*[=:]\s*-(14|20|30)\b', 'job killed: node \d+ \S+ requested job (die|terminate)', 'Job deleted, execution node \S+ down']
    title: A node failed under the job
    explanation: &node PBS lost contact with {failed_node|one of the job's nodes}.
    fix: &node-fix
      - Submit it again from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]].
      - If it recurs, report {failed_node|the node} to an administrator. `pbsnodes -l` lists those that are down.
    retry: helps
    fix_by: admin
    details: ['(?:job killed: node \d+ \(|execution node )(?P<failed_node>[\w.-]+)']
    examples: ['Exit_status = -14', '=>> PBS: job killed: node 2 (gpu08) requested job die, code 15009', 'Job deleted, execution node gpu08 down']
    near_misses: ['Exit_status = 14']

  - id: pbs-node-failure-status
    cause: node_failure
    weight: decisive
    facts: {exit_status: '-(4|5|6|14|20|30)'}
    title: A node failed under the job
    explanation: *node
    fix: *node-fix
    retry: helps
    fix_by: admin
    examples: [{facts: {exit_status: '-14'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '4'}, platform: pbs, state: failed}]

  - id: pbs-could-not-start
    cause: platform
    role: symptom
    weight: decisive
    facts: {exit_status: '-(1|2|3|7|10|16|17|18|19|21|22)'}
    title: PBS could not start the job
    explanation: The job's script did not run (exit status {exit_status}). The node, the user's account there or a site hook stopped it.
    fix: &start-fix
      - Check that your home and output folders exist on the node and have space.
      - Ask an administrator for the job's `tracejob` output.
    examples: [{facts: {exit_status: '-3'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '1'}, platform: pbs, state: failed}]

  - id: pbs-held-after-failures
    cause: platform
    patterns: ['too many failed attempts to run']
    title: Job was held after many failed starts
    explanation: PBS tried again and again to start the job, and has now put it on hold.
    fix: *start-fix
    retry: after_fix
    fix_by: admin
    examples: ['comment = job held, too many failed attempts to run']
    near_misses: ['run_count = 1']

  - id: batch-server-down
    cause: platform
    weight: decisive
    patterns:
      - '\bq(sub|stat|del): cannot connect to server'
      - 'LSF is down'
      - 'batch system daemon not responding'
    title: The scheduler is not answering
    explanation: The scheduler's server is down or cannot be reached from this machine.
    fix:
      - Try again in a few minutes, and tell an administrator if it lasts.
    retry: helps
    fix_by: admin
    examples:
      - 'qsub: cannot connect to server pbs01 (errno=15010)'
      - 'LSF is down. Please wait ...'
      - 'batch system daemon not responding ... still trying'
    near_misses:
      - 'LSF is processing your request. Please wait ...'

  - id: pals-node-unreachable
    cause: platform
    patterns:
      - 'Couldn''t forward RPC \w+\('
      - 'RPC timeout from \S+ after'
    details:
      - '(?:to child|timeout from) (?P<failed_node>[\w-]+)'
    title: The launcher cannot reach one of the nodes
    explanation: '`mpiexec` got no answer from its daemon on {failed_node|one of the job''s nodes}. The job did not cause it.'
    fix:
      - Submit again, and send the message to an administrator.
    retry: helps
    fix_by: admin
    action: avoid_node
    examples:
      - 'ping failed on n1: Couldn''t forward RPC ping(24c9) to child n2: Resource temporarily unavailable'
      - 'ping RPC timeout from n2 after 120s'
    near_misses:
      - 'RPC server listening on n1'

  - id: pbs-credentials
    cause: credentials
    facts: {exit_status: '-13|-23'}
    title: PBS has no valid credentials for the job
    explanation: The job could not start because its password or Kerberos ticket is missing or expired.
    fix: ['Renew it, with `kinit` for Kerberos, and submit again.']
    retry: after_fix
    fix_by: user
    examples: [{facts: {exit_status: '-23'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '23'}, platform: pbs, state: failed}]

  - id: pbs-signal
    cause: unknown
    role: symptom
    facts: {exit_status: '265|271'}
    title: The job was stopped by a signal
    explanation: Exit status {exit_status} means that the job was killed from outside (271 is SIGTERM, and 265 is SIGKILL). `qdel` does that, and so do time and memory limits on older PBS.
    fix: ['Compare `resources_used` with `Resource_List` in `qstat -xf`, and look for "PBS: job killed" in the error file.']
    examples: [{facts: {exit_status: '271'}, platform: pbs, state: failed}]
    near_misses: [{facts: {exit_status: '1'}, platform: pbs, state: failed}]

  - id: batch-job-deleted
    cause: cancelled
    weight: decisive
    patterns: ['Job run at .* and terminated by', 'Job (to be )?deleted at request of', 'TERM_(FORCE_)?(OWNER|ADMIN): ']
    title: Job was cancelled
    explanation: The job was ended with `qdel`, by {person|its owner or an administrator}.
    fix:
      - when: {reached: '.'}
        step: If that was not meant, submit it again and resume from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]].
      - when: {not reached: '.'}
        step: If that was not meant, submit it again.
    retry: helps
    details: ['(?:terminated by|at request of) (?P<person>[\w.-]+)']
    situations:
      - when: {line: 'TERM_(FORCE_)?OWNER'}
        explanation: The job's owner ended it with `bkill`.
        example: 'TERM_OWNER: job killed by owner.'
      - when: {line: 'TERM_(FORCE_)?ADMIN'}
        explanation: An administrator ended it with `bkill`. `bhist -l` shows who, and may give the reason.
        example: 'TERM_ADMIN: job killed by root or an administrator.'
    examples: ['comment = Job run at Mon Jan 12 at 09:05 on (gpu07:ncpus=8) and terminated by ana@login1', 'Job deleted at request of ana@login1', "TERM_OWNER: job killed by owner.\nExited with exit code 130."]
    near_misses: ['comment = Job run at Mon Jan 12 at 09:05 on (gpu07:ncpus=8) and finished']

  - id: pbs-never-runs
    cause: capacity
    patterns: ['Can Never Run: ', 'cannot locate feasible nodes', 'error: no suitable queues']
    details: ['of (\w+ )?resource:? (?P<resource>\w+)']
    title: The cluster can never meet this request
    explanation: No set of nodes that the job may use has what it asks for[[ in `{resource}`]].
    fix: ['Compare the request with the nodes (`pbsnodes -aSj` on PBS), and submit a smaller one or use another queue.']
    retry: after_fix
    fix_by: user
    examples: ['comment = Can Never Run: Insufficient amount of resource: ngpus (R: 16 A: 8 T: 8)', 'qsub: cannot locate feasible nodes', 'Unable to run job: error: no suitable queues.']
    near_misses: ['comment = Not Running: Insufficient amount of resource: ngpus (R: 4 A: 0 T: 8)']

  - id: pbs-limit
    cause: quota
    patterns:
      - 'Not Running: .*(would exceed|limit (reached|on)|has reached .*limit)'
      - 'qsub: .*would exceed'
      - 'Job (violates|exceeds) queue (and/or server )?resource limits'
      - 'Maximum number of jobs already in queue'
    title: The job is held back by a queue or user limit
    explanation: The job would go over a limit set for its user, project or queue.
    fix: ['If your other jobs use up the limit, wait for them. Otherwise fit the request to `qstat -Qf`.']
    examples:
      - "comment = Not Running: would exceed user ana's limit on resource ngpus in complex"
      - "qsub: would exceed queue generic's per-user limit"
      - 'qsub: Job violates queue and/or server resource limits'
      - 'qsub: Maximum number of jobs already in queue'
    near_misses: ['comment = Not Running: Insufficient amount of resource: ngpus']

  - id: pbs-queued
    cause: queued
    patterns: ['Not Running: ']
    unless: ['would exceed|limit (reached|on)|has reached .*limit']
    details: ['of (\w+ )?resource:? (?P<resource>\w+)']
    title: Waiting for its turn
    explanation: PBS cannot place the job yet[[, for lack of free `{resource}`]]. It starts by itself when it can.
    fix: ['Wait. `qstat -T` shows an estimate, and a shorter walltime can let it start sooner.']
    retry: helps
    examples: ['comment = Not Running: Insufficient amount of resource: ngpus (R: 4 A: 0 T: 8)']
    near_misses: ['comment = Can Never Run: Insufficient amount of resource: ngpus']

  - id: pbs-held
    cause: config
    patterns: ['Job held by (?P<person>\S+) on']
    title: The job is on hold
    explanation: '{person} has held the job, and it waits until it is released.'
    fix: ['Release it with `qrls`, or ask them why.']
    retry: after_fix
    examples: ['comment = Job held by ana on Mon Jan 12 09:00:00 2026']
    near_misses: ['Hold_Types = n']

  - id: batch-bad-option
    cause: config
    patterns:
      - 'qsub: (Unknown (queue|resource)|Illegal attribute or resource value|directive error|illegal -|Job rejected by all possible|Access to queue is denied)'
      - 'Job not submitted\.'
      - 'Unable to run job: .*(unknown|denied|rejected)'
    title: The scheduler rejected the job's options
    explanation: A queue, project or resource in the submission is unknown, malformed or closed to you.[[ The scheduler said `{refusal}`.]]
    fix: ['Correct that directive, using your site''s names. `qstat -Q` lists the queues on PBS, `bqueues` on LSF and `qconf -sql` on Grid Engine.']
    retry: after_fix
    fix_by: user
    details: ['(?:qsub: |Unable to run job: )(?P<refusal>[^`]*[^`.])', '(?P<refusal>[^`]*[^`. ])\. Job not submitted']
    examples: ['qsub: Unknown queue', 'gpus: No such queue. Job not submitted.', 'Unable to run job: unknown resource "gpus".']
    near_misses: ['Job <41> is submitted to queue <gpu>.']

  - id: lsf-preempted
    cause: preempted
    weight: decisive
    patterns: ['TERM_PREEMPT', 'TERM_RC_RECLAIM']
    title: Preempted by a higher-priority job
    explanation: LSF took the job's hosts back for other work.
    fix: ['Submit it again from its last checkpoint[[, `{last_checkpoint}`]][[, with {resume_setting}]], or use a queue that is not preemptible.']
    retry: helps
    examples: ['TERM_PREEMPT: job killed after preemption.', 'TERM_RC_RECLAIM: job killed and requeued when the host is reclaimed.']
    near_misses: ['Successfully completed.']

  - id: lsf-queued
    cause: queued
    patterns:
      - 'Job''s requirements for (resource reservation|reserving resource \S+) not satisfied'
      - 'New job is waiting for scheduling'
    title: Waiting in the queue
    explanation: LSF has not yet found hosts with the resources that the job asks for.
    fix:
      - Wait, or ask for less to start sooner. `bjobs -p` lists the reasons.
    retry: helps
    examples:
      - 'Job''s requirements for resource reservation not satisfied (Resource: ngpus_physical): 4 hosts;'
      - 'New job is waiting for scheduling;'
    near_misses:
      - 'Job <12> is submitted to queue <gpu>.'
