# Guesses for a value of the wrong type, which is most often None.
version: 1
rules:
  - id: python-value-is-none
    cause: user_code
    weight: generic
    when:
      exception: '^(?:Type|Attribute)Error$'
      message: '^[^\n]*(?:\bNoneType\b|\bNone\b is not)'
      not traceback: '/transformers_modules/[^\n]*$'
    title: A value is None where the code needs one
    explanation: The job stopped on `{error}`[[, raised {site}]].[[ `{operand}` is `None` there.]]
    fix:
      - when: {code: '\b(?P<option>(?:args|opt|cfg|config)\.\w+)(?:[^\w(.]|$)'}
        step: 'If `{option}` is the one, set it on the command line or in the config.'
      - Find where the value[[ `{operand}`]] is set, and make sure that it gets a value or that the line is skipped without one. Look for a function that returns nothing on some path, a `.get()` that found nothing, or an option that was left unset.
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '(?:environ\.get|getenv)\([''"](?P<variable>\w+)[''"]\)'}
        title: An environment variable is not set
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The environment variable `{variable}` is not set, so reading it gave `None`.
        fix:
          - when: {variable: 'RANK$|WORLD_SIZE|^MASTER_'}
            step: Start the script with `torchrun`, which sets `{variable}`.
          - when: {variable: '^SLURM_ARRAY'}
            step: Submit the job with `sbatch --array`, which sets `{variable}`.
          - Export `{variable}` in the job's script, or give the lookup a default.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = int(os.getenv("LOOM_SHARDS"))
          TypeError: int() argument must be a string, a bytes-like object or a real number, not 'NoneType'
      - when:
          operand: '(?i)imread|^(?:\w+_)?(?:img|image|im|frame|mask)s?(?:_\w+|\d)?$'
          traceback: 'imread| in (?:__getitem__|\w*(?:load|read)_?im\w+):'
          raised_in: own code
        title: An image could not be read
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{operand}` is `None`. OpenCV returns that, and raises nothing, for an image that is missing or unreadable.
        fix:
          - Print the path just before the image is read, and check the data folder, the extension and its case. If only a few files are affected, replace them or leave them out.
        example: |
          Traceback (most recent call last):
            File "data.py", line 40, in __getitem__
              h, w = image.shape[:2]
          AttributeError: 'NoneType' object has no attribute 'shape'
      - when: {message: 'attribute ''(?:group|groups|groupdict|span)'''}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A regular expression did not match, so the search returned `None`.
        fix:
          - Print the text that was searched. Widen the pattern, or test the match before using it, so that an odd file name or model output is skipped.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = re.search(pattern, name).group(1)
          AttributeError: 'NoneType' object has no attribute 'group'
      - when: {operand: '\.grad(?:\.data)?$'}
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. `{operand}` is `None`: that tensor is frozen or took no part in the loss, or `backward()` has not run since `zero_grad()`.'
        fix:
          - Skip parameters whose `grad` is `None`. If this one should learn, check its `requires_grad` and that the loss uses it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              total += p.grad.norm()
          AttributeError: 'NoneType' object has no attribute 'norm'
      - when: {operand: '^wandb\.run$|(?:writer|logger|run|tracker)$', raised_in: own code}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{operand}` is `None`. Loggers are usually made only on rank 0, or only when logging is switched on.
        fix:
          - Put this line under the same condition as the code that creates `{operand}`, or create it before this line runs.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              writer.add_scalar("loss", loss)
          AttributeError: 'NoneType' object has no attribute 'add_scalar'
      - when: {operand: '^(?:self\.)?(?:args|opt|cfg|config)\.(?P<option>\w+)$'}
        title: An option that the code needs is not set
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The option `{option}` was not given, so `{operand}` is `None`.
        fix:
          - Set `{option}` on the command line or in the config, or give it a default.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              names = args.tasks.split(",")
          AttributeError: 'NoneType' object has no attribute 'split'
      - when: {message: 'PathLike|path should be'}
        title: A path is not set
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. A path is `None`, usually because its option or environment variable was not set.
        fix:
          - when: {code: '\b(?P<option>(?:args|opt|cfg|config)\.\w+)(?:[^\w(.]|$)'}
            step: 'Set `{option}` on the command line or in the config, or whichever other part of this path is `None`.'
          - when: {not code: '\b(?:args|opt|cfg|config)\.\w+(?:[^\w(.]|$)'}
            step: 'Give a value to the path that {place|this call} uses[[, which comes from {variables}]].'
          - when: {library_frames: tokeniz}
            step: 'The tokenizer''s folder may lack its vocabulary file, such as `tokenizer.model`: copy it from the base model.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              out = os.path.join(args.output, "a")
          TypeError: expected str, bytes or os.PathLike object, not NoneType
      - when: {message: '^cannot unpack'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The function on the right of the assignment returned `None`.
        fix:
          - Give that function a `return` on every path. A branch that is missing for the current setting, or an `except` that only prints, is the usual reason.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              train, val = get_data(name)
          TypeError: cannot unpack non-iterable NoneType object
      - when: {message: format string}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A value that is formatted as a number is `None`, as a metric is before it has been computed.
        fix:
          - Format the value only if it is not `None`, or start it at `float("nan")`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              print(f"{best:.3f}")
          TypeError: unsupported format string passed to NoneType.__format__
      - when: {raised_in: library, passed: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{passed}` passes `None`, and {library|the library} needs a value.
        fix:
          - Make sure that `{passed}` has a value at {place|the call}. Look for a function that returns nothing on some path, a `.get()` that found nothing, or an option that was left unset.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model, padder=padder)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              padder.pad(rows)
          AttributeError: 'NoneType' object has no attribute 'pad'
      - when: {raised_in: library, place: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} found `None`[[ in `{operand}`]], so something that it needs was not passed or set up.
        fix:
          - when: {code: '\b(?P<option>(?:args|opt|cfg|config)\.\w+)(?:[^\w(.]|$)'}
            step: 'If `{option}` is the one, set it on the command line or in the config.'
          - 'Supply the argument that is `None` or left out at {place}.[[ That line passes {variables}.]]'
          - If all are set, check that {library|the library}'s version is the one that the project pins.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              self.padder.pad(rows)
          AttributeError: 'NoneType' object has no attribute 'pad'
      - when: {raised_in: library}
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} found `None`[[ in `{operand}`]], so a setting or a field of the data that it needs is probably missing.
        fix:
          - Compare the config and a record of the data with an example of {library|the library} that works, and supply what is missing.
          - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
        example: |
          Traceback (most recent call last):
            File "/opt/env/bin/loom", line 40, in <module>
              sys.exit(main())
            File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
              self.padder.pad(rows)
          AttributeError: 'NoneType' object has no attribute 'pad'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            self.scheduler.step()
        AttributeError: 'NoneType' object has no attribute 'step'
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            n = args.warmup * 2
        TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        TypeError: odd state

  - id: python-number-is-text
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '(?:not supported between instances of|unsupported operand type\(s\) for [^:]+:) (?:''str'' and ''(?:int|float|Tensor)''|''(?:int|float|Tensor)'' and ''str'')|can''t multiply sequence by non-int of type|must be real number, not str|''str'' object cannot be interpreted as an integer'
    title: A number is held as text
    explanation: The job stopped on `{error}`[[, raised {site}]]. A value is a string, or another sequence, where a number is needed.[[ That line reads {variables}.]]
    fix:
      - Convert it with `float()` or `int()` where it is read. Environment variables, CSV fields and `argparse` options without `type=` are all text.
      - when: {not code: 'environ|getenv|argv|\.split\('}
        step: 'If it comes from YAML, write `1.0e-4` in place of `1e-4`, which PyYAML reads as text.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'pow\(\): ''str''', library_frames: 'torch/optim/', last_code: '(?P<setting>\w+) \*\* '}
        title: A setting was read as text, not as a number
        cause: config
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. The value of `{setting}` is text, where a number is needed.'
        fix:
          - 'Pass `float(...)` for `{setting}` where the scheduler or the optimizer is made. If it comes from YAML, remove any quotes, and write `5.0e-1` in place of `5e-1`, which PyYAML reads as text.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              scheduler.step()
            File "/opt/env/lib/python3.11/site-packages/torch/optim/lr_scheduler.py", line 57, in get_lr
              return [base * self.gamma ** n for base in bases]
          TypeError: unsupported operand type(s) for ** or pow(): 'str' and 'int'
      - when: {raised_in: library, library_frames: 'torch/optim/'}
        title: A setting was read as text, not as a number
        cause: config
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. A setting of the optimizer or its scheduler is text, where a number is needed.[[ The line that failed is `{last_code}`.]]'
        fix:
          - 'Pass that setting through `float(...)`. If it comes from YAML, remove any quotes, and write `1.0e-4` in place of `1e-4`, which PyYAML reads as text.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              scheduler.step()
            File "/opt/env/lib/python3.11/site-packages/torch/optim/lr_scheduler.py", line 57, in step
              new = max(old * self.factor, self.min_lrs[i])
          TypeError: '>' not supported between instances of 'str' and 'float'
      - when: {code: '(?i)\b(?:args|opts?|cfg|conf\w*|hparams|params|flags|settings|options)\b|_(?:args|cfg|config)\b'}
        title: A setting was read as text, not as a number
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. A setting that should be a number was read as text.
        fix:
          - In YAML, remove any quotes, and write `1.0e-4` in place of `1e-4`, which PyYAML reads as text. For an `argparse` option, add `type=float` or `type=int`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              lr = cfg["lr"] / 10
          TypeError: unsupported operand type(s) for /: 'str' and 'int'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            if loss < floor:
        TypeError: '<' not supported between instances of 'float' and 'str'
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        TypeError: '<' not supported between instances of 'dict' and 'dict'

  - id: python-operands-do-not-fit
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '(?:not supported between instances of|unsupported operand type\(s\) for [^:]+:) ''(?P<left>[\w.]+)'' and ''(?P<right>[\w.]+)''|can only concatenate \w+ \(not'
    title: Two values have types that do not go together
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: '''(?:method|function|builtin_function_or_method)'''}
        step: 'One side is a function that was not called: add its parentheses, as in `loss.item()`.'
      - when: {message: 'for /: ''str'' and ''str'''}
        step: Wrap the first part in `pathlib.Path(...)`, or join the parts with `os.path.join`.
      - when: {message: 'concatenate str|Path'}
        step: Build the text with an f-string, or convert the other value with `str()`.
      - when: {message: '''(?:tuple|list|dict)'''}
        step: 'One side is a whole tuple, list or dict: take the item that you need from it. A function that returns several values, or a stray trailing comma, gives a tuple.'
      - Convert one side so that both have the same type.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            total += score(batch)
        TypeError: unsupported operand type(s) for +=: 'float' and 'tuple'
    near_misses:
      - Step 5 finished without an error

  - id: python-wrong-kind-of-index
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^(?:(?P<kind>string|list|tuple|byte) indices must be|slice indices must be|''(?:numpy\.)?float\d*'' object cannot be interpreted as an integer)'
    title: An index has the wrong type
    explanation: The job stopped on `{error}`[[, raised {site}]]. An index or a count must be a whole number.
    fix:
      - Use `//` in place of `/` where the number is worked out, or wrap it in `int()`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {kind: string}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code looks up a field in the value[[ `{operand}`]], but that is a string, not a record.
        fix:
          - 'If the loop runs over a dict, or over a slice or a batch of a dataset, it yields the field names: loop over the records, or use `.items()`.'
          - If the string holds JSON, parse it with `json.loads` first.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              text = row["text"]
          TypeError: string indices must be integers, not 'str'
      - when: {message: ', not str'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code looks up a field by name, but the value[[ `{operand}`]] is a {kind|list}, not a dict.
        fix:
          - 'Index the {kind|list}[[ `{operand}`]] by position, or loop over its items.'
          - when: {last_code: '(?i)batch|sample|inputs'}
            step: 'To look fields up by name, make the dataset and the collator return a dict.'
          - when: {kind: tuple, last_code: '(?i)out'}
            step: 'If it is a model''s output, pass `return_dict=True`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = batch["image"]
          TypeError: list indices must be integers or slices, not str
      - when: {message: ', not (?:tuple|list)'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The value[[ `{operand}`]] is a plain {kind|list}, and only arrays and tensors take several indices at once.
        fix:
          - Convert it with `np.asarray` or `torch.stack`. If it is a tuple that a layer returned, take the tensor out first, usually with `[0]`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              last = out[:, -1]
          TypeError: tuple indices must be integers or slices, not tuple
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            for i in range(n / 2):
        TypeError: 'float' object cannot be interpreted as an integer
    near_misses:
      - Step 5 finished without an error

  - id: python-not-a-collection
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '(?:^|non-iterable |of type )''?(?P<kind>[\w.]+)''? (?:object is not (?:subscriptable|iterable)|object$|object\n|has no len\(\)|is not iterable|object does not support item assignment)'
    title: A value is not the collection that the code expects
    explanation: The job stopped on `{error}`[[, raised {site}]]. The code treats the value[[ `{operand}`]] as a collection, but it is a `{kind}`.
    fix:
      - 'Make the code that sets it[[ (`{operand}`)]] give a list or a dict, or use the `{kind}` directly if only one value is meant.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {kind: '^(?:method|function|builtin_function_or_method)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A function is used without being called.
        fix:
          - Add its parentheses, as in `d.items()` or `x.size(0)`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              for k, v in parts.items:
          TypeError: 'method' object is not iterable
      - when: {message: '^cannot unpack'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The line expects several values, and the right side gives a single `{kind}`.
        fix:
          - Assign the result to one name, or make the function return all the values on every path.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              loss, acc = evaluate(model)
          TypeError: cannot unpack non-iterable float object
      - when: {kind: '(?i)^(?:generator|map|zip|filter|dict_\w+|set|\w*DataLoader|\w*Iterable\w*)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A `{kind}` can be looped over, but not indexed, and often has no length.
        fix:
          - Use `next(iter(...))` for its first item, or `list(...)` if it is small. For streamed data, set the number of steps yourself.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              first = loader[0]
          TypeError: 'DataLoader' object is not subscriptable
      - when: {kind: 'Namespace|Config|Arguments'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A `{kind}` holds its settings as attributes, not as the items of a dict.
        fix:
          - Write `args.name` in place of `args["name"]`, or convert the object with `vars()`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              lr = args["lr"]
          TypeError: 'Namespace' object is not subscriptable
      - when: {kind: 'Dataset$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The class `{kind}` lacks a method that a dataset needs.
        fix:
          - Define `__len__` and `__getitem__` in `{kind}`, and check their spelling and indentation.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = len(data)
          TypeError: object of type 'LoomDataset' has no len()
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
              h = size[0]
          TypeError: 'int' object is not subscriptable
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            h = size[0]
        TypeError: 'int' object is not subscriptable
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            loss, acc = evaluate(model)
        TypeError: cannot unpack non-iterable float object
    near_misses:
      - Step 5 finished without an error

  - id: python-not-json-serialisable
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^Object of type ''?(?P<kind>\w+)''? is not JSON serializable|^keys must be str, int'
    title: A value cannot be written as JSON
    explanation: The job stopped on `{error}`[[, raised {site}]]. JSON holds only plain numbers, text, lists and dicts.
    fix:
      - when: {kind: '^(?:u?int\d+|float\d+|bool_?)$'}
        step: Convert the NumPy `{kind}` with `.item()` before it is saved or logged.
      - when: {kind: 'Tensor|ndarray|Array'}
        step: Convert the `{kind}` with `.item()` if it is one number, or with `.tolist()`, before it is saved or logged.
      - when: {kind: 'Config$'}
        step: Convert the `{kind}` to a plain dict first, with `OmegaConf.to_container(cfg, resolve=True)` or its own `to_dict()`.
      - when: {kind: '^(?:Request|Completion)Output$'}
        step: Save the text in place of vLLM's `{kind}`. For each result of `generate`, that is `result.outputs[0].text`.
      - when: {kind: '^ChatCompletion'}
        step: Save `response.choices[0].message.content`, or the whole response with `.model_dump()`.
      - when: {kind: '^(?:set|frozenset|dict_keys|dict_values|range|map|generator|deque)$'}
        step: Convert the `{kind}` with `list()` first.
      - when: {kind: '^(?:DataFrame|Series)$'}
        step: Convert the `{kind}` with `.to_dict()` first.
      - when: {kind: '^Namespace$'}
        step: Save `vars(args)` in place of the arguments' object.
      - when: {not kind: '^(?:u?int\d+|float\d+|bool_?|(?:Request|Completion)Output|set|frozenset|dict_keys|dict_values|range|map|generator|deque|DataFrame|Series|Namespace)$|^ChatCompletion|Tensor|ndarray|Array|Config$'}
        step: Save only the plain fields that you need[[ from the `{kind}`]], or leave it out. If it is only for the record, pass `default=str` to `json.dump`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            json.dump(scores, out)
          File "/opt/env/lib/python3.11/json/encoder.py", line 57, in default
            raise TypeError(text)
        TypeError: Object of type float32 is not JSON serializable
    near_misses:
      - Step 5 finished without an error

  - id: python-format-string
    cause: user_code
    weight: generic
    when:
      exception: '^(?:Type|Value|Index)Error$'
      message: '^(?:unsupported format string passed|not (?:all|enough) arguments (?:converted|for format)|Unknown format code|Invalid format specifier|Replacement index \d|%\w format: )'
    title: A format string does not fit its values
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'passed to (?P<kind>[\w.]+)\.__format__'}
        step: A format such as `:.4f` needs one number, and got a `{kind}`. Reduce it first, as with `.mean().item()`, or format each item.
      - when: {not message: passed to}
        step: 'Give each placeholder exactly one value of its type: `d` needs an integer and `f` a number. Write a literal percent sign as `%%`.'
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            print(f"{loss:.4f}")
        TypeError: unsupported format string passed to Tensor.__format__
    near_misses:
      - Step 5 finished without an error

  - id: python-unhashable
    cause: user_code
    weight: generic
    when: {exception: '^TypeError$', message: 'unhashable type: ''(?P<kind>[\w.]+)'''}
    title: A value cannot be used as a key
    explanation: The job stopped on `{error}`[[, raised {site}]]. A `{kind}` cannot be the key of a dict or a member of a set.
    fix:
      - when: {kind: '^slice$'}
        step: The code slices a dict as if it were a list or a tensor. Take the field that you need from it first.
      - when: {not kind: '^slice$'}
        step: Use one item of the `{kind}`, or convert it to a tuple.
      - when: {kind: '^list$', traceback: 'datasets/arrow_dataset'}
        step: In a batched `map`, each field is a list, so loop over it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            y = label_ids[row["label"]]
        TypeError: unhashable type: 'list'
    near_misses:
      - Step 5 finished without an error

  - id: python-cannot-convert
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^(?:(?:int|float)\(\) argument must be .*, not ''(?P<kind>[\w.]+)''|sequence item \d+: expected str instance|expected str, bytes or os\.PathLike object)'
    title: A value cannot be converted as the code asks
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {kind: '.'}
        step: Take one number from the `{kind}`, or convert each of its items.
      - when: {message: '^sequence'}
        step: Convert each item with `str()` before joining them.
      - when: {message: PathLike}
        step: Pass a single path. An option with `nargs` gives a list, and a stray trailing comma gives a tuple.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            x = float(scores)
        TypeError: float() argument must be a string or a real number, not 'list'
    near_misses:
      - Step 5 finished without an error

  - id: python-bytes-and-text
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: 'a bytes-like object is required|argument must be str, not bytes|on a bytes-like object|can''t concat str to bytes'
    title: Text and bytes are mixed
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Open the file with `"rb"` or `"wb"` for pickles and other binary data, and without the `b` for text. Convert other values with `.decode()` or `.encode()`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            pickle.dump(rows, out)
        TypeError: write() argument must be str, not bytes
    near_misses:
      - Step 5 finished without an error
