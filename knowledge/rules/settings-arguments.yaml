# Command lines that a script rejects.
version: 1
rules:
  - id: command-line-invalid
    cause: config
    patterns:
      - 'error: unrecognized arguments:'
      - 'error: the following arguments are required'
      - 'error: argument \S+(?: \S+)?: (?:invalid|expected|not allowed|ignored explicit)'
      - 'error: ambiguous option: '
      - 'error: one of the arguments '
      - 'Error: No such option'
      - 'Error: Missing (?:option|argument) '''
      - 'Error: Invalid value for '''
      - 'Error: Got unexpected extra argument'
      - 'FATAL Flags parsing error'
      - '(?:UnrecognizedFlag|IllegalFlagValue)Error: '
      - 'Could not consume arg'
      - 'The function received no value for the required argument'
      - '\.py: error: '
    unless:
      - '(?:sbatch|srun|salloc|conda|pip3?): error'
      - '\bgit: error'
    details:
      - 'unrecognized arguments: +(?P<given>\S.*)'
      - '(?i)(?:\berror|FlagError|ValueError): (?P<problem>.*[^.])'
      - '(?P<script>[\w.-]+): error: '
    title: The script rejected its command line
    explanation: 'The arguments do not match what {script|the script} accepts[[: {problem}]].'
    fix:
      - Correct the command. The script's `--help` lists what it accepts.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'required|Missing (?:option|argument)|unrecognized arguments:[\s\\]*$', nearby: '(?:line (?P<script_line>\d+):)? (?P<option>--[\w-]+)\S*: (?:command not found|No such file)'}
        title: A command is cut in two in the job script
        explanation: The shell ran `{option}` as a command[[, at line {script_line} of the job script]]. The command above it ended early, so {script|the script} did not get that option or those after it.
        fix:
          - End the line before `{option}`, and every other continued line, with a backslash (`\`). No space, comment or blank line may follow it.
        example: |
          fit.py: error: the following arguments are required: --out
          job.sh: line 9: --out: command not found
      - when: {line: 'unrecognized arguments:[\s\\]*$|unrecognized arguments: .*(?:\\| #)(?: |$)'}
        title: A stray backslash or space reached the script
        explanation: '{script|The script} was given a blank, a backslash or a comment as an argument[[, in `{given}`]].'
        fix:
          - In the job script, end each continued line with `\` and nothing after it, not even a space or a comment. Check for quoted variables that are empty.
        example: 'fit.py: error: unrecognized arguments: \ --seed 3'
      - when: {line: 'unrecognized arguments: (?P<given>.*[–—−].*)'}
        explanation: '{script|The script} does not know `{given}`, which has a typographic dash, as text copied from a document often does.'
        fix:
          - Retype the option with two plain hyphens.
        example: 'fit.py: error: unrecognized arguments: –seed 3'
      - when: {line: 'unrecognized arguments: (?P<given>(?:[Tt]rue|[Ff]alse)\b.*)'}
        explanation: '{script|The script} does not know what to do with `{given}`. The option before it is a switch, which takes no value.'
        fix:
          - Give the switch alone to turn it on, and leave it out to turn it off.
        example: 'fit.py: error: unrecognized arguments: True'
      - when: {line: 'unrecognized arguments: (?P<given>[^-\s].*)'}
        explanation: '{script|The script} was given `{given}`, which belongs to no option.'
        fix:
          - Quote any value that holds spaces, and check that each option has its `--` and as many values as it takes.
        example: 'fit.py: error: unrecognized arguments: run 7'
      - when: {line: '(?:unrecognized arguments:|No such option:?|Could not consume arg:|Unknown command line flag) ''?(?P<given>[^''(]*[^''(\s])'}
        explanation: '{script|The script} does not know `{given}`.'
        fix:
          - when: {given: '(?P<dashed>---+[\w-]+)'}
            step: '`{dashed}` has too many hyphens. An option starts with two.'
          - when: {given: '--(?:nproc|nnodes|master|rdzv|num_gpus|num_processes|node.rank)'}
            step: The launcher's own options must come before the script's name.
          - Correct the spelling against the script's `--help`, where `-` and `_` differ, or remove what this version of the script does not have.
        example: 'fit.py: error: unrecognized arguments: --warmup_step 100'
      - when: {line: 'argument (?P<option>\S+): (?:expected (?:one|at least one|\d+) argument|invalid \w+ value: ''''$)'}
        title: An option was given no value
        explanation: '`{option}` reached {script|the script} with no value. In a job script, that usually means an empty or unset variable.'
        fix:
          - when: {log: 'line (?P<script_line>\d+): (?P<word>[A-Za-z_]\w*): command not found', not word: '^(?:module|conda|mamba|source|nvcc|tput)$'}
            step: Correct line {script_line} of the job script, which ran `{word}` as a command. If that is a variable, put no spaces round its `=`, and do not write `$({word})` to read it.
          - Set the variable that follows `{option}`, and add `set -u` to catch the next one. Write a value that starts with `-` as `{option}=VALUE`.
          - when: {platform: 'slurm', option: '(?i)task|array|fold|index|idx|shard|[_-]id$'}
            step: If it is `SLURM_ARRAY_TASK_ID`, submit with `--array`, which alone sets it.
          - when: {platform: 'slurm', option: '(?i)cpu|worker|thread|core|n.?jobs|proc'}
            step: If it is `SLURM_CPUS_PER_TASK`, submit with `--cpus-per-task`, which alone sets it.
        example: 'fit.py: error: argument --fold: expected one argument'
      - when: {line: 'argument (?P<option>\S+): invalid choice: (?P<given>.*) \(choose from (?P<choices>.*)\)'}
        explanation: '{script|The script} does not accept {given} for `{option}`.'
        fix:
          - Use one of {choices}.
        example: 'fit.py: error: argument --optim: invalid choice: ''adamx'' (choose from ''adam'', ''sgd'')'
      - when: {line: 'argument (?P<option>\S+): invalid (?P<kind>\w+) value: (?P<given>.+)'}
        explanation: '`{option}` takes a value of type {kind}, and {script|the script} was given {given}.'
        fix:
          - when: {given: '\$'}
            step: The variable was not expanded. Use double quotes round it, not single ones.
          - when: {not given: '\$'}
            step: Give `{option}` one plain {kind} value. An int cannot be written as `1e5` or `2.0`, and a list is separated by spaces.
        example: 'fit.py: error: argument --steps: invalid int value: ''1e5'''
      - when: {line: '(?:arguments are required:|Missing (?:option|argument)|the required argument:) (?P<needed>.*[^.\s])'}
        title: A required argument is missing
        explanation: '{script|The script} needs {needed}, which the command did not give.'
        fix:
          - Add {needed} to the command.
          - 'If it is there already, the command ends early: look for a missing `\`, or a space, comment or blank line after one.'
        example: 'fit.py: error: the following arguments are required: --config, --out'
    examples:
      - 'train.py: error: unrecognized arguments: --lr_rate 0.1'
      - 'train.py: error: the following arguments are required: --data'
      - 'train.py: error: argument --epochs: invalid int value: '''''
      - 'train.py: error: ambiguous option: --l could match --lr, --log'
      - 'train.py: error: one of the arguments --a --b is required'
      - 'Error: No such option: --lr-rate'
      - 'Error: Missing option ''--data''.'
      - 'Error: Invalid value for ''--epochs'': ''x'' is not a valid integer.'
      - 'FATAL Flags parsing error: Unknown command line flag ''lr'''
      - 'absl.flags._exceptions.UnrecognizedFlagError: Unknown command line flag ''lr'''
      - 'ERROR: Could not consume arg: --lr'
      - "usage: train.py [-h]\ntrain.py: error: give --data or --config"
      - 'Error: Got unexpected extra argument (run7)'
      - 'ERROR: The function received no value for the required argument: data_path'
    near_misses:
      - 'usage: train.py [-h] [--data DATA]'

  - id: python-module-flag-given-a-file
    cause: config
    patterns:
      - 'Error while finding module specification for ''(?P<script>\S+\.py)'
      - 'python[\d.]*: Relative module names not supported'
    title: A file was given where Python expects a module
    explanation: '`python -m` takes the name of a module, and was given {script|a path}.'
    fix: ['Leave out `-m`, or give the dotted name without `.py`, as in `python -m package.train`.']
    retry: after_fix
    fix_by: user
    examples:
      - "/opt/env/bin/python: Error while finding module specification for 'train.py' (ModuleNotFoundError: No module named 'train')"
      - '/usr/bin/python3: Relative module names not supported'
    near_misses:
      - "/opt/env/bin/python: Error while finding module specification for 'lab.train' (ModuleNotFoundError: No module named 'lab')"
