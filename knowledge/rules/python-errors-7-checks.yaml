# Guesses for assertions, missing branches, endless recursion and commands that fail.
version: 1
rules:
  - id: python-bare-assertion
    cause: user_code
    weight: generic
    when:
      exception: '^AssertionError$'
      error: '^AssertionError(?:: (?:\S+|[^a-zA-Z]*|.?torch\.Size.*))?$'
      last_code: '^assert\b ?(?P<demand>.*)'
    title: An assertion failed
    explanation: The job stopped on `{error}`[[ at {last_place}]], where `{last_code}` did not hold.
    fix:
      - 'Find which part of the condition is false, and correct it where it is set[[, starting at {caller_place}]].'
    retry: after_fix
    fix_by: user
    situations:
      - when: {demand: '^\(?(?:os\.path\.|osp\.)?(?:exists|isfile|isdir)\(|^\(?[\w.()]+\.(?:exists|is_file|is_dir)\(\)'}
        title: A path that the job needs does not exist
        cause: not_found
        fix:
          - Print that path, and correct it or create what it names. A relative path starts from the job's working directory.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert os.path.isdir(root)
          AssertionError
      - when: {demand: '^\(?not .*exists\('}
        title: The output of an earlier run is in the way
        cause: config
        fix:
          - Choose a new output path, or move away what an earlier run left there.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert not os.path.exists(out)
          AssertionError
      - when: {demand: '^\($'}
        explanation: The job stopped on `{error}`[[ at {last_place}]], where an assertion of several lines did not hold.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert (
          AssertionError
      - when: {demand: 'isnan|isfinite|isinf'}
        title: A value became NaN or infinite
        cause: numerical
        fix:
          - If this came at the first step, look for NaN in the inputs. If it came later, lower the learning rate, clip the gradients and use bf16 in place of fp16.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert not torch.isnan(loss)
          AssertionError
      - when: {demand: '\.dtype *== *(?P<dtype>[\w.]+)'}
        title: A value has another type than the code asserts
        fix:
          - Convert what it tests to `{dtype}` where that is made, or just before this line. The dataset or the collator may have changed the type.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert mask.dtype == torch.bool
          AssertionError
      - when: {demand: '(?P<whole>[\w.()\[\]-]+) *% *(?P<part>[\w.()\[\]]+) *== *0'}
        title: One size does not divide another
        cause: config
        fix:
          - Change the settings so that `{whole}` is a multiple of `{part}`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert batch % world_size == 0
          AssertionError
      - when: {demand: '(?i)(?:world_size|n(?:um)?_?gpus?)(?:\(\))? *== *(?P<wanted>\d+)'}
        title: The code is written for another number of GPUs
        cause: config
        fix:
          - Start the job with exactly {wanted} processes, one for each GPU. To use another number, change the assertion, and adjust the batch size or the gradient accumulation to match.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert world_size == 8
          AssertionError
      - when: {demand: '^len\((?P<collection>[\w.]+)\) *(?:> *0|!= *0|>= *1|$)'}
        title: The job found no data to work on
        cause: bad_data
        fix:
          - Find why `{collection}` is empty. A wrong data path or file pattern, or a filter that drops everything, is the usual reason.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert len(files) > 0
          AssertionError
      - when: {demand: 'len\((?P<left>[\w.]+)\) *== *len\((?P<right>[\w.]+)\)'}
        title: Two lists differ in length
        fix:
          - Print the lengths of `{left}` and `{right}`, and find the items that only one has. Look for a missing or stray file, or a filter that is applied to only one.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert len(images) == len(masks)
          AssertionError
      - when: {demand: '\.shape|\.size\(|\.n?dim\b'}
        title: An array has another shape than the code asserts
        fix:
          - Print the shapes that it compares. Make the input's size, or the model's setting for it, match what the assertion demands.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert x.shape[1] == self.width
          AssertionError
      - when: {demand: '^(?P<subject>[\w.]+) in [\[({]'}
        title: A setting has a value that is not on offer
        cause: config
        fix:
          - Set `{subject}` to one of the values in that list, with the same spelling and case.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert args.weave in ['plain', 'twill']
          AssertionError
      - when: {demand: '^(?P<subject>[\w.]+) is not None'}
        title: A value that the code needs is not set
        fix:
          - 'Give `{subject}` a value: it is `None`, so an option was left out or the step that sets it did not run.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert self.vocab is not None
          AssertionError
      - when: {demand: '^\(?(?:not )?(?:self\.)?(?:args|cfg|config|opt)\.'}
        title: The settings fail a check
        cause: config
        fix:
          - Change the settings that it names, on the command line or in the config, so that the condition holds.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              assert args.depth > args.width
          AssertionError
      - when: {raised_in: library, not place: '.'}
        title: A library failed in its own code
        cause: unknown
        explanation: The job stopped on `{error}`[[, raised {site}]].[[ That line is `{last_code}`.]] None of the job's own code is in the traceback, so a setting, the data or a package's version led there.
        fix:
          - Compare the settings and the data with an example of {library|the library} that works, starting with those that this line reads.
          - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
        retry: null
        fix_by: null
        example: |
          Traceback (most recent call last):
            File "/opt/env/bin/loom", line 40, in <module>
              sys.exit(main())
            File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
              assert wound
          AssertionError
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            assert spools > 2
        AssertionError
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            assert spools > 2
        AssertionError: there are too few spools

  - id: python-not-implemented
    cause: user_code
    weight: generic
    when: {exception: '^NotImplementedError$', error: '^NotImplementedError(?:: \S+)?$'}
    title: The code has no branch for this case
    explanation: The job stopped on `{error}`[[, raised {site}]].[[ `{function}` does not handle the value or the class that it was given.]]
    fix:
      - Read the `if` branches above {last_place|that line}, and use a name that they accept, such as that of a dataset or a model, or add a branch for yours.
      - when: {not function: '^(?:<module>|main)$|^_?(?:get|build|create|make|load)_'}
        step: If it is a method of a base class, override it in the subclass, and check its spelling and indentation.
    retry: after_fix
    fix_by: user
    situations:
      - when: {function: '^_?default_compute_score$'}
        title: verl has no reward function for this dataset
        cause: config
        explanation: verl chooses its reward function by each row's `data_source`, and has none for the value in this dataset.
        fix:
          - Set `custom_reward_function.path` and `custom_reward_function.name` to your own function, or give the rows a `data_source` that verl knows, such as `openai/gsm8k`.
        example: |
          Traceback (most recent call last):
            File "/work/verl/utils/reward_score/__init__.py", line 57, in default_compute_score
              raise NotImplementedError
          NotImplementedError
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            main()
          File "train.py", line 57, in run
            raise NotImplementedError
        NotImplementedError
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        NotImplementedError: twill is not written yet

  - id: python-recursion
    cause: user_code
    weight: generic
    when: {exception: '^RecursionError$'}
    title: A function calls itself without end
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Find the frames that repeat in the traceback, and break that circle. A function that was patched or wrapped twice often calls itself.
      - Raise `sys.setrecursionlimit` only if the data really is nested that deeply.
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: '(?s) in __getattr__:.* in __getattr__:'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `__getattr__` reads an attribute that is not set yet, as happens while an object is copied or unpickled, and so calls itself.
        fix:
          - In `__getattr__`, raise `AttributeError` for the name of the wrapped object itself.
        example: |
          Traceback (most recent call last):
            File "wrap.py", line 40, in __getattr__
              return getattr(self.inner, name)
            File "wrap.py", line 57, in __getattr__
              return getattr(self.inner, name)
          RecursionError: maximum recursion depth exceeded
      - when: {traceback: '(?s) in __getitem__: [^\n]*(?:__getitem__\(|self\[)'}
        title: No sample of the dataset can be loaded
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. The dataset tries another sample whenever one fails to load, and every one fails.
        fix:
          - Print the exception that `__getitem__` catches. A wrong data path is the usual reason.
        example: |
          Traceback (most recent call last):
            File "data.py", line 40, in __getitem__
              return self.__getitem__(i + 1)
          RecursionError: maximum recursion depth exceeded
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            walk(tree)
        RecursionError: maximum recursion depth exceeded
    near_misses:
      - Step 5 finished without an error

  - id: python-changed-while-looping
    cause: user_code
    weight: generic
    when: {exception: '^RuntimeError$', message: '(?:changed size|keys changed|mutated) during iteration'}
    title: A collection was changed inside a loop over it
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Loop over a copy, as in `for key in list(items):`. If another thread changes it, take the copy under a lock.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            for key in state:
        RuntimeError: dictionary changed size during iteration
    near_misses:
      - Step 5 finished without an error

  - id: python-file-closed
    cause: user_code
    weight: generic
    when: {exception: '^ValueError$', message: '^I/O operation on closed file', raised_in: own code}
    title: The code uses a file after closing it
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Move this line inside the `with` block that opens the file, or close the file only after its last use.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            out.write(text)
        ValueError: I/O operation on closed file.
    near_misses:
      - Step 5 finished without an error

  - id: python-math-out-of-range
    cause: numerical
    weight: generic
    when:
      exception: '^(?:Overflow|Value)Error$'
      message: '^(?:math (?:range|domain) error|cannot convert float (?:infinity|NaN) to integer|\(34, '')'
    title: A number is out of range
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {last_code: 'exp\('}
        step: The value given to `exp` is above 709. If it is a loss, training has diverged, or the loss is a sum where a mean is meant.
      - when: {message: domain}
        step: '`log` or `sqrt` was given zero or a negative number: clamp the value to a small positive one.'
      - when: {message: 'to integer'}
        step: 'Test the value with `math.isfinite` before it is converted, and look for a division by 0 or an empty mean where it is worked out.'
      - when: {not message: 'domain|to integer', not last_code: 'exp\('}
        step: 'The result is too large for a float. Clamp the input[[ from {variables}]], or work with logarithms.'
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            ppl = math.exp(loss)
        OverflowError: math range error
    near_misses:
      - Step 5 finished without an error

  - id: python-wait-timed-out
    cause: unknown
    weight: generic
    when: {exception: '^(?:TimeoutError|TimeoutExpired)$', place: '.'}
    title: A wait ran out of time
    explanation: The job stopped on `{error}`[[, raised {site}]]. The log does not show whether the other side was slow, stuck or gone.
    fix:
      - Check that what {place} waits for, such as a server, a worker or a command, was running, and read its own log.
      - If it was only slow, raise the timeout of that call.
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            result = future.result(timeout=60)
        TimeoutError
    near_misses:
      - Step 5 finished without an error

  # This is not a guess, since an exception that only passes on a failure gets none.
  - id: python-command-failed
    cause: unknown
    role: symptom
    when:
      exception: '^CalledProcessError$'
      message: '^Command ''(?P<command>[^\n]+)'' (?:returned non-zero exit status (?P<status>\d+)|died with <?(?:Signals\.)?(?P<killer>\w+))'
      place: '.'
      not library_frames: '-packages/'
    title: A command that the job ran failed
    explanation: 'The job stopped on `CalledProcessError`: {place} ran `{command}`, which [[exited with status {status}]][[was ended by {killer}]]. The log does not show why.'
    fix:
      - Run that command by itself in the job's environment. If the call captures its output, print the exception's `stderr`.
    situations:
      - when: {status: '^127$'}
        title: A command that the job runs is not installed
        cause: missing_dependency
        explanation: The job stopped because the shell could not find the program in `{command}`, which {place|the code} runs.
        fix:
          - Install that program or load its module in the job's script, or give its full path.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              subprocess.run(command, check=True)
            File "/opt/env/lib/python3.11/subprocess.py", line 57, in run
              raise CalledProcessError(retcode, process.args)
          subprocess.CalledProcessError: Command '['spin', 'a.txt']' returned non-zero exit status 127.
      - when: {command: 'git\W+(?:rev-parse|describe|log|diff|status|branch)', status: '^12[89]$'}
        title: The code asks git about a folder that it cannot read
        cause: config
        explanation: The job stopped because `{command}` failed at {place|its start}. The job probably runs outside a git checkout, or in one that another account owns.
        fix:
          - Run the job from a clone of the repository, or catch the error where the code records the commit.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              commit = subprocess.check_output(command)
          subprocess.CalledProcessError: Command '['git', 'rev-parse', 'HEAD']' returned non-zero exit status 128.
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            subprocess.run(command, check=True)
          File "/opt/env/lib/python3.11/subprocess.py", line 57, in run
            raise CalledProcessError(retcode, process.args)
        subprocess.CalledProcessError: Command '['spin', 'a.txt']' returned non-zero exit status 1.
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            kit.build(model)
          File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
            check(options)
        subprocess.CalledProcessError: Command '['python', 'a.py']' returned non-zero exit status 1.
