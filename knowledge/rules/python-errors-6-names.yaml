# Guesses for undefined names and for syntax errors.
version: 1
clues:
  - when: {last_place: '^`(?P<unparsed_file>[\w./-]+\.py)`'}
rules:
  - id: python-name-undefined
    cause: user_code
    weight: generic
    when: {exception: '^NameError$', message: 'name ''(?P<name>\w+)'' is not defined'}
    title: The code uses a name that is not defined
    explanation: The job stopped on `{error}`[[, raised {site}]]. Nothing had defined or imported `{name}` by then.
    fix:
      - when: {message: 'Did you mean: ''(?P<meant>\w+)'''}
        step: 'Python suggests `{meant}`: use that if `{name}` is a typo.'
      - Define or import `{name}` before this line, or pass it in as an argument. Look for a rename that missed this place, or a definition inside an `if` that did not run.
    retry: after_fix
    fix_by: user
    situations:
      - when: {raised_in: library}
        title: A library lacks an optional package
        cause: missing_dependency
        explanation: The job stopped on `{error}`[[, raised {site}]]. A library leaves a name undefined when an optional import fails, so the package that provides `{name}` is probably missing or broken.
        fix:
          - Look at the imports at the top of {last_place|that file} for `{name}`, and install or repair that package. If it is present, upgrade {library|the library}.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              fast_spool.wind()
          NameError: name 'fast_spool' is not defined
      - when:
          name: '^(?:np|pd|plt|nn|F|dist|Path|Image|tqdm|datetime|(?:Data(?:Loader|set)|DistributedSampler|Subset)|Optional|List|Dict|Tuple|Union|Any|Callable|defaultdict|OrderedDict|Counter|deque|os|sys|re|json|time|math|random|copy|glob|gc|csv|shutil|pickle|logging|argparse|subprocess|warnings|itertools|torch|torchvision|wandb|yaml|cv2|jax)$'
        title: An import is missing
        explanation: The job stopped on `{error}`[[, raised {site}]]. The file does not import `{name}`.
        fix:
          - when: {name: '^(?:np)$'}
            step: Add `import numpy as np` at the top of the file.
          - when: {name: '^(?:pd)$'}
            step: Add `import pandas as pd` at the top of the file.
          - when: {name: '^(?:plt)$'}
            step: Add `import matplotlib.pyplot as plt` at the top of the file.
          - when: {name: '^(?:nn)$'}
            step: Add `from torch import nn` at the top of the file.
          - when: {name: '^(?:F)$'}
            step: Add `import torch.nn.functional as F` at the top of the file.
          - when: {name: '^(?:dist)$'}
            step: Add `import torch.distributed as dist` at the top of the file.
          - when: {name: '^(?:Path)$'}
            step: Add `from pathlib import Path` at the top of the file.
          - when: {name: '^(?:Image)$'}
            step: Add `from PIL import Image` at the top of the file.
          - when: {name: '^(?:tqdm|datetime)$'}
            step: Add `from {name} import {name}` at the top of the file.
          - when: {name: '^(?:(?:Data(?:Loader|set)|DistributedSampler|Subset))$'}
            step: Add `from torch.utils.data import {name}` at the top of the file.
          - when: {name: '^(?:Optional|List|Dict|Tuple|Union|Any|Callable)$'}
            step: Add `from typing import {name}` at the top of the file.
          - when: {name: '^(?:defaultdict|OrderedDict|Counter|deque)$'}
            step: Add `from collections import {name}` at the top of the file.
          - when:
              name: '^(?:os|sys|re|json|time|math|random|copy|glob|gc|csv|shutil|pickle|logging|argparse|subprocess|warnings|itertools|torch|torchvision|wandb|yaml|cv2|jax)$'
            step: Add `import {name}` at the top of the file.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = np.zeros(3)
          NameError: name 'np' is not defined
      - when: {name: '^(?:xrange|unicode|raw_input|basestring|long|reduce)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{name}` was built into Python 2, and this is Python 3.
        fix:
          - 'Use its successor: `range` for `xrange`, `str` for `unicode`, `int` for `long`, and `functools.reduce`.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              for i in xrange(3):
          NameError: name 'xrange' is not defined
      - when: {name: '^(?:args|cfg|config|device|tokenizer|model|logger)$', own_function: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{own_function}` reads `{name}` as a global, but it is set only inside another function or under `if __name__ == "__main__":`, which workers do not run.
        fix:
          - Pass `{name}` to `{own_function}` as an argument, or keep it on `self`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              main()
            File "train.py", line 57, in run
              n = args.depth
          NameError: name 'args' is not defined
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            wind(spool)
        NameError: name 'spool' is not defined
      - 'NameError: name ''spool'' is not defined'
    near_misses:
      - Step 5 finished without an error

  - id: python-variable-unassigned
    cause: user_code
    weight: generic
    when: {exception: '^(?:UnboundLocal|Name)Error$', message: '(?:local|free) variable ''(?P<name>\w+)'''}
    title: A variable is used before it has a value
    explanation: The job stopped on `{error}`[[, raised {site}]]. `{name}` is assigned only in a branch, a loop or a `try` block that did not run or did not finish.
    fix:
      - 'Find the `if` that sets `{name}`[[ in `{own_function}`]], and check the setting that it tests: a misspelt or new value matches no branch. Add that branch, or give `{name}` a value first.'
      - If a loop sets `{name}`, it ran zero times, so check that its data is not empty.
    retry: after_fix
    fix_by: user
    situations:
      - when: {name: '^(?:os|sys|np|torch|json|time|math|random|re|nn|F|plt|wandb)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. An `import {name}` or an assignment further down the same function makes the name local to all of it.
        fix:
          - Remove that inner import or assignment[[ from `{own_function}`]], and keep the import at the top of the file.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              main()
            File "train.py", line 57, in run
              os.makedirs(out)
          UnboundLocalError: cannot access local variable 'os' where it is not associated with a value
      - when: {name: '^(?:i|j|idx|it|step|epoch|batch\w*|\w+_idx)$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `{name}` looks like the variable of a loop, and that loop ran zero times.
        fix:
          - Check that the data is not empty, nor smaller than one batch with `drop_last=True`. If the job resumed, check that it had not already reached its last epoch.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              main()
            File "train.py", line 57, in run
              mean = total / (i + 1)
          UnboundLocalError: cannot access local variable 'i' where it is not associated with a value
      - when: {raised_in: library}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {library|The library} sets `{name}` only for the cases that it knows, and this job is not one of them.
        fix:
          - Read the branches above {last_place|that line} to see which setting or input they test, and correct it. If it is valid, upgrade {library|the library}.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              check(options)
          UnboundLocalError: cannot access local variable 'reader' where it is not associated with a value
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            main()
          File "train.py", line 57, in run
            return encoder
        UnboundLocalError: cannot access local variable 'encoder' where it is not associated with a value
    near_misses:
      - Step 5 finished without an error

  - id: python-syntax
    cause: user_code
    weight: generic
    when: {exception: '^(?:Syntax|Indentation|Tab)Error$'}
    title: Python cannot parse a file
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {last_code: '^(?:if|elif|else|for|while|def|class|with|try|except)\b(?:[^:#]*[^:#,(\[{\\\s])?\s*$', message: '^(?:invalid syntax|expected '':'')', not last_code: '^(?:if|for|else) .*[\]}]$'}
        step: Put a `:` at the end of that line.
      - when: {last_code: '^(?:\w+=[^=]|["''][\w.-]+["'']: )', message: '^invalid syntax'}
        step: If that line is an argument or an entry of a list, check that it and the line before it end in a comma.
      - 'Check that line and the one before it: an unclosed bracket or quote, or a missing comma or colon, is often reported a line late.'
      - Test the file with `python -m py_compile {unparsed_file|FILE}` before you submit again.
    retry: after_fix
    fix_by: user
    situations:
      - when: {last_code: '^(?:<{7}|={7}|>{7})'}
        title: A file holds an unresolved merge conflict
        explanation: The job stopped on `{error}`[[, raised {site}]]. The file still holds the markers of a git merge conflict.
        fix:
          - Resolve the conflict, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines. `git diff --check` lists any that remain.
        example: |
          Starting
            File "train.py", line 12
              <<<<<<< HEAD
              ^
          SyntaxError: invalid syntax
      - when: {not exception: Syntax}
        title: A file's indentation is wrong
        fix:
          - Indent that line like the rest of its block, with spaces only. A block whose body is all comments needs a `pass`.
          - Test the file with `python -m py_compile {unparsed_file|FILE}` before you submit again.
        example: |
          Starting
            File "train.py", line 12
              x = 1
              ^
          IndentationError: unexpected indent
      - when: {traceback: '/ast\.py in |\beval\('}
        title: A piece of text could not be evaluated
        explanation: The job stopped on `{error}`[[, raised {site}]]. The text that was given to `eval` or `literal_eval` is not a Python expression.
        fix:
          - Print that text, and correct it where it comes from. Use `json.loads` for JSON, and handle values that are empty or cut short.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = ast.literal_eval(text)
            File "/opt/env/lib/python3.11/ast.py", line 57, in literal_eval
              node = parse(text)
          SyntaxError: invalid syntax
      - when: {raised_in: library}
        title: A package needs a newer Python
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. An installed package uses syntax that this Python does not know.
        fix:
          - Use a newer Python, or install a release of {library|the package} that supports this one.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              import loomkit
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in parse
              match kind:
          SyntaxError: invalid syntax
      - when: {message: '^f-string'}
        fix:
          - Inside the braces of an f-string, use the other kind of quote and no backslash. Only Python 3.12 and later allow those.
          - Test the file with `python -m py_compile {unparsed_file|FILE}` before you submit again.
        example: |
          Starting
            File "train.py", line 12
              print(f"{row["a"]}")
              ^
          SyntaxError: f-string: unmatched '['
    examples:
      - |
        Starting
          File "train.py", line 12
            x = f(a b)
            ^
        SyntaxError: invalid syntax
    near_misses:
      - Step 5 finished without an error
