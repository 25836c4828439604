# Guesses for errors that the data brings out, most often because there is none.
version: 1
rules:
  - id: python-nothing-to-work-on
    cause: bad_data
    weight: generic
    when:
      exception: '^(?:(?:Value|Assertion|Index|ZeroDivision|UnboundLocal)Error|StopIteration|Exception)$'
      above: '(?im)(?P<count>[\w ]{0,30}(?:\b(?:found|loaded|using|kept|total of|contains|with) 0 (?:(?:train(?:ing)?|val(?:id|idation)?|test|eval\w*|total|usable|data)[ _])?(?:samples|examples|images|files|records|rows|problems|prompts|questions|items|videos|sequences|documents|pairs|batches|instances|tasks|episodes|graphs)|(?:number of |num[ _]|total |# ?|(?:(?:train(?:ing)?|val(?:id|idation)?|test|eval\w*|total|usable|data)[ _]))(?:(?:train(?:ing)?|val(?:id|idation)?|test|eval\w*|total|usable|data)[ _])?(?:samples|examples|images|files|records|rows|problems|prompts|questions|items|videos|sequences|documents|pairs|batches|instances|tasks|episodes|graphs)(?: (?:for|in|after) [\w ]{1,20}?)? ?(?:is|:|=) *0|(?:data ?set|train\w*|val\w*|test)(?:[ _]set)?[ _.](?:size|len|length) ?(?:is|:|=)? *0))(?:$|[^.\d/%]|\.$|\. )'
      not count: '(?i)skip|miss|corrupt|invalid|fail|drop|remov|bad|duplicat|cach|exist|previous|done|process'
      not error: '(?i)cuda|gpu|unpack'
    title: The job found no data to work on
    explanation: The job stopped on `{error}`[[, raised {site}]]. Just before, it printed "{count}", so the error probably comes from empty data.
    fix:
      - Print the number of samples after loading and after each filter or split. A wrong data path or file pattern finds nothing without any error.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Loaded 0 training examples
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ValueError: spools must be all alike
      - |
        Dataset size: 0
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ZeroDivisionError: division by zero
    near_misses:
      - |
        Loaded 10 training examples
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ValueError: spools must be all alike
      - |
        Found 0 corrupt images
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ValueError: spools must be all alike
      - |
        Skipped train samples: 0
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        ValueError: spools must be all alike

  - id: python-division-by-zero
    cause: user_code
    weight: generic
    when: {exception: '^ZeroDivisionError$'}
    title: The code divided by zero
    explanation: The job stopped on `{error}`[[, raised {site}]].[[ `{operand}` is 0.]]
    fix:
      - 'Test the divisor[[ `{operand}`]] for 0 before this line, and skip the division or use a default. If it should never be 0, correct it where it is worked out.'
    retry: after_fix
    fix_by: user
    situations:
      - when:
          last_code: '(?i)[/%]=? *\(?(?:float\()?len\((?P<collection>[\w.]*(?:loader|data|(?:train|val|valid|test|eval)_?set|iterable|samples|examples|files|_dl)[\w.]*)'
        title: The job found no data to work on
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{collection}` is empty.
        fix:
          - Print the number of samples after loading and after each filter or split. A wrong data path or file pattern finds nothing without any error.
          - when: {collection: '(?i)loader|iterable|_dl'}
            step: 'If there are samples, but fewer than one batch for each rank, lower the batch size or set `drop_last=False`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              mean = total / len(val_loader)
          ZeroDivisionError: division by zero
      - when: {last_code: '(?:/|%)=? *\(?(?P<divisor>[\w.]*(?:device_count\(\)|gpus?\w*))'}
        title: The job counted no GPUs
        cause: gpu_unavailable
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{divisor}` is 0, so the job probably sees no GPU.
        fix:
          - Check that the job asks for a GPU and that `nvidia-smi` lists one inside it, or set the number of GPUs in the config.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              size = batch // torch.cuda.device_count()
          ZeroDivisionError: integer division or modulo by zero
      - when: {last_code: '(?:/|%)=? *\(?(?P<divisor>(?:self\.)?(?:args|opt|cfg|config)\.[\w.]+)'}
        title: A setting that the code divides by is 0
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{divisor}` is 0.
        fix:
          - Set `{divisor}` to 1 or more. If 0 should switch the feature off, test for that before this line.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              if i % args.save_every == 0:
          ZeroDivisionError: integer modulo by zero
      - when: {operand: '(?i)(?:steps|iters|iterations|batches|updates)_(?:per|in)_epoch|(?:^|[._])n(?:um)?_?batch(?:es)?$'}
        title: The data is smaller than one batch
        cause: bad_data
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. `{operand}` is 0, so the data does not fill even one batch.'
        fix:
          - 'Lower the batch size or add data, so that every rank gets at least one full batch.'
          - 'If there should be enough data, check its path and any filter that drops samples.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              epoch = done // self.steps_per_epoch
          ZeroDivisionError: integer division or modulo by zero
      - when: {operand: '^(?:float\()?len\((?P<collection>[\w.]+)\)'}
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. `{collection}` is empty.'
        fix:
          - when: {reached: '.'}
            step: 'Handle an empty `{collection}` before this line, by skipping that item or giving it a default result.'
          - when: {not reached: '.'}
            step: 'If `{collection}` can be empty, skip the division for that case. Otherwise correct the code or the input that should fill it.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              share = hits / len(words)
          ZeroDivisionError: division by zero
      - when: {message: modulo, last_code: '% *(?P<divisor>[\w.]+|\([^()]*(?:\([^()]*\))?[^()]*\))'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The interval `{divisor}` is 0.
        fix:
          - 'Keep `{divisor}` at 1 or more. If it is worked out with `//` or `int()`, which round down to 0, wrap that in `max(1, ...)`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              if i % log_every == 0:
          ZeroDivisionError: integer modulo by zero
      - when:
          last_code: '(?i)/=? *\(?(?:float\()?(?P<divisor>len\([\w.]+\)|[\w.]*(?:count|total|num|cnt|steps|batches|samples)\w*|n\b)'
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. `{divisor}` is 0, so nothing was counted.'
        fix:
          - when: {function: '(?i)train|eval|valid|test|epoch|^main$|^<module>$'}
            step: 'If `{divisor}` counts samples or batches, the loop got none: check the data path, the filters, and that the data fills at least one batch.'
          - 'If it is normal for `{divisor}` to be 0 at times, skip the division for that case.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              mean = running / count
          ZeroDivisionError: float division by zero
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
              ratio = a / b
          ZeroDivisionError: division by zero
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            ratio = a / b
        ZeroDivisionError: division by zero
    near_misses:
      - Step 5 finished without an error

  - id: python-unpacking
    cause: user_code
    weight: generic
    when:
      exception: '^ValueError$'
      message: '^(?:not enough|too many) values to unpack \(expected (?:at least )?(?P<expected>\d+)(?:, got (?P<got>\d+))?'
    title: The number of values does not match the names
    explanation: The job stopped on `{error}`[[, raised {site}]]. The left side names {expected} values, and the right side gives {got|more}.
    fix:
      - 'Make the number of names on the left match what the right side gives. If that is a call, check each `return` of the function, since they may differ.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '= *(?P<array>[\w.]+)\.(?:shape|size\(\))'}
        title: An array has the wrong number of dimensions
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{array}` should have {expected} dimensions, and has {got|more}.
        fix:
          - Print the shape of `{array}`, and add or remove a dimension where it is made. Look for a missing batch or channel dimension, a greyscale image, or an extra one from the tokenizer.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              b, c, h, w = x.shape
          ValueError: not enough values to unpack (expected 4, got 3)
      - when: {last_code: 'zip\(\*', got: '^0$'}
        title: The job found no data to work on
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. The list that `zip` was given is empty.
        fix:
          - Print the number of samples after loading and after each filter or split. A wrong data path or file pattern finds nothing without any error.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              xs, ys = zip(*pairs)
          ValueError: not enough values to unpack (expected 2, got 0)
      - when: {last_code: '\.r?split\('}
        title: A line does not have the expected fields
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. A piece of text should split into {expected} parts, and gives {got|more}.
        fix:
          - Print the text that fails. Skip blank lines and headers, check the separator, and pass `maxsplit` if a field can contain it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              path, label = line.split(" ")
          ValueError: too many values to unpack (expected 2)
      - when: {last_code: '(?i)^for .*(?:loader|batches|pbar|tqdm)|= *(?:batch|data|sample|next\()'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code expects {expected} items in each batch, and the dataset gives {got|more}.
        fix:
          - Make the names match what the dataset's `__getitem__` and the collator return. If the batch is a dict, look its fields up by name.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              for x, y in loader:
          ValueError: too many values to unpack (expected 2)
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
              a, b = wind(spool)
          ValueError: too many values to unpack (expected 2)
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            loss, acc = evaluate(model)
        ValueError: too many values to unpack (expected 2)
    near_misses:
      - Step 5 finished without an error

  - id: python-not-a-number
    cause: bad_data
    weight: generic
    when:
      exception: '^ValueError$'
      message: '^(?:invalid literal for int\(\) with base \d+|could not convert string to float): (?P<text>[^\n]*)'
    title: Text could not be read as a number
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - 'Find {text} in the input[[ that {place} reads]], and skip it, map it to a number or correct it.'
      - when: {text: '\d(?:[ ,;]|\\t)+-?\d'}
        step: 'It looks like several fields in one, so check the separator.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: 'environ|getenv|argv|\b(?:args|cfg|config)\b'}
        title: A setting is not a number
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. A setting or an environment variable holds {text}, where the code needs a plain number.
        fix:
          - Correct the value in the job's script or config. An unset shell variable gives an empty value, and Slurm writes some counts as `4(x2)`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = int(os.environ["SHARDS"])
          ValueError: invalid literal for int() with base 10: ''
      - when: {message: '^invalid.*: ''-?\d+(?:\.\d*|e-?\d+)'''}
        cause: user_code
        explanation: The job stopped on `{error}`[[, raised {site}]]. `int()` does not read a decimal point or an exponent.
        fix:
          - Use `float()`, or `int(float(...))` if a whole number is needed.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              y = int(row[1])
          ValueError: invalid literal for int() with base 10: '3.0'
      - when: {last_code: '\.split\(|\.stem\b|basename'}
        cause: user_code
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code takes a number out of a name or a line, and this one has another form.
        fix:
          - Skip entries that do not fit the pattern, such as the one that gave {text}, or adapt the parsing to them.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = int(name.split("-")[-1])
          ValueError: invalid literal for int() with base 10: 'best'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            y = int(row[1])
        ValueError: invalid literal for int() with base 10: 'label'
    near_misses:
      - Step 5 finished without an error

  - id: python-empty-sequence
    cause: user_code
    weight: generic
    when:
      exception: '^(?:Value|Index|Statistics)Error$'
      message: '^(?:(?:max|min)\(\) (?:arg is an empty sequence|iterable argument is empty)|Cannot choose from an empty sequence|mean requires at least one)'
    title: A list that the code needs is empty
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - 'Find why nothing was put in the list: a path or a filter that matched nothing, or a loop that never ran. Fix that, or handle the empty case.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '(?i)glob|listdir|files|ckpt|checkpoint|getm?c?time'}
        title: A search for files found none
        cause: not_found
        explanation: The job stopped on `{error}`[[, raised {site}]]. The list of files is empty, so the search matched nothing.
        fix:
          - Print the folder and the pattern, and check them from the job's working directory. On a first run there is no checkpoint to resume from, so handle that case.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              last = max(checkpoints, key=os.path.getmtime)
          ValueError: max() arg is an empty sequence
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            best = max(scores)
        ValueError: max() arg is an empty sequence
    near_misses:
      - Step 5 finished without an error

  - id: python-empty-range
    cause: bad_data
    weight: generic
    when:
      exception: '^ValueError$'
      message: '^(?:empty range (?:for|in) randrange|low >= high|high <= 0|range\(\) arg 3 must not be zero)'
    title: A number was drawn from an empty range
    explanation: The job stopped on `{error}`[[, raised {site}]]. The range's upper end is not above its lower end, so there is nothing to draw.
    fix:
      - when: {traceback: '(?i)crop|patch|window|segment|chunk|seq_?len|block_size'}
        step: 'Pad or leave out the samples that are smaller than the piece that is cut from them, or cut a smaller piece.'
      - 'Handle the case in which the bounds[[ from {variables}]] leave no room, or correct the size or the list that they come from.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: arg 3}
        title: The step of a loop is 0
        cause: user_code
        explanation: The job stopped on `{error}`[[, raised {site}]]. The third argument of `range`, its step, is 0.
        fix:
          - 'Keep the step at 1 or more. If it is worked out with `//`, which rounds down to 0, wrap that in `max(1, ...)`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              for i in range(0, n, n // parts):
          ValueError: range() arg 3 must not be zero
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            top = random.randint(0, h - crop)
        ValueError: empty range for randrange() (0, -15, -15)
    near_misses:
      - Step 5 finished without an error

  - id: python-value-not-in-list
    cause: user_code
    weight: generic
    when:
      exception: '^ValueError$'
      message: '^(?:[^\n]+ is not in list|list\.(?:remove|index)\(x\): x not in list|substring not found)'
    title: A value that the code looks for is not there
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {last_code: '(?P<searched>[\w.]+)\.(?:index|remove)\((?P<sought>[\w.]+)\)'}
        step: '`{searched}` does not hold `{sought}`. Add that value to it, or correct the case or the type of the value.'
      - 'If the value may be absent, test with `in` before this line.'
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            y = classes.index(name)
        ValueError: 'twill' is not in list
    near_misses:
      - Step 5 finished without an error

  - id: python-iterator-ended
    cause: user_code
    weight: generic
    when: {exception: '^(?:StopIteration|RuntimeError)$', error: '^StopIteration|raised StopIteration'}
    title: An iterator had nothing left to give
    explanation: The job stopped on `{error}`[[, raised {site}]]. `next()` was called on an iterator that was empty or used up.
    fix:
      - when: {traceback: &of-data '(?i)utils/data/dataloader|: [^\n]*(?:load|batch|data|train|iter\b)[^\n]*$', reached: '.'}
        step: 'The data ran out: catch `StopIteration` and make a new iterator, or train for fewer steps.'
      - when: {traceback: *of-data, not reached: '.'}
        step: 'If this came at once, the data is empty or smaller than one batch. If it came later, catch `StopIteration` and make a new iterator.'
      - when: {not traceback: *of-data}
        step: 'Give `next` a default, as in `next(items, None)`, and handle the case in which nothing is left or nothing matches.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: 'parameters\(\)'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The module has no parameters to take a device or a type from. Copies made by `DataParallel` have none.
        fix:
          - Take the device from an input tensor, or use `DistributedDataParallel` or a single GPU.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              device = next(self.parameters()).device
          StopIteration
      - when: {code: 'next\(os\.walk'}
        title: A folder does not exist
        cause: not_found
        explanation: The job stopped on `{error}`[[, raised {site}]]. `os.walk` gives nothing for a folder that does not exist.
        fix:
          - Check the folder's path from the job's working directory.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              names = next(os.walk(root))[1]
          StopIteration
      - when: {code: '(?i)next\(iter\([^)]*(?:load|data|batch|_dl|_ds|train)'}
        title: The job found no data to work on
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. There was not even a first item, so the data is empty.
        fix:
          - Print the number of samples after loading and after each filter or split. A wrong data path or file pattern finds nothing without any error.
          - when: {code: '(?i)loader|_dl'}
            step: 'If there are samples, but fewer than one batch for each rank, lower the batch size or set `drop_last=False`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              first = next(iter(loader))
          StopIteration
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            batch = next(batches)
        StopIteration
    near_misses:
      - Step 5 finished without an error
