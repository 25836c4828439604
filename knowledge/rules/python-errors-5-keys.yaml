# Guesses for a key or an index that is not there.
version: 1
rules:
  - id: python-variable-unset
    cause: config
    weight: generic
    when:
      exception: '^KeyError$'
      message: '^''(?P<variable>\w+)'''
      traceback: '(?:/os\.py|<frozen os>) in __getitem__:[^\n]*$|environ\[[^\n]*$'
    title: An environment variable is not set
    explanation: The job reads the environment variable `{variable}`[[ at {place}]], and stopped on `{error}` because it is not set.
    fix:
      - when: {variable: '^CUDA_VISIBLE_DEVICES$'}
        step: Check that the job asks for a GPU, since the scheduler sets `{variable}` only then.
      - Export `{variable}` in the job's script or spec, before the program starts. A job may not read `.bashrc`, and a container does not inherit your shell's variables.
      - If it is optional, read it with `os.environ.get` and a default.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            root = os.environ["LOOM_HOME"]
          File "<frozen os>", line 57, in __getitem__
        KeyError: 'LOOM_HOME'
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            root = places["LOOM_HOME"]
        KeyError: 'LOOM_HOME'

  - id: python-key-missing
    cause: user_code
    weight: generic
    when: {exception: '^KeyError$', message: '^(?P<key>[^\n]+)', not key: '\S+ \S+ \S+ \S+ \S'}
    title: A key is missing from a dictionary
    explanation: The job stopped on `{error}`[[, raised {site}]].[[ `{operand}` has no key {key}.]]
    fix:
      - 'Add {key} where the dictionary[[ `{operand}`]] is built, or correct the name. If it may be absent, read it with `.get()`.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '\.format\(', raised_in: own code}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The template has {key} in braces, and `format` was given no such value.
        fix:
          - Pass {key} to `format`. If the braces are literal, as in a JSON example in a prompt, double them.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              text = PROMPT.format(question=q)
          KeyError: 'answer'
      - when: {operand: '(?i)^(?:self\.)?\w*(?:cfg|conf|config|hparams|params|opts?|args|settings|options)\b'}
        title: The config lacks a key
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The config[[ in `{operand}`]] has no {key}.
        fix:
          - Add {key} to the settings that `{operand}` is read from, at that level, or correct its spelling. If it is optional, read it with `.get()` and a default.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              n = config["train"]["warmup"]
          KeyError: 'warmup'
      - when: {operand: '(?i)(?:2|_to_)(?:id|idx|index|label)|vocab|stoi|label_?map|class_?map'}
        title: The data holds a value that the mapping lacks
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. The data holds {key}, which is not in `{operand}`.
        fix:
          - Build `{operand}` from every split, or map unknown values to a default. Check for a difference in case, spacing or type, such as `1` and `"1"`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              y = label2id[name]
          KeyError: 'Twill'
      - when:
          operand: '(?i:registry|factory|entrypoints|__dict__|globals\(\))|^(?:\w+\.)*[A-Z_]{4,}$'
          last_code: '\[[a-z_][\w.]*(?:\[[''"]\w+[''"]\]|\.lower\(\))?\]'
        title: A setting names something that is not registered
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. {key} is not among the names that `{operand}` offers.
        fix:
          - Print the keys of `{operand}`, and use one of them in the config or on the command line.
          - If {key} is new, register it, and import the module that does so before this line runs.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              cls = WEAVES[args.weave]
          KeyError: 'twil'
      - when: {operand: '(?i)state_?dict|ckpt|checkpoint|weights'}
        title: The checkpoint lacks an entry
        cause: checkpoint
        explanation: The job stopped on `{error}`[[, raised {site}]]. The saved state in `{operand}` has no {key}, so it was written by other code or for another model.
        fix:
          - Print its keys. Look for a prefix such as `module.`, or for weights nested under `model` or `state_dict`, and load the part that matches.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              w = weights["head.weight"]
          KeyError: 'head.weight'
      - when: {operand: '(?i)^(?:self\.)?(?:\w*batch|inputs?|features?)$'}
        title: The batch lacks a field
        explanation: The job stopped on `{error}`[[, raised {site}]]. The batch has no field {key}.
        fix:
          - Print the keys of one batch. Make the dataset and the collator return {key}, or use the name that they give it.
          - when: {traceback: 'transformers/trainer\.py'}
            step: Set `remove_unused_columns=False`, since the Trainer drops columns that the model does not name.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              mask = batch["mask"]
          KeyError: 'mask'
      - when: {operand: '(?i)^(?:examples?|samples?|row|record|item|entry|ann\w*|ex|line|doc|data_point|instance)$'}
        title: A record of the data lacks a field
        cause: bad_data
        explanation: The job stopped on `{error}`[[, raised {site}]]. A record of the data has no field {key}.
        fix:
          - Print the keys of that record. Rename the field in the data or in the code, or skip the records that lack it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              text = example["question"]
          KeyError: 'question'
      - when: {operand: '(?i)metric|result|logs?$|history|stats|scores|outputs?$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Nothing had put {key} in `{operand}` by then.
        fix:
          - Print its keys, and use the name that is really reported, which may have a prefix such as `eval_` or `val_`. If {key} comes only on some steps, test for it first.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              best = metrics["accuracy"]
          KeyError: 'accuracy'
      - when: {raised_in: library, place: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} looked for {key}[[ in `{operand}`]].
        fix:
          - If {key} is a name that you chose, check its spelling, and whether this version of {library|the library} knows it.
          - Otherwise add {key} to the data or the options that {place} passes.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              kind = kinds[name]
          KeyError: 'twill'
      - when: {raised_in: library, library: '.'}
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} looked for {key}[[ in `{operand}`]].
        fix:
          - If {key} is a value in your config, check its spelling, and whether this version of {library|the library} knows it. Otherwise add that field to the config or the data.
        example: |
          Traceback (most recent call last):
            File "/opt/env/bin/loom", line 40, in <module>
              sys.exit(main())
            File "/opt/env/lib/python3.11/site-packages/loomkit/cli.py", line 57, in main
              kind = kinds[name]
          KeyError: 'twill'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            n = counts["twill"]
        KeyError: 'twill'
      - 'KeyError: ''twill'''
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            run(batch)
        KeyError: 'There is no such weave in this loom'

  - id: python-index-out-of-range
    cause: user_code
    weight: generic
    when:
      exception: '^IndexError$'
      message: '^(?:(?P<kind>list|tuple|string|deque|range object)(?: assignment)? index out of range|pop from (?:an )?empty)'
    title: A list is shorter than the code expects
    explanation: The job stopped on `{error}`[[, raised {site}]]. The sequence[[ `{operand}`]] has fewer items than the index needs.
    fix:
      - when: {last_code: '^[^\[]*(?:\[[''"]\w+[''"]\][^\[]*)?\[(?P<position>[a-z_][\w.]*)\][^\[]*$'}
        step: '`{position}` goes past the end of the sequence[[ `{operand}`]]. Take its range from the length of that sequence, or add the items that are missing.'
      - when: {not last_code: '^[^\[]*(?:\[[''"]\w+[''"]\][^\[]*)?\[[a-z_][\w.]*\][^\[]*$'}
        step: 'Keep the index below the length of the sequence[[ `{operand}`]], or add the items that are missing.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '\bargv\[(?P<position>\d+)\]'}
        title: A command-line argument is missing
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. The script reads command-line argument {position}, and was started with fewer.
        fix:
          - 'Pass the argument in the job''s script. If a shell variable supplies it, check that the variable is set: an empty one vanishes.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              path = sys.argv[1]
          IndexError: list index out of range
      - when:
          last_code: '(?:glob|listdir)\(.*\[(?:0|-1)\]|(?i:(?:files|paths|ckpts|checkpoints|dirs|folders)\)?\[(?:0|-1)\])'
        title: A search for files found none
        cause: not_found
        explanation: The job stopped on `{error}`[[, raised {site}]]. The list of files is empty, so the search matched nothing.
        fix:
          - Print the folder and the pattern, and check them from the job's working directory. If an earlier run should have written the file, check that it did, or handle the case of none.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              last = sorted(glob(pattern))[-1]
          IndexError: list index out of range
      - when: {last_code: '\.r?split\(.*\)\[-?[1-9]|\b(?:parts|pieces|fields|tokens|cols|row|line|\w*split\w*)\[[1-9]|findall\(.*\)\['}
        explanation: The job stopped on `{error}`[[, raised {site}]]. A piece of text has fewer parts[[ in `{operand}`]] than the code expects, so it probably lacks the separator.
        fix:
          - 'Check the number of parts before this line, and print the record that has too few. Skip it if it is a blank line or a header, or correct its separator.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              label = line.split(",")[1]
          IndexError: list index out of range
      - when: {raised_in: library, place: '.', last_code: '\[(?:0|-1)\]'}
        title: A library was given an empty list
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} took an item from an empty list[[, `{operand}`]].[[ The call passes `{passed}`.]]
        fix:
          - Check for an empty list at {place}, as from a sample that lacks that kind of input. Skip such samples, or pass `None` in place of the empty list.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(text, images=pictures)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              first = images[0]
          IndexError: list index out of range
      - when: {kind: tuple, last_code: 'shape\[|size\(\)\['}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The array has fewer dimensions than the code expects.
        fix:
          - Print its shape. A `squeeze()` on a batch of one, a greyscale image or a missing batch dimension is the usual reason.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              channels = x.shape[2]
          IndexError: tuple index out of range
      - when: {kind: tuple}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The tuple has fewer items than the code expects.
        fix:
          - Print its length, and check what the function that made it returns. A model often returns extra items only when asked, and the number can change between versions.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              weights = outputs[1]
          IndexError: tuple index out of range
      - when: {last_code: '\[(?:0|-1)\]|\.pop\('}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The sequence[[ `{operand}`]] is empty.
        fix:
          - 'Find why nothing was put in the list[[ `{operand}`]]: a path or a filter that matched nothing, or a sample with no content. Fix that, or skip the empty case.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              first = boxes[0]
          IndexError: list index out of range
      - when: {operand: '(?i)(?:cat(?:egory)?_?ids|categories|classes|(?:class|label)_?names|(?:id|idx|index)(?:2|_to_)(?:label|class)\w*)$', not last_code: '\[-?\d+\]'}
        title: There are more classes than the list of them holds
        cause: config
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. A class number is beyond the classes that `{operand}` lists.'
        fix:
          - 'Make the model''s number of classes, often `num_classes`, equal the length of `{operand}`, and check that the data lists every class. Class numbers must start at 0.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              name = self.class_names[best]
          IndexError: list index out of range
      - when: {operand: '.', last_code: '^[^\[]*\[(?P<position>[1-9]\d*)\][^\[]*$', raised_in: own code}
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. The code always takes item {position}, counting from 0, and this time `{operand}` ends before it.'
        fix:
          - 'Check the length of `{operand}` before this line, and skip or correct the record or the input that makes it so short.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in __getitem__
              second = pair[1]
          IndexError: list index out of range
      - when: {function: '^__getitem__$', raised_in: own code, last_code: 'self\.[\w.]+\[(?:i|idx|index|item|ix)\]'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The dataset was asked for an item that its list[[ `{operand}`]] does not have.
        fix:
          - Make `__len__` return the length of the list that `__getitem__` reads, and check that the lists of inputs and labels are equally long.
        example: |
          Traceback (most recent call last):
            File "data.py", line 40, in __getitem__
              y = self.labels[i]
          IndexError: list index out of range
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
              spool = spools[i]
          IndexError: list index out of range
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            name = names[label]
        IndexError: list index out of range
      - 'IndexError: list index out of range'
    near_misses:
      - Step 5 finished without an error
