# Guesses for an attribute that is not there.
version: 1
rules:
  - id: python-module-attribute-missing
    cause: user_code
    weight: generic
    when:
      exception: '^AttributeError$'
      message: '^module ''(?P<module>[\w.]+)'' has no attribute ''(?P<attribute>\w+)'''
      not traceback: '/transformers_modules/[^\n]*$'
    title: A module lacks a name that the code uses
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
        step: 'Python suggests `{meant}`: use that if it is what was meant.'
      - Print `{module}.__file__`. If it is yours, define `{attribute}` there or correct the name. If a file of yours hides a library of that name, rename the file.
      - If it is a library, import the submodule explicitly, or install the version that the project pins.
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: 'getattr\('}
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The code looks up `{attribute}` by a name that usually comes from the config.
        fix:
          - Correct `{attribute}` in the config to a name that `{module}` defines, with the same case, or import it in that module.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              cls = getattr(weaves, cfg.name)
          AttributeError: module 'weaves' has no attribute 'twill'
      - when: {raised_in: library, not function: '^__getattr__$'}
        title: Two packages disagree about a name
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} was written for another version of `{module}` than the one that is installed.
        fix:
          - If the name was removed, upgrade {library|the library} or install an older release of `{module}`. If it is new, upgrade `{module}`. The versions that the project pins, or `python -m pip check`, show which.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              spools.wind()
          AttributeError: module 'spools' has no attribute 'wind'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            weaves.twill()
        AttributeError: module 'weaves' has no attribute 'twill'
    near_misses:
      - 'AttributeError: ''Loom'' object has no attribute ''twill'''

  - id: python-setting-missing
    cause: user_code
    weight: generic
    when:
      exception: '^AttributeError$'
      message: '^(?:type object )?''(?P<kind>[\w.]+)'' (?:object )?has no attribute ''(?P<attribute>\w+)'''
      kind: 'Namespace$|(?:Arguments|Args|Config|Dict|Options|Flags)$'
      not line: 'OrderedDict|DatasetDict|ModuleDict'
      not traceback: '/transformers_modules/[^\n]*$'
    title: The code reads a setting that is not defined
    explanation: The job stopped on `{error}`[[, raised {site}]]. The settings have no `{attribute}`.
    fix:
      - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
        step: 'Python suggests `{meant}`: use that if it is what was meant.'
      - when: {kind: 'Namespace$'}
        step: Add `--{attribute}` to the parser with `add_argument`, or correct the name where it is read. Passing it on the command line is not enough.
      - when: {not kind: 'Namespace$'}
        step: Add `{attribute}` to the config or to `{kind}`, or correct the name where it is read.
      - when: {log: '(?i)resum|load\w* .{0,20}(?:checkpoint|ckpt)'}
        step: 'If the settings were loaded from an older checkpoint, read it with `getattr` and a default.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {raised_in: library, not function: '^__getattr', not kind: 'Namespace$'}
        title: A config does not fit the installed library
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} expects `{attribute}` in a `{kind}`, which is of the wrong class or was made for another version.
        fix:
          - Pass the config class that this version of {library|the library} documents for the call, or set `{attribute}` on the config.
          - Install the versions that the project pins in its `requirements.txt` or lock file, in a fresh environment.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              n = config.warmup
          AttributeError: 'LoomConfig' object has no attribute 'warmup'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            n = args.warmup
        AttributeError: 'Namespace' object has no attribute 'warmup'
    near_misses:
      - 'AttributeError: ''Loom'' object has no attribute ''twill'''

  - id: python-attribute-of-plain-value
    cause: user_code
    weight: generic
    when:
      exception: '^AttributeError$'
      message: '^(?:type object )?''(?P<kind>[\w.]+)'' (?:object )?has no attribute ''(?P<attribute>\w+)'''
      kind: '^(?:dict|list|tuple|str|int|float|bool|bytes|set|function|method|generator|\w*Path|numpy\.\w+|Tensor|Image|collections\.\w+)$'
      not traceback: '/transformers_modules/[^\n]*$'
    title: A value has another type than the code expects
    explanation: The job stopped on `{error}`[[, raised {site}]]. The code expects an object that has `{attribute}`, and got a value of type `{kind}`[[ in `{operand}`]].
    fix:
      - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
        step: 'Python suggests `{meant}`: use that if it is what was meant.'
      - 'Change the code that makes the value[[ `{operand}`]] so that it gives an object with `{attribute}`, or use what `{kind}` offers in place of `.{attribute}`.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '\.format(?:_map)?\(', not operand: '.', raised_in: own code}
        title: A field of a format template is wrong
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. Inside the braces of a template, a dot reads an attribute, so a field that ends in `.{attribute}` asks for that of a value of type `{kind}`.'
        fix:
          - 'Look in the template for a field with `.{attribute}` inside its braces. If that is plain text, such as the ending of a file name, move it after the closing brace.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              name = pattern.format(part=3)
          AttributeError: 'int' object has no attribute 'csv'
      - when:
          kind: '^tuple$'
          attribute: '^(?:to|cuda|cpu|shape|size|dim|ndim|dtype|device|view|reshape|float|long|half|detach|item|backward|mean|sum|squeeze|unsqueeze|permute|transpose|contiguous|numpy|tolist|astype|clone|log_softmax|softmax|argmax|flatten)$|^(?:logits|loss|last_hidden_state)$'
        fix:
          - 'Unpack the tuple, or take its tensor with `[0]`: a model, an LSTM or an attention layer returns several values. A stray trailing comma also makes a tuple.'
          - when: {attribute: 'logits|loss|hidden'}
            step: Or call the model with `return_dict=True`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = out.size(0)
          AttributeError: 'tuple' object has no attribute 'size'
      - when: {kind: '^(?:dict|list)$', attribute: '^(?:to|cuda|cpu)$'}
        fix:
          - Move each tensor inside the `{kind}` by itself, and skip items such as strings. If it should be one tensor, stack it in the collator.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              batch = batch.to(device)
          AttributeError: 'dict' object has no attribute 'to'
      - when:
          kind: '^list$'
          attribute: '^(?:to|cuda|cpu|shape|size|dim|ndim|dtype|device|view|reshape|float|long|half|detach|item|backward|mean|sum|squeeze|unsqueeze|permute|transpose|contiguous|numpy|tolist|astype|clone|log_softmax|softmax|argmax|flatten)$'
        fix:
          - Convert the list with `torch.stack`, `torch.tensor` or `np.asarray`. If a tokenizer made it, pass `return_tensors="pt"`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = ids.shape[1]
          AttributeError: 'list' object has no attribute 'shape'
      - when:
          kind: '^(?:int|float)$'
          attribute: '^(?:to|cuda|cpu|shape|size|dim|ndim|dtype|device|view|reshape|float|long|half|detach|item|backward|mean|sum|squeeze|unsqueeze|permute|transpose|contiguous|numpy|tolist|astype|clone|log_softmax|softmax|argmax|flatten)$'
        fix:
          - when: {not attribute: backward}
            step: Drop `.{attribute}` if the value is already a plain number.
          - 'If it is a sum that starts at 0, nothing was added to it: handle the empty case, and do not call `.item()` on a loss before `backward()`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              loss.backward()
          AttributeError: 'int' object has no attribute 'backward'
      - when:
          kind: '^str$'
          attribute: '^(?:to|cuda|cpu|shape|size|dim|ndim|dtype|device|view|reshape|float|long|half|detach|item|backward|mean|sum|squeeze|unsqueeze|permute|transpose|contiguous|numpy|tolist|astype|clone|log_softmax|softmax|argmax|flatten)$|^(?:get|items|keys)$'
        fix:
          - 'If the code loops over or unpacks a dict, it gets the keys: use `.items()`, or look the fields up by name.'
          - If the string is a path, JSON or a text field of the batch, load it, parse it or skip it first.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = x.to(device)
          AttributeError: 'str' object has no attribute 'to'
      - when: {kind: '^str$', attribute: '^(?:exists|mkdir|parent|stem|suffix|glob|open|is_file|is_dir|resolve)$'}
        fix:
          - Wrap the string[[ `{operand}`]] in `pathlib.Path(...)`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              out.mkdir()
          AttributeError: 'str' object has no attribute 'mkdir'
      - when: {kind: '^float$', attribute: '^(?:lower|split|strip|replace|startswith|encode)$'}
        title: A text field of the data is empty
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. A field that should be text is a number. pandas reads an empty cell as NaN, which is a `float`.
        fix:
          - Drop or fill the rows in which that column is empty, with `dropna` or `fillna("")`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              text = text.lower()
          AttributeError: 'float' object has no attribute 'lower'
      - when: {kind: '^dict$'}
        fix:
          - Write `["{attribute}"]` in place of `.{attribute}`, or turn the dict into the object that the code expects, such as a config class or a model.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              lr = cfg.lr
          AttributeError: 'dict' object has no attribute 'lr'
      - when: {kind: '^(?:function|method)$'}
        fix:
          - Call the function[[ `{operand}`]] first, with parentheses, or rename the function if it hides a module or a variable.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              names = model.state_dict.keys()
          AttributeError: 'function' object has no attribute 'keys'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            for k, v in rows.items():
        AttributeError: 'list' object has no attribute 'items'
    near_misses:
      - 'AttributeError: ''Loom'' object has no attribute ''twill'''

  - id: python-attribute-missing
    cause: user_code
    weight: generic
    when:
      exception: '^AttributeError$'
      message: '^(?:type object )?''(?P<kind>[\w.]+)'' (?:object )?has no attribute ''(?P<attribute>\w+)'''
      not traceback: '/transformers_modules/[^\n]*$'
    title: An object lacks an attribute that the code uses
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
        step: 'Python suggests `{meant}`: use that if it is what was meant.'
      - If `{kind}` is yours, define `{attribute}` or correct the name.
      - 'If `{kind}` is a library''s, `{attribute}` may belong to another version, or to the object that it wraps: install the version that the project pins, or unwrap it.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {attribute: '^module$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Only a model that is wrapped in `DistributedDataParallel` or `DataParallel` has `.module`, and this one is not wrapped.
        fix:
          - Use `getattr(model, "module", model)`, which works with one GPU and with several.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              state = model.module.state_dict()
          AttributeError: 'Loom' object has no attribute 'module'
      - when: {attribute: '^next$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Iterators no longer have a `next` method.
        fix:
          - Write `next({operand|iterator})` in place of `.next()`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = batches.next()
          AttributeError: '_LoomIter' object has no attribute 'next'
      - when: {code: '\bself\.', operand: '^self$', raised_in: own code}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Nothing had set `self.{attribute}` by then.
        fix:
          - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
            step: 'Python suggests `{meant}`: use that if it is what was meant.'
          - Set `self.{attribute}` in `{kind}.__init__`, for every setting and before it is first used. Look for an `if` that skips it, or a missing `super().__init__()`.
          - If a library's base class used to provide it, install the version that the project pins.
        example: |
          Traceback (most recent call last):
            File "loom.py", line 40, in weave
              n = self.depth
          AttributeError: 'Loom' object has no attribute 'depth'
      - when: {raised_in: library, not function: '^__getattr', operand: '^self$|^super\(\)$'}
        title: An object does not fit the installed library
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library}'s own code expects `{attribute}` on this object, so the object was made for another version or was not fully initialised.
        fix:
          - If `{kind}` is your subclass, call `super().__init__()` before anything else uses it.
          - Otherwise install the version of {library|the library} that the code, or a pickled `{kind}`, was made with.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              for hook in self._hooks:
          AttributeError: 'Loom' object has no attribute '_hooks'
      - when: {raised_in: library, not place: '.'}
        title: Two packages disagree about an object
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} expects another kind or version of `{kind}`.
        fix:
          - Run `python -m pip check`, and upgrade {acting_library|the library} together with the package that defines `{kind}`, or install the versions that the project pins.
        example: |
          Traceback (most recent call last):
            File "/opt/env/bin/loom", line 40, in <module>
              sys.exit(main())
            File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
              spool.wind()
          AttributeError: 'Spool' object has no attribute 'wind'
      - when: {acting_in: library, not function: '^__getattr'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} needs an object that has `{attribute}`, and has a `{kind}`.
        fix:
          - 'Check that what {place|the call} passes[[ to `{called_function}`]] is of a class that {acting_library|the library} supports there, since `{kind}` lacks `{attribute}`.'
          - 'If it does, two packages are out of step: install the versions that the project pins.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              spool.wind()
          AttributeError: 'Spool' object has no attribute 'wind'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            loom.twill()
        AttributeError: 'Loom' object has no attribute 'twill'
    near_misses:
      - Step 5 finished without an error
