# Signals that end a process.
version: 1
rules:
  - id: python-interrupted
    cause: cancelled
    patterns:
      - '\bKeyboardInterrupt\b'
    unless:
      - 'except\b|(?i:press|to stop|to exit)'
      - '(?i:\b(?:catching|handling|ignor\w+|for|and|or)) KeyboardInterrupt|[''"]KeyboardInterrupt[''"]'
    title: The job was interrupted
    explanation: The program received SIGINT, normally from someone pressing Ctrl-C[[, while it was in {place}]].
    fix:
      - Start it again if that was not intended[[, resuming from `{last_checkpoint}`]].
      - when: {traceback: 'dataloader\.py in _(?:try_)?get_data'}
        step: It was waiting for the data loader. If it seemed stuck, try `num_workers=0` to see where loading stalls.
      - when: {traceback: 'in (?:barrier|init_process_group|_create_c10d_store|next_rendezvous):'}
        step: It was waiting for other ranks. If it seemed stuck, check that all of them started and can reach `MASTER_ADDR`.
      - when: {traceback: 'in (?:create_connection|getaddrinfo|http_get):'}
        step: It was waiting for the network. If this node has no internet access, download the files beforehand.
    retry: helps
    fix_by: user
    situations:
      - when: {line: 'KeyboardInterrupt: terminated'}
        title: The server was told to stop while it was starting
        explanation: 'The program received SIGTERM, not Ctrl-C: vLLM''s server reports it this way during start-up. A launcher or health check that tires of waiting often sends it.'
        fix:
          - If a script or a probe waits for the server, give it longer. Loading and compiling a large model takes minutes.
          - 'Otherwise find what sent it: a `kill`, a `timeout` or the scheduler.'
        example: |
          Traceback (most recent call last):
            File "/opt/envs/lab/lib/python3.11/site-packages/vllm/entrypoints/openai/api_server.py", line 12, in signal_handler
              raise KeyboardInterrupt("terminated")
          KeyboardInterrupt: terminated
      - when: {traceback: 'file_baton\.py in wait'}
        title: The job was interrupted while it waited for a build lock
        explanation: The program received SIGINT (Ctrl-C) while PyTorch waited for the lock file of an extension's build. A build that was killed leaves that file behind for ever.
        fix:
          - When no job is compiling, delete the file named `lock` in the extension's folder under `~/.cache/torch_extensions` (or `TORCH_EXTENSIONS_DIR`), and start again.
        retry: after_fix
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              ops = load(name="ops", sources=files)
            File "/opt/envs/lab/lib/python3.11/site-packages/torch/utils/file_baton.py", line 12, in wait
              time.sleep(self.wait_seconds)
          KeyboardInterrupt
      - when: {traceback: 'filelock\S* in acquire'}
        title: The job was interrupted while it waited for a file lock
        explanation: The program received SIGINT (Ctrl-C) while it waited for a lock file in a cache[[, from {place}]]. Another process held it, or a killed one left it behind.
        fix:
          - When nothing else is downloading or preparing the same files, delete the `.lock` files in that cache, or point {cache_variable|the cache} at a fresh folder.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              rows = load_dataset(name)
            File "/opt/envs/lab/lib/python3.11/site-packages/filelock/_api.py", line 12, in acquire
              time.sleep(poll_interval)
          KeyboardInterrupt
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 4, in <module>
            step()
        KeyboardInterrupt
    near_misses:
      - 'Press Ctrl-C (KeyboardInterrupt) to stop'
      - 'INFO: Registered handlers for SIGTERM and KeyboardInterrupt'

  - id: launcher-interrupted
    cause: cancelled
    weight: decisive
    when:
      exception: 'Error$'
      traceback: '(?m)(?:subprocess\.py in _?(?:try_)?wait|launcher/launch\.py in main: time\.sleep).*\n.*(?:launch|runner|run)\w*\.py in _?(?:sig(?:kill|int|term|nal)_handler|handle_sig(?:int|term|nal)):'
    title: The job was interrupted
    explanation: The launcher was told to stop, by Ctrl-C or a `kill`. `{error}` came afterwards, from its signal handler, and is no fault of the job.
    fix:
      - Start it again if that was not intended[[, resuming from `{last_checkpoint}`]].
      - The launcher's clean-up did not finish, so first check with `nvidia-smi` that none of its workers still holds a GPU.
    retry: helps
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/usr/lib/python3.11/subprocess.py", line 12, in _try_wait
            (pid, sts) = os.waitpid(self.pid, wait_flags)
          File "/env/lib/python3.11/site-packages/deepspeed/launcher/runner.py", line 12, in sigkill_handler
            result.send_signal(signal.SIGINT)
        ProcessLookupError: [Errno 3] No such process
    near_misses:
      - |
        Traceback (most recent call last):
          File "/env/lib/python3.11/site-packages/deepspeed/launcher/launch.py", line 12, in main
            sigkill_handler(signal.SIGTERM, None)
          File "/env/lib/python3.11/site-packages/deepspeed/launcher/launch.py", line 12, in sigkill_handler
            raise subprocess.CalledProcessError(returncode=last_return_code, cmd=cmd)
        subprocess.CalledProcessError: Command 'fit.py' returned non-zero exit status 1.

  - id: illegal-instruction
    cause: version_mismatch
    patterns: ['Illegal instruction', 'Signal \d+ \(SIGILL\)']
    unless: ['CUDA|(?i:warp)']
    details:
      - 'line \d+:\s+\d+ (?:Segmentation fault|Bus error|Aborted|Illegal instruction|Floating point exception)\s*(?:\(core dumped\) )?(?P<command>[\w./-]+(?: [\w./-]+\.py)?)(?:\s|$)'
    title: The program needs a newer CPU
    explanation: 'The program[[ (`{command}`)]] got SIGILL: it used an instruction that the CPU of {node|this node} lacks[[, in `{crash_file}`]]. It was probably compiled on a different kind of machine.'
    fix:
      - Rebuild it on this kind of node or without `-march=native`, or ask for nodes with newer CPUs.
      - when: {log: 'cpu_adam|CPUAdam'}
        step: DeepSpeed compiles its CPU Adam for the node that first uses it. Delete `~/.cache/torch_extensions`, and keep a `TORCH_EXTENSIONS_DIR` for each kind of node.
    retry: after_fix
    fix_by: user
    situations:
      - when: {platform: 'slurm|pbs'}
        retry: null
        example: 'srun: error: n1: task 0: Illegal instruction'
    examples: ['slurm_script: line 9: 4121 Illegal instruction     (core dumped) python train.py', 'traceback : Signal 4 (SIGILL) received by PID 41']
    near_misses: ['This binary is optimized to use available CPU instructions']

  - id: segmentation-fault
    cause: unknown
    role: symptom
    patterns: ['Segmentation fault', 'segmentation violation', 'SIGSEGV, segmentation fault', 'segfault at [0-9a-f]+ ip', '!!!!!!! Segfault encountered', '\*\*\* SIGSEGV (?:received at time|\(@0x)', '\*\*\* caught segfault \*\*\*']
    details:
      - 'line \d+:\s+\d+ (?:Segmentation fault|Bus error|Aborted|Illegal instruction|Floating point exception)\s*(?:\(core dumped\) )?(?P<command>[\w./-]+(?: [\w./-]+\.py)?)(?:\s|$)'
    title: The program crashed with a segmentation fault
    explanation: Native code[[ in `{command}`]] touched memory that it does not own, and got SIGSEGV. The usual reasons are a bug in an extension, libraries built for different versions, or too small a stack.
    fix:
      - Find where, with `PYTHONFAULTHANDLER=1` for Python or with `gdb` on the core file.
      - Rebuild or reinstall that library in a clean environment. For deep recursion or Fortran, try `ulimit -s unlimited`.
    situations:
      - when: {crash_file: '^<frozen importlib'}
        explanation: The process got SIGSEGV while it imported a compiled module. That module was built for other versions of its libraries, or clashes with one that was loaded earlier.
        fix:
          - Reinstall {crash_package|the package that was being imported} for this Python and PyTorch. If the crash stays, import it before the other packages.
        example: |
          Fatal Python error: Segmentation fault
          
          Current thread 0x00007f3a (most recent call first):
            File "<frozen importlib._bootstrap>", line 241 in _call_with_frames_removed
            File "/env/lib/python3.11/site-packages/fastio/__init__.py", line 3 in <module>
      - when: {culprit_sentence: 'SIGSEGV'}
        title: A rank crashed with a segmentation fault
        explanation: '{culprit_sentence} The fault was in native code[[ under `{crash_function}`]], so it raised no Python exception.'
        fix:
          - when: {culprit_why: ' in (?P<crashed_at>`.*)'}
            step: Check the input that {culprit|this rank} gave to the call at {crashed_at}, for corrupt data or indices out of range.
          - when: {not culprit_why: ' in `'}
            step: Run with `PYTHONFAULTHANDLER=1` to see the Python line that crashed, and check that rank's input there.
          - If the input is sound, reinstall {crash_package|the library that crashed}, in a build that matches the installed framework and CUDA.
        example: |
          rank 0/2 on gpu4
          step 1 loss 2.31
          srun: error: gpu4: task 1: Segmentation fault
      - when: {crash_file: '.'}
        explanation: The process got SIGSEGV in native code that was called from `{crash_function|a function}` in `{crash_file}`[[, line {crash_line}]].
        fix:
          - Reinstall or upgrade {crash_package|the library that this line calls}, in a build that matches the installed framework and CUDA.
          - If it crashes on the same input each time, check that input for corrupt data or indices out of range.
        example: |
          Fatal Python error: Segmentation fault
          
          Current thread 0x00007f3a (most recent call first):
            File "/env/lib/python3.11/site-packages/fastio/video.py", line 88 in decode
      - when: {nearby: 'Segfault encountered !+\n.*File "[^"]*", line \d+, in (?P<native_function>[A-Za-z_][\w:]+)'}
        explanation: The process got SIGSEGV in the native function `{native_function}`.
        fix:
          - Reinstall or upgrade the library that has this function, in a build that matches the installed framework and CUDA.
          - Run it with `PYTHONFAULTHANDLER=1` to see which Python line made the call.
        example: |
          !!!!!!! Segfault encountered !!!!!!!
            File "<unknown>", line 0, in cuModuleLoadData
    examples:
      - '*** SIGSEGV received at time=1700000000 on cpu 3 ***'
      - ' *** caught segfault ***'
      - 'slurm_script: line 9: 4121 Segmentation fault      (core dumped) python train.py'
      - 'SIGSEGV: segmentation violation'
      - 'forrtl: severe (174): SIGSEGV, segmentation fault occurred'
      - 'python[4121]: segfault at 0 ip 00007f2a sp 00007ffd error 4'
    near_misses:
      - 'Segmentation loss: 0.41'
      - 'If you see a Segmentation fault, raise the stack limit.'

  - id: segmentation-fault-status
    cause: unknown
    role: symptom
    facts: {signal: '11'}
    title: The program crashed with a segmentation fault
    explanation: Native code touched memory that it does not own, and got SIGSEGV. The usual reasons are a bug in an extension, libraries built for different versions, or too small a stack.
    fix:
      - Find where, with `PYTHONFAULTHANDLER=1` for Python or with `gdb` on the core file.
      - Rebuild or reinstall that library in a clean environment. For deep recursion or Fortran, try `ulimit -s unlimited`.
    examples: [{facts: {signal: '11', slurm_state: FAILED, reason: JobLaunchFailure}, platform: slurm, state: failed}]
    near_misses: [{facts: {exit_code: '11'}, state: failed}]

  - id: native-abort
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - 'Aborted\s+\(core dumped\)'
      - '(line \d+:\s+\d+|tasks? [\d,-]+:) Aborted'
      - 'Floating point exception'
      - 'double free (or corruption|detected)'
      - '(free|munmap_chunk|realloc)\(\): invalid (pointer|size|next size)'
      - 'corrupted (size vs\. prev_size|double-linked list|top size)'
      - 'stack smashing detected'
      - 'malloc(?:_consolidate)?\(\): (?:invalid|unsorted|unaligned|corrupted|memory corruption|mismatching|smallbin)'
      - '\*\*\* (?:buffer overflow detected|glibc detected|SIG(?:ABRT|FPE) received at time)'
      - 'Program received signal SIG(?:FPE|ABRT)'
    details:
      - 'line \d+:\s+\d+ (?:Segmentation fault|Bus error|Aborted|Illegal instruction|Floating point exception)\s*(?:\(core dumped\) )?(?P<command>[\w./-]+(?: [\w./-]+\.py)?)(?:\s|$)'
    title: The program crashed in native code
    explanation: Compiled code stopped the process[[ (`{command}`)]] after an internal error or damage to its memory[[, in a call from `{crash_function}` in `{crash_file}`]].
    fix:
      - when: {nearby: 'what\(\): +(?P<reason_given>.+)'}
        step: Its own message was "{reason_given}". Start from the library that printed it.
      - when: {crash_package: '.'}
        step: Reinstall or upgrade `{crash_package}`, in a build that matches the installed framework and CUDA.
      - when: {line: 'Program received signal'}
        step: Rebuild with `-g -fbacktrace -fcheck=all`, so that the backtrace names the line. SIGFPE there means a division by zero, an overflow or a NaN.
      - when: {not crash_file: '.', not line: 'Program received signal'}
        step: Rerun with `PYTHONFAULTHANDLER=1` or under `gdb` to see which library it was.
      - when: {line: 'free|corrupt|munmap|alloc'}
        step: Such damage often comes from mixing pip's and conda's builds of native libraries. Recreate the environment from one source.
      - when: {line: 'Floating point|SIGFPE received'}
        step: This is SIGFPE, an integer division by zero in native code, not a NaN. Look for an empty tensor or batch.
    examples: ['Aborted (core dumped)', 'srun: error: n1: task 0: Aborted', 'Floating point exception (core dumped)', 'double free or corruption (!prev)', 'free(): invalid pointer', 'corrupted size vs. prev_size', 'malloc(): invalid size (unsorted)', '*** buffer overflow detected ***: terminated', 'Program received signal SIGFPE: Floating-point exception', '*** stack smashing detected ***: terminated']
    near_misses: ['Aborted 0 of 40 trials']

  - id: bus-error
    cause: unknown
    role: symptom
    patterns: ['Bus error\s+\(core dumped\)', '(\d|error:) Bus error']
    details:
      - 'line \d+:\s+\d+ (?:Segmentation fault|Bus error|Aborted|Illegal instruction|Floating point exception)\s*(?:\(core dumped\) )?(?P<command>[\w./-]+(?: [\w./-]+\.py)?)(?:\s|$)'
    title: The program crashed with a bus error
    explanation: 'The process[[ (`{command}`)]] got SIGBUS: memory that was mapped from a file became unavailable. Usually /dev/shm is full, or a file was replaced while in use.'
    fix:
      - Check `df -h /dev/shm` in the job, and its memory limit.
      - Do not change the environment, program or data while jobs use them.
    examples: ['Bus error (core dumped)', 'Fatal Python error: Bus error']
    near_misses: ['Bus-Id 00000000:3B:00.0']

  - id: sigkill
    cause: unknown
    role: symptom
    patterns:
      - '(line \d+:\s+\d+|\[\d+\][+-]?)\s+Killed\b'
      - 'task(s)? [\d,-]+: Killed'
      - '(?i)exit(ed)?( with)?( exit)?[ _]?(code|status)?[:=]?\s+137\b'
      - 'died with <Signals\.SIGKILL'
      - 'Command terminated by signal 9\b'
    unless:
      - '(?i)\b137 (?:means|usually|often|indicates)\b'
    details:
      - 'line \d+:\s+\d+ Killed\s+(?P<command>\S+(?: [\w./-]+\.py)?)'
    title: The process was killed
    explanation: Something outside the process ended it[[ (`{command}`)]] with SIGKILL. Running out of host memory is the commonest reason, but nothing here confirms it, and a person or a time limit looks the same.
    fix:
      - when: {platform: 'slurm'}
        step: Compare `MaxRSS` in `sacct[[ -j {slurm_job} -o JobID,State,MaxRSS,ReqMem]]` with the job's memory limit[[ of {memory_limit}]]. If they are close, ask for more RAM with `--mem`.
      - when: {platform: 'pbs'}
        step: Compare `resources_used.mem` in `qstat -xf` (`tracejob` on Torque) with the job's memory limit[[ of {memory_limit}]]. If they are close, ask for more RAM with `mem` in the `-l` line.
      - when: {not platform: 'slurm|pbs'}
        step: Look for `oom-kill` in the node's `dmesg`. If it is there, give the job more RAM[[ than its {memory_limit}]], or run fewer processes on the machine.
      - when: {host_memory_step: '.'}
        step: '{host_memory_step}'
      - If memory was fine, check whether someone or something stopped the job.
    situations:
      - when: {during: 'loading|data'}
        title: The process was killed, most likely for lack of RAM
        cause: host_oom
        explanation: The process got SIGKILL while it loaded the model or the data, which is when host memory peaks. The kernel does that when RAM runs out, though the log cannot prove it.
        fix:
          - when: {platform: 'slurm'}
            step: Ask for more RAM with `--mem`. `MaxRSS` in `sacct[[ -j {slurm_job} -o JobID,State,MaxRSS,ReqMem]]` shows how much the job had reached.
          - when: {platform: 'pbs'}
            step: Ask for more RAM with `mem` in the `-l` line. `resources_used.mem` in `qstat -xf` (`tracejob` on Torque) shows how much the job had reached.
          - when: {not platform: 'slurm|pbs'}
            step: Give the job more RAM, or run fewer processes on the machine. An `oom-kill` line in the node's `dmesg` confirms the cause.
          - '{host_memory_step|}'
        retry: after_fix
        fix_by: user
        example: |
          Loading checkpoint shards:  25%|██▌       | 1/4 [00:20<01:00, 20.5s/it]
          run.sh: line 4: 5120 Killed                  python fit.py
    examples:
      - 'slurm_script: line 2:   243 Killed                  python3 train.py'
      - 'srun: error: n1: task 0: Killed'
      - '      Exit Code:    137'
      - "Command 'python train.py' died with <Signals.SIGKILL: 9>."
      - 'Command terminated by signal 9'
    near_misses: ['Killed 0 stale workers', 'exit code 1370']

  - id: sigkill-bare
    cause: unknown
    role: symptom
    patterns: ['Killed\b']
    unless:
      - 'Killed.*\w'
    when: {line: '(?:^[^A-Za-z]*|(?:/s|s/\w+)\b[^\]]*\]\s*|\d|\.\.\.)Killed\W*$'}
    title: The process was killed
    explanation: Something outside the process ended it with SIGKILL. Running out of host memory is the commonest reason, but nothing here confirms it, and a person or a time limit looks the same.
    fix:
      - when: {platform: 'slurm'}
        step: Compare `MaxRSS` in `sacct` with the job's memory limit[[ of {memory_limit}]]. If they are close, ask for more RAM with `--mem`.
      - when: {platform: 'pbs'}
        step: Compare `resources_used.mem` in `qstat -xf` (`tracejob` on Torque) with the job's memory limit[[ of {memory_limit}]]. If they are close, ask for more RAM with `mem` in the `-l` line.
      - when: {not platform: 'slurm|pbs'}
        step: Look for `oom-kill` in the node's `dmesg`. If it is there, give the job more RAM[[ than its {memory_limit}]], or run fewer processes on the machine.
      - when: {host_memory_step: '.'}
        step: '{host_memory_step}'
      - If memory was fine, check whether someone or something stopped the job.
    situations:
      - when: {during: 'loading|data'}
        title: The process was killed, most likely for lack of RAM
        cause: host_oom
        explanation: The process got SIGKILL while it loaded the model or the data, which is when host memory peaks. The kernel does that when RAM runs out, though the log cannot prove it.
        fix:
          - when: {platform: 'slurm'}
            step: Ask for more RAM with `--mem`. `MaxRSS` in `sacct` shows how much the job had reached.
          - when: {platform: 'pbs'}
            step: Ask for more RAM with `mem` in the `-l` line. `resources_used.mem` in `qstat -xf` (`tracejob` on Torque) shows how much the job had reached.
          - when: {not platform: 'slurm|pbs'}
            step: Give the job more RAM, or run fewer processes on the machine. An `oom-kill` line in the node's `dmesg` confirms the cause.
          - '{host_memory_step|}'
        retry: after_fix
        fix_by: user
        example: 'Loading checkpoint shards:  25%|██▌       | 1/4 [00:20<01:00, 20.5s/it]Killed'
    examples:
      - |
        loading dataset
        Killed
      - 'Loading checkpoint shards:  50%|█████     | 2/4 [00:41<00:41, 20.5s/it]Killed'
      - ' 12%|█▏        | 120/1000 [02:00<14:40,  1.00it/s, loss=0.4]Killed'
    near_misses:
      - 'Killed 3 stale workers'
      - 'Enemies Killed'
      - '[INFO] Killed 2 idle workers'

  - id: sigkill-status
    cause: unknown
    role: symptom
    facts: {exit_code: '137'}
    title: The process was killed
    explanation: Something outside the process ended it with SIGKILL. Running out of host memory is the commonest reason, but nothing here confirms it, and a person or a time limit looks the same.
    fix:
      - Compare the job's peak memory with its limit[[ of {memory_limit}]], and look for `oom-kill` in the node's `dmesg`.
      - If memory was fine, check whether someone or something stopped the job.
    examples: [{log: 'step 1', facts: {exit_code: '137', reason: [Error, BackoffLimitExceeded]}, platform: kubernetes, state: failed}]
    near_misses: [{facts: {exit_code: '1'}, state: failed}]

  - id: sigterm
    cause: unknown
    role: symptom
    weight: generic
    patterns: ['line \d+:\s+\d+ Terminated\s', 'task(s)? [\d,-]+: Terminated', 'forrtl: error \(78\): process killed', '\*\*\* SIGTERM (?:received at time|\(@0x)', '(?i)exit code:?\s+143\b']
    title: The process was told to stop
    explanation: The process got SIGTERM from outside. A time limit, a cancellation, preemption or another rank's failure can each send it.
    fix:
      - when: {platform: 'slurm'}
        step: '`sacct -j {slurm_job|JOB} -o JobID,State,Elapsed,Timelimit` shows whether it was a time limit, preemption or `scancel`.'
      - when: {not platform: 'slurm'}
        step: Look up the job's final state in the scheduler, if there is one. Otherwise look for a `kill`, a `timeout` or a shutdown at that time.
      - when: {last_checkpoint: '.'}
        step: Resume from `{last_checkpoint}`.
    examples: ['run.sh: line 9: 4121 Terminated              python train.py', 'srun: error: n2: tasks 4-7: Terminated', 'forrtl: error (78): process killed (SIGTERM)', 'Exit Code:    143', '(Learner pid=412) *** SIGTERM received at time=1700000000 on cpu 3 ***']
    near_misses: ['Trial 3 TERMINATED after 10 iterations']

  - id: hangup
    cause: cancelled
    patterns: ['line \d+:\s+\d+ Hangup\s', 'task(s)? [\d,-]+: (Hangup|Interrupt)', 'forrtl: error \(69\): process interrupted', 'srun: (forcing job termination|sending Ctrl-C to)']
    when: {not nearby: 'srun: got SIGCONT|\*\*\* JOB \S+ ON \S+ CANCELLED'}
    title: The job was interrupted from its terminal
    explanation: Someone pressed Ctrl-C, which sends SIGINT, or the terminal that started the job closed.
    fix: ['If that was not meant, run it as a batch job or inside `tmux`.']
    retry: helps
    fix_by: user
    situations:
      - when: {line: 'Hangup'}
        explanation: The process got SIGHUP, which is sent when the terminal or SSH session that started it closes.
        example: 'run.sh: line 7: 5120 Hangup                  python fit.py'
    examples: ['run.sh: line 3: 41 Hangup                  python train.py', 'srun: error: n1: task 0: Interrupt', 'forrtl: error (69): process interrupted (SIGINT)', 'srun: forcing job termination']
    near_misses: ['Press Ctrl-C to quit', "srun: got SIGCONT\nsrun: forcing job termination"]

  - id: user-signal
    cause: unknown
    role: symptom
    patterns:
      - '(?:line \d+:\s+\d+|tasks? [\d,-]+:) User defined signal (?P<number>[12])'
    title: A warning signal ended the process
    explanation: The process got SIGUSR{number} and has no handler for it. Schedulers send it as a warning before a time limit or preemption, as Slurm does with `--signal`.
    fix:
      - Handle SIGUSR{number} by saving a checkpoint, or stop asking for it. If the time limit was near, ask for more time.
    examples:
      - 'srun: error: n1: task 0: User defined signal 1'
    near_misses:
      - 'Registered a handler for User defined signal 1'

clues:
  # The innermost Python frame in faulthandler's stack of the thread that crashed.
  - when: {log: 'Current thread 0x\w+ .*most recent call first\):\n.*File "(?P<crash_file>[^"]+)", line (?P<crash_line>\d+) in (?P<crash_function>\S+)'}
  - when: {log: 'Current thread 0x\w+ .*most recent call first\):\n(?:.*File "<frozen.*\n)*.*-packages/(?P<crash_package>\w+)/'}
