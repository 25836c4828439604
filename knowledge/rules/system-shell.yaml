# Shell errors, signals and exit codes.
version: 1
rules:
  - id: command-not-found
    cause: missing_dependency
    weight: generic
    patterns:
      - ': command not found'
      - ': Command not found\.'
      - 'sh: (line )?\d+: (exec: )?\S+: not found'
      - 'line \d+: exec: \S+: not found'
      - '\benv: \S+: No such file or directory'
    unless:
      - 'line \d+: \+*[a-z_]+\.[\w.]+=\S*: command not found'
      - '\\r'
      - '\b(module|conda|tput): command not found'
      - ' --[\w-]+\S*: (?:command )?not found|command not found: --'
    details: ['command not found: (?P<command>\S+)', '(?P<command>[^\s:]+): ([Cc]ommand not found|not found|No such file)']
    title: A command was not found
    explanation: The shell could not find {command|a command} on the job's `PATH`.[[ Earlier, the log says "{activation_error}".]]
    fix:
      - when: {activation_error: '.'}
        step: Fix the activation of the environment first, since `{command|the command}` probably belongs to it.
      - Load its module or activate its environment inside the job script, or install it in the image. {program_hint|}
      - when: {not program_hint: '.'}
        step: If that word is not a command, look for a broken `\` continuation or spaces round `=` just before it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {command: '^#?SBATCH$'}
        title: 'An #SBATCH line is malformed'
        cause: config
        explanation: The shell ran `{command}` as a command, so Slurm never saw that option.
        fix:
          - Start the line with `#SBATCH`, with nothing before it, above the script's first command.
        example: 'job.sh: line 3: SBATCH: command not found'
      - when: {command: '^[A-Z][A-Z0-9]*_[A-Z0-9_]+$'}
        title: A variable was run as a command
        cause: config
        explanation: The shell ran `{command}` as a command.
        fix:
          - Assign it as `{command}=value`, with no spaces round the `=`. To read it, write a `$` and braces, not parentheses.
        example: 'job.sh: line 5: DATA_DIR: command not found'
    examples:
      - '/var/spool/slurmd/job41/slurm_script: line 14: torchrun: command not found'
      - 'python3: Command not found.'
      - '/bin/sh: 1: python: not found'
      - '/entry.sh: line 3: exec: python: not found'
      - "/usr/bin/env: 'python': No such file or directory"
    near_misses:
      - 'which: no nvcc in (/usr/bin)'
      - '/bin/sh: 1: lspci: not found'

  - id: shell-line-broken
    cause: config
    weight: generic
    patterns:
      - ' (?P<option>--[\w-]+)\S*: command not found'
      - 'command not found: (?P<option>--[\w-]+)'
      - 'sh: \d+: (?P<option>--[\w-]+)\S*: not found'
      - 'line \d+: (?P<option>--[\w-]+)=\S*: No such file or directory'
      - 'line \d+: (?P<option>\+*[a-z_]+\.[\w.]+)=\S*: command not found'
    details: ['line (?P<line_number>\d+): +(?:--|\S+=)']
    title: A command is cut in two in the job script
    explanation: The shell ran `{option}` as a command[[ at line {line_number}]], so the line before it ended early and the program did not get the options after it.
    fix:
      - End each continued line with `\`, with no space, comment or blank line after it.
    retry: after_fix
    fix_by: user
    examples:
      - 'job.sh: line 9: trainer.epochs=3: command not found'
      - 'job.sh: 9: --epochs: not found'
      - 'job.sh: line 9: --out=runs/base: No such file or directory'
      - 'job.sh: line 9: --epochs: command not found'
      - 'zsh: command not found: --epochs'
    near_misses:
      - 'job.sh: line 9: epochs: command not found'

  - id: executable-not-found
    cause: missing_dependency
    weight: decisive
    patterns:
      - 'failed to run command \S+: No such file'
      - '(?:time: cannot run|(?:taskset|setsid|ionice): failed to execute) \S+: No such file'
      - 'executable file (\S+ )?not found in \$PATH'
      - 'execve\(\): .+ No such file or directory'
      - 'bad interpreter: No such file'
      - 'cannot execute: required file not found'
      - 'exec: \\?"[^"]+": stat \S+ no such file'
      - 'enroot-switchroot: failed to execute: \S+ No such file'
      - 'error: Failed to spawn: `'
      - 'mpirun was unable to find the specified executable'
    unless: ['\^M|\\r', 'nvidia-container|fuse']
    details: ['failed to run command .(?P<command>[\w./+-]+)', '\\?"(?P<command>[^"\\]+)\\?": (executable|stat)', 'execve\(\): (?P<command>.+): No such', '(?P<command>[^\s:]+): bad interpreter', '(?:time: cannot run|failed to execute:?) (?P<command>[^\s:]+): No such', 'Failed to spawn: `(?P<command>[^`]+)`', '\bExecutable: +(?P<command>\S+)']
    title: The job's program does not exist there
    explanation: 'The program[[ `{command}`]] is not in the image or on the `PATH` where the job runs, so nothing started.'
    fix:
      - Give its full path, or install it there. {program_hint|}
      - Check that the command and each of its arguments are separate words, and that the environment is activated first.
    retry: after_fix
    fix_by: user
    situations:
      - when: {command: '^(?P<variable>[A-Za-z_]\w*)='}
        cause: config
        title: A variable's assignment was run as the program
        explanation: The launcher took `{variable}=...` for the program's name, so nothing started. Only a shell understands an assignment before a command.
        fix:
          - Put the assignment before the launcher, as in `{variable}=... srun PROGRAM`, or `export` it on an earlier line.
        example: 'slurmstepd: error: execve(): OMP_NUM_THREADS=4: No such file or directory'
      - when: {command: '^[^\s/]\S* \S'}
        cause: config
        title: A whole command was taken for a program's name
        explanation: The launcher looked for one program called `{command}`, arguments included.
        fix:
          - Remove the quotes round the command, or run it through `bash -c`.
        example: 'slurmstepd: error: execve(): python fit.py: No such file or directory'
      - when: {line: 'bad interpreter|required file not found'}
        explanation: The script exists, but the interpreter in its `#!` line[[, `{command}`,]] does not. That happens when an environment is moved, copied or deleted.
        fix:
          - Recreate the environment where it is now, or start the tool with `python -m`. If the script was edited on Windows, run `dos2unix` on it.
        example: 'bash: /env/bin/torchrun: /old/env/bin/python3.10: bad interpreter: No such file or directory'
    examples:
      - 'nohup: failed to run command ''serve'': No such file or directory'
      - 'timeout: failed to run command ‘torchrun’: No such file or directory'
      - '/usr/bin/time: cannot run python: No such file or directory'
      - {log: 'Warning Failed pod/x: Error: failed to create containerd task: OCI runtime create failed: runc create failed: unable to start container process: exec: "python": executable file not found in $PATH: unknown', facts: {reason: [StartError, BackoffLimitExceeded], exit_code: '128'}, state: failed}
      - 'slurmstepd: error: execve(): python: No such file or directory'
      - 'bash: /env/bin/pip: /old/env/bin/python: bad interpreter: No such file or directory'
      - 'bash: ./train: cannot execute: required file not found'
      - 'OCI runtime create failed: exec: "/app/run.sh": stat /app/run.sh: no such file or directory'
      - 'enroot-switchroot: failed to execute: /bin/zsh: No such file or directory'
      - 'error: Failed to spawn: `torchrun`'
      - 'mpirun was unable to find the specified executable file, and therefore'
    near_misses: ['sys.executable: /usr/bin/python3']

  - id: interpreter-path-missing
    cause: missing_dependency
    patterns: ['/bin/(python[\d.]*|pip3?|torchrun|accelerate|deepspeed|jupyter|conda|Rscript|mpirun): No such file or directory']
    unless: ['execve|bad interpreter']
    details: ['(?P<command>\S+): No such file']
    title: The job's interpreter or launcher does not exist
    explanation: There is no {command|such program} on this node. Its environment was moved, deleted or is not mounted there.
    fix: ['Check the path from a compute node, and recreate the environment if it is gone.']
    retry: after_fix
    fix_by: user
    examples: ['slurm_script: line 8: /home/ana/envs/train/bin/python: No such file or directory']
    near_misses: ["/usr/bin/python3: can't open file 'train.py': [Errno 2] No such file or directory"]

  - id: subprocess-program-missing
    cause: missing_dependency
    patterns: ['No such file or directory: ''(?P<command>(\S*/bin/)?[\w+-]+)''']
    near: ['in _execute_child']
    title: A program that the job calls is not installed
    explanation: Python tried to run `{command}`, which is not on the job's `PATH`.
    fix:
      - Install it in the environment or image, or load its module in the job script. {program_hint|}
    retry: after_fix
    fix_by: user
    situations:
      - when: {command: '^av(?:conv|probe)$'}
        explanation: Python found no `ffmpeg` on the job's `PATH`. `{command}` is only the last thing that audio libraries try in its place.
        fix:
          - Install ffmpeg in the environment or image. Without root, `conda install -c conda-forge ffmpeg` provides it.
        example: |
          Traceback (most recent call last):
            File "/usr/lib/python3.11/subprocess.py", line 12, in _execute_child
              raise child_exception_type(errno_num, err_msg, err_filename)
          FileNotFoundError: [Errno 2] No such file or directory: 'avprobe'
    examples:
      - |
        Traceback (most recent call last):
          File "/home/ana/prepare.py", line 9, in <module>
            subprocess.run(["ffmpeg", "-i", clip])
          File "/usr/lib/python3.11/subprocess.py", line 1950, in _execute_child
            raise child_exception_type(errno_num, err_msg, err_filename)
        FileNotFoundError: [Errno 2] No such file or directory: 'ffmpeg'
    near_misses: ["FileNotFoundError: [Errno 2] No such file or directory: 'labels'"]

  - id: windows-line-endings
    cause: config
    patterns: ['\\r''?: (command not found|No such file or directory)', '\^M: bad interpreter', 'script contains DOS line breaks']
    details:
      - '(?P<script>[\w./-]+\.\w*sh): (?:line \d+: .*\\r|\S+\^M)'
    title: The script has Windows line endings
    explanation: Each line[[ of `{script}`]] ends in a carriage return, which the shell takes as part of the command.
    fix: ['Convert it with `dos2unix[[ {script}]]`, and set your editor to save with LF.']
    retry: after_fix
    fix_by: user
    examples:
      - 'run.sh: line 2: $''\r'': command not found'
      - 'bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory'
      - 'sbatch: error: Batch script contains DOS line breaks (\r\n)'
    near_misses: ['run.sh: line 2: nvcc: command not found']

  - id: shell-script-error
    cause: user_code
    weight: generic
    patterns:
      - 'syntax error near unexpected token'
      - 'syntax error: unexpected end of file'
      - 'unexpected EOF while looking for matching'
      - '\d+: Syntax error: '
      - ': [Bb]ad substitution'
      - ': unbound variable'
      - ': ambiguous redirect'
      - 'Illegal option -o pipefail'
    details:
      - '(?P<script>\S+): (line )?(?P<line_number>\d+): '
    title: The shell script has an error
    explanation: The shell could not run {script|the job's script}[[ at line {line_number}]].
    fix:
      - Check that line's quotes, brackets and variables. `shellcheck` finds most such faults.
      - If it uses Bash features, start it with `#!/bin/bash`, not `sh`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?P<variable>[\w$]+): unbound variable'}
        explanation: '{script|The job''s script} reads `{variable}`[[ at line {line_number}]], which is not set, and `set -u` makes that an error.'
        fix:
          - when: {line: 'activate|conda|/etc/'}
            step: The line is in a set-up script that is not yours. Put `set +u` before you source or activate it, and `set -u` after.
          - when: {variable: '^\$?\d$'}
            step: Pass the script that argument, after its name.
          - when: {not variable: '^\$?\d$'}
            step: Set `{variable}` before that line, or give it a default with `:-`. Schedulers set many variables only when the matching option is given.
        example: 'job.sh: line 6: SLURM_ARRAY_TASK_ID: unbound variable'
      - when: {line: '\d: (?:Syntax error: (?:"\(" unexpected|redirection unexpected|Bad for loop)|Bad substitution)|Illegal option -o pipefail'}
        explanation: '{script|The job''s script} uses a Bash feature[[ at line {line_number}]], and was run by plain `sh`.'
        fix:
          - Start it with `#!/bin/bash`, and run it with `bash`, not `sh`.
        example: 'job.sh: 4: Bad substitution'
      - when: {line: 'unexpected (?:EOF|end of file)'}
        explanation: The shell reached the end of {script|the job's script} with a quote, bracket or block still open[[, at line {line_number}]].
        fix:
          - Close it; `bash -n` and `shellcheck` help to find it. If the script was edited while it ran, just run it again.
        example: 'job.sh: line 41: syntax error: unexpected end of file'
      - when: {line: '(?P<target>\S+): ambiguous redirect'}
        explanation: '{script|The job''s script} redirects to `{target}`[[ at line {line_number}]], which is empty or holds spaces.'
        fix:
          - Set that variable, and put it in double quotes.
        example: 'job.sh: line 9: $OUT: ambiguous redirect'
    examples:
      - "run.sh: line 8: syntax error near unexpected token `fi'"
      - 'run.sh: line 30: syntax error: unexpected end of file'
      - "run.sh: line 4: unexpected EOF while looking for matching `\"'"
      - 'run.sh: 3: Syntax error: "(" unexpected'
      - 'run.sh: 5: Bad substitution'
      - 'run.sh: line 6: DATA_DIR: unbound variable'
      - 'run.sh: line 7: $LOG: ambiguous redirect'
      - 'run.sh: 2: set: Illegal option -o pipefail'
    near_misses: ['+ set -euo pipefail']

  - id: shell-script-error-later
    role: warning
    patterns: ['script: line (?P<line_number>\d+): `', '\.sh: line (?P<line_number>\d+): `']
    when: {nearby: '(?s)\w(?:Error|Exception): .*syntax error near unexpected token'}
    title: The job script also has a syntax error
    explanation: The shell could not parse line {line_number}, which will stop the next run too. `bash -n` checks a script without running it.
    examples:
      - state: succeeded
        log: |
          ValueError: the spool is empty
          job.sh: line 30: syntax error near unexpected token `fi'
          job.sh: line 30: `fi'
    near_misses:
      - |
        job.sh: line 30: syntax error near unexpected token `fi'
        job.sh: line 30: `fi'

  - id: exec-format
    cause: version_mismatch
    patterns: ['[Ee]xec format error', 'cannot execute binary file', 'image''s architecture \S+ could not run on the host']
    details:
      - '[Ee]xec format error: ''(?P<program>[\w./+-]+)'''
      - '(?P<program>[\w.+-]*/[\w./+-]+): (?:[Ee]xec format error|cannot execute binary)'
      - 'architecture \((?P<built_for>\w+)\) could not run on the host''s \((?P<host_has>\w+)\)'
    title: The program is not built for this machine
    explanation: '{program|The file} is for another CPU architecture[[ ({built_for}, and the node is {host_has})]], or is a script with no `#!` line.'
    fix: ['Compare `file {program|PROGRAM}` with `uname -m` on the node, and rebuild for that. An image built on a Mac needs `--platform linux/amd64` for x86 nodes.']
    retry: after_fix
    fix_by: user
    examples: ['exec /usr/bin/python3: exec format error', 'bash: ./train: cannot execute binary file', "FATAL:   the image's architecture (arm64) could not run on the host's (amd64)"]
    near_misses: ['log format error_only']

  - id: exit-127
    cause: missing_dependency
    role: symptom
    facts: {exit_code: '127'}
    title: A command was probably not found
    explanation: The job ended with exit code 127, which shells use for a command or shared library that cannot be found.
    fix: ['Check the command''s spelling, and that its module or environment is set up inside the job.']
    retry: after_fix
    fix_by: user
    examples: [{facts: {exit_code: '127'}, state: failed}]
    near_misses: [{facts: {exit_code: '1'}, state: failed}]
