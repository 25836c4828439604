# Guesses for a call whose arguments do not fit. The function that was called has no frame in the traceback,
# so the last frame shows who called it.
version: 1
rules:
  - id: python-unexpected-keyword
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^(?P<callee>[\w.<>]+)\(\) got an unexpected keyword argument ''(?P<argument>\w+)'''
      not traceback: '/transformers_modules/[^\n]*$'
    title: A function does not take an argument that it was given
    explanation: The job stopped on `{error}`[[, raised {site}]]. The call passes `{argument}`, and `{callee}` has no parameter of that name.
    fix:
      - when: {message: 'Did you mean ''(?P<meant>\w+)'''}
        step: Rename `{argument}` to `{meant}`, as Python suggests.
      - Remove or rename `{argument}` in the call, or add it to the definition of `{callee}` if that is yours.
      - 'If `{callee}` comes from a library, the installed version is not the one that the code was written for: install the one that the project pins.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {callee: '(?:^|\.)step$', argument: '^closure$'}
        title: An optimizer's step does not take a closure
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. {acting_library|The trainer} passes a `closure` to every optimizer, and `{callee}` does not accept one.'
        fix:
          - 'Define it as `def step(self, closure=None)`. If a closure is given, call it first under `torch.enable_grad()` and return its loss, since it runs the forward and backward passes.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              optimizer.step(closure=closure)
          TypeError: Shuttle.step() got an unexpected keyword argument 'closure'
      - when: {callee: '(?:^|\.)forward$', acting_library: '^peft$'}
        title: PEFT's task type does not fit the model
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. PEFT's wrapper for the chosen `task_type` passes `{argument}`, which this model does not take.
        fix:
          - Set `task_type` in the PEFT config to match the model. For a vision, speech or custom model, leave it out.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              trainer.train()
            File "/opt/env/lib/python3.11/site-packages/peft/peft_model.py", line 57, in forward
              return self.base_model(
            File "/opt/env/lib/python3.11/site-packages/torch/nn/modules/module.py", line 74, in _call_impl
              return forward_call(*args, **kwargs)
          TypeError: Loom.forward() got an unexpected keyword argument 'input_ids'
      - when: {callee: '(?:^|\.)forward$', traceback: '\(\*\*(?:\w*inputs?|\w*batch|data|sample|enc\w*)\b'}
        title: The batch has a field that the model does not take
        explanation: The job stopped on `{error}`[[, raised {site}]]. Every field of the batch is passed to the model as an argument, and its `forward` does not take `{argument}`.
        fix:
          - when: {argument: '^token_type_ids$'}
            step: Call the tokenizer with `return_token_type_ids=False`, and check that it belongs to this model.
          - when: {argument: '^labels$'}
            step: Load the model class that has a head and computes a loss, such as `AutoModelForCausalLM` in place of `AutoModel`, or take `labels` out of the batch.
          - Drop `{argument}` from the batch in the collator or before the call, or add it to `forward` if the model needs it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              out = model(**batch)
            File "/opt/env/lib/python3.11/site-packages/torch/nn/modules/module.py", line 57, in _call_impl
              return forward_call(*args, **kwargs)
          TypeError: Loom.forward() got an unexpected keyword argument 'idx'
      - when: {callee: '(?:^|\.)forward$', place: '.', called_library: '^(?:torch|accelerate|deepspeed)$', not library_frames: '-packages/(?:transformers|diffusers|peft|trl|timm|\w*lightning)/'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The call at {place} passes `{argument}` to the model, and `{callee}` has no parameter of that name.
        fix:
          - Remove or rename `{argument}` in that call, or add it to `{callee}` if that is yours.
          - If the project has its own version of that class, import that one in place of the library's. Otherwise install the version of the library that the project pins.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              out = model(
            File "/opt/env/lib/python3.11/site-packages/torch/nn/parallel/distributed.py", line 57, in forward
              return self.module(*inputs, **kwargs)
          TypeError: Loom.forward() got an unexpected keyword argument 'weft'
      - when: {acting_in: own code, code: '\*\*(?P<mapping>[\w.]+)', not passed: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The call unpacks `{mapping}`, which holds a key, `{argument}`, that `{callee}` does not take.
        fix:
          - Remove or rename `{argument}` where `{mapping}` is filled, or add that parameter to `{callee}`.
          - when: {mapping: '(?i)cfg|conf|hparams|args$', not mapping: 'kwargs'}
            step: 'If these settings were saved by another version of the code, use the version that wrote them.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              model = Loom(**cfg.model)
          TypeError: Loom.__init__() got an unexpected keyword argument 'depth'
      - when:
          acting_in: own code
          code: '(?:^|[^\w.])(?:torch|nn|F|np|pd|plt|sns|tf|jax|jnp|optax|optim|dist|pl|transforms|torchvision|timm|scipy|sklearn|wandb|ray|gym|cv2|librosa)\.[\w.]+\('
          not callee: '(?:^|\.)forward$'
        title: The installed library does not take an argument
        cause: version_mismatch
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. The installed version of the library has no `{argument}` in `{callee}`: it was added later, renamed or removed.'
        fix:
          - Look `{callee}` up in the documentation of the installed version, and rename or remove `{argument}`.
          - Or install the version that the code was written for, as the project pins it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              q = np.quantile(x, 0.5, method="lower")
          TypeError: quantile() got an unexpected keyword argument 'method'
      - when:
          acting_in: library
          callee: '(?:^|\.)(?:on_\w+|\w+_step|\w+_epoch_end|configure_\w+|\w+_dataloader|setup|teardown|compute_\w+|_?save\w*|_?get_\w+_sampler|create_\w+|evaluate|log|\w*collat\w+|\w*(?:hook|callback|reward|metric)\w*|<lambda>)$'
        title: An override does not match the installed library
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} calls `{callee}` with `{argument}`. An override or a callback that was written for another version does not accept it.
        fix:
          - Add `{argument}=None`, or `**kwargs`, to your definition of `{callee}`.
          - Or install the version of {acting_library|the library} that the code was written for.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              hook.on_save(final=True)
          TypeError: Report.on_save() got an unexpected keyword argument 'final'
      - when: {acting_in: library, passed: '.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} handed `{passed}` on to `{callee}`, which does not take it in the installed version.
        fix:
          - Remove `{argument}` from the call, or correct its spelling. If it is a newer option, upgrade {acting_library|the library}.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(name, depth=4)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              return cls(**kwargs)
          TypeError: Loom.__init__() got an unexpected keyword argument 'depth'
      - when: {acting_in: library, last_code: '\*\*', not function: _call_impl}
        title: An option is not one that its receiver takes
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} hands on the options that it is given, and `{callee}` does not take `{argument}`.
        fix:
          - 'If you set `{argument}` in your call or your settings, remove or rename it. If `{callee}` is your own, add `{argument}` to its parameters.'
          - 'If you never set it, two packages are out of step: upgrade {acting_library|the library} together with the one that defines `{callee}`, or install the versions that the project pins.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              return cls(**kwargs)
          TypeError: Loom.__init__() got an unexpected keyword argument 'depth'
      - when: {acting_in: library}
        title: Two packages disagree about an argument
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. The call is made by {acting_library|a library}, which expects another version of `{callee}` than the one that is installed.
        fix:
          - Run `python -m pip check`, and upgrade {acting_library|that library} together with the package that defines `{callee}`, or install the versions that the project pins.
          - If `{callee}` is your own override, add `{argument}` or `**kwargs` to it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              spool.wind(tight=True)
          TypeError: Spool.wind() got an unexpected keyword argument 'tight'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            save_loom(model, is_best=True)
        TypeError: save_loom() got an unexpected keyword argument 'is_best'
      - 'TypeError: weave() got an unexpected keyword argument ''depth'''
    near_misses:
      - 'TypeError: weave() got an odd value'

  - id: python-argument-missing
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^(?P<callee>[\w.<>]+)\(\) missing \d+ required (?:positional|keyword-only) arguments?: (?P<arguments>.+)'
      not traceback: '/transformers_modules/[^\n]*$'
    title: A call leaves out a required argument
    explanation: The job stopped on `{error}`[[, raised {site}]]. `{callee}` needs {arguments}, and the call does not pass that.
    fix:
      - Pass {arguments} in the call, or give it a default in `{callee}`. If the definition changed recently, update its other callers too.
      - If `{callee}` comes from a library, install the version that the code was written for.
    retry: after_fix
    fix_by: user
    situations:
      - when: {callee: '^seed_worker$', arguments: 'num_workers'}
        title: A trainer is too old for the installed transformers
        cause: version_mismatch
        explanation: The job stopped on `{error}`. transformers 4.52 gave `seed_worker` two more parameters, and the code that builds the data loader, often an older TRL, still uses the old form.
        fix:
          - Upgrade `trl`, or whichever package supplies the trainer, or install `transformers<4.52`.
          - If your own code sets `worker_init_fn=seed_worker`, bind `num_workers` and `rank` with `functools.partial`.
        example: |
          Traceback (most recent call last):
            File "/opt/env/lib/python3.11/site-packages/torch/utils/data/_utils/worker.py", line 57, in _worker_loop
              init_fn(worker_id)
          TypeError: seed_worker() missing 2 required positional arguments: 'num_workers' and 'rank'
      - when: {arguments: '^''self'''}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The method was called on the class, not on an object of it.
        fix:
          - Create the object first, with parentheses after the name of the class, and call `{callee}` on that.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              Loom.eval()
          TypeError: Loom.eval() missing 1 required positional argument: 'self'
      - when: {acting_in: own code, code: '\*\*(?P<mapping>[\w.]+)'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The arguments come from `{mapping}`, which lacks {arguments}.
        fix:
          - Add {arguments} where `{mapping}` is filled, such as the config or the batch, or give it a default in `{callee}`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              Loom(**cfg)
          TypeError: Loom.__init__() missing 1 required positional argument: 'depth'
      - when: {traceback: ' in _?load_from_checkpoint:'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Lightning builds the model from the hyperparameters in the checkpoint, and these lack {arguments}.
        fix:
          - Pass {arguments} to `load_from_checkpoint` by name, and call `self.save_hyperparameters()` in `__init__` so that new checkpoints hold it.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/lightning/pytorch/core/saving.py", line 57, in _load_from_checkpoint
              check(options)
          TypeError: Loom.__init__() missing 1 required positional argument: 'depth'
      - when: {traceback: 'parallel/parallel_apply\.py'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `DataParallel` splits each batch among the GPUs, and a GPU that gets no share is called without its inputs.
        fix:
          - Set `drop_last=True` and use a batch size that the number of GPUs divides, or change to `DistributedDataParallel`.
        example: |
          Traceback (most recent call last):
            File "/opt/env/lib/python3.11/site-packages/torch/nn/parallel/parallel_apply.py", line 40, in _worker
              output = module(*input, **kwargs)
            File "/opt/env/lib/python3.11/site-packages/torch/nn/modules/module.py", line 57, in _call_impl
              return forward_call(*args, **kwargs)
          TypeError: forward() missing 1 required positional argument: 'x'
      - when: {acting_in: library, callee: '(?:^|\.)forward$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} calls the model without {arguments}.
        fix:
          - when: {traceback: 'modules/container\.py in forward'}
            step: '`nn.Sequential` passes on only one input, so call this layer yourself with {arguments}.'
          - 'Make the batch carry {arguments} under exactly that name, or give it a default.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              model(x)
            File "/opt/env/lib/python3.11/site-packages/torch/nn/modules/container.py", line 57, in forward
              input = module(input)
            File "/opt/env/lib/python3.11/site-packages/torch/nn/modules/module.py", line 74, in _call_impl
              return forward_call(*args, **kwargs)
          TypeError: Loom.forward() missing 1 required positional argument: 'mask'
      - when: {acting_in: library, last_code: '\*\*'}
        title: A required option is not set
        cause: config
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} builds the call from the options that it is given, and they lack {arguments}.
        fix:
          - Add {arguments} to the config or the call that describes `{callee}`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              return cls(**options)
          TypeError: Loom.__init__() missing 1 required positional argument: 'depth'
      - when: {acting_in: library}
        title: A function does not match the installed library
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} calls `{callee}` without {arguments}, so the two were written for different versions.
        fix:
          - If `{callee}` is your own hook or override, remove {arguments} from its parameters or give it a default.
          - Otherwise upgrade the package that defines or passes on `{callee}`, or install the versions that the project pins.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              hook()
          TypeError: Loom.on_epoch_end() missing 1 required positional argument: 'outputs'
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            weave(x)
        TypeError: weave() missing 1 required positional argument: 'depth'
    near_misses:
      - 'TypeError: a spool is missing'

  - id: python-too-many-arguments
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^(?P<callee>[\w.<>]+)\(\) takes (?:from \d+ to |exactly |at most |at least )?(?P<taken>\d+|no) (?:positional )?arguments?(?: but (?P<given>\d+))?'
      not traceback: '/transformers_modules/[^\n]*$'
    title: A call passes too many arguments
    explanation: The job stopped on `{error}`[[, raised {site}]]. The call and the definition of `{callee}` disagree. For a method, the count includes `self`.
    fix:
      - Remove the extra argument from the call, or add the parameter to `{callee}`.
      - If `{callee}` comes from a library, pass the arguments by name, since newer versions often require that.
    retry: after_fix
    fix_by: user
    situations:
      - when: {taken: '^0$', given: '^1$', callee: '\.'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. Python passes the object itself to a method, and `{callee}` has no parameter for it.
        fix:
          - Add `self` as the first parameter of `{callee}`, or mark it `@staticmethod`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              loom.reset()
          TypeError: Loom.reset() takes 0 positional arguments but 1 was given
      - when: {callee: '^super$'}
        title: The job ran with Python 2
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. This is Python 3 code, and the job ran it with Python 2.
        fix:
          - Start the script with `python3`, or activate the project's environment in the job's script.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              super().__init__()
          TypeError: super() takes at least 1 argument (0 given)
      - when: {last_code: '^super\(.*\)\.__init__\(', raised_in: own code}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The base class takes fewer arguments than this subclass passes to it.
        fix:
          - 'Compare the call with the base class''s `__init__`. If that class is a library''s, its signature has probably changed: adapt the call, or install the version that the project pins.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              super().__init__(model, data)
          TypeError: Loom.__init__() takes 1 positional argument but 3 were given
      - when: {taken: '^no$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The class `{callee}` has no `__init__` that takes them.
        fix:
          - Check that `__init__` is spelled with two underscores on each side, and is indented inside the class.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              Loom(4)
          TypeError: Loom() takes no arguments
      - when: {acting_in: library, traceback: 'multiprocessing/spawn\.py in _wrap: [^\n]*$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. `torch.multiprocessing.spawn` passes the rank first, before the values in `args`.
        fix:
          - Add `rank` as the first parameter of `{callee}`.
        example: |
          Traceback (most recent call last):
            File "/opt/env/lib/python3.11/site-packages/torch/multiprocessing/spawn.py", line 40, in _wrap
              fn(i, *args)
          TypeError: main() takes 1 positional argument but 2 were given
      - when: {acting_in: library, not callee: '(?:^|\.)forward$'}
        title: A function does not match the installed library
        cause: version_mismatch
        explanation: The job stopped on `{error}`[[, raised {site}]]. {acting_library|The library} passes more arguments than `{callee}` takes, so the two were written for different versions.
        fix:
          - If `{callee}` is your own override or callback, copy the signature from the installed {acting_library|library}, or add `*args, **kwargs` to it.
          - Otherwise install the versions that the project pins.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              kit.build(model)
            File "/opt/env/lib/python3.11/site-packages/loomkit/core.py", line 57, in build
              hook.on_save(a, b)
          TypeError: Report.on_save() takes 2 positional arguments but 3 were given
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            loom.weave(x, mask)
        TypeError: Loom.weave() takes 2 positional arguments but 3 were given
    near_misses:
      - 'TypeError: weaving takes time'

  - id: python-argument-twice
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '(?P<callee>[\w.<>]+)(?:\(\))? got multiple values for (?:keyword )?argument ''(?P<argument>\w+)'''
    title: A call passes one argument twice
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. `{argument}` reaches `{callee}` twice: once by name, and once by position or inside a `**` dictionary.'
    fix:
      - when: {code: '\*\*(?P<mapping>[\w.]+)'}
        step: Remove `{argument}` from `{mapping}`, or from the explicit arguments of the call.
      - Pass the arguments by name, and compare their order with the definition of `{callee}`. A parameter that was added or removed, or a missing `self`, shifts the rest.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            weave(x, 2, depth=3)
        TypeError: weave() got multiple values for argument 'depth'
    near_misses:
      - 'TypeError: multiple values are odd'

  - id: python-not-a-mapping
    cause: user_code
    weight: generic
    when: {exception: '^TypeError$', message: 'argument after \*\* must be a mapping, not (?P<kind>\w+)'}
    title: The value after ** is not a dictionary
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - when: {kind: '^NoneType$'}
        step: Give that value a dict, or write `**(value or {})`. A section of a YAML file with nothing under it is read as `None`.
      - when: {kind: '^(?:list|tuple|Tensor)$'}
        step: Pass the `{kind}` by position, or make the dataset and the collator return a dict.
      - when: {not kind: '^(?:NoneType|list|tuple|Tensor)$'}
        step: Convert the `{kind}` to a dict first, with `vars()`, `dataclasses.asdict()` or its own method for that.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            weave(**args)
        TypeError: weave() argument after ** must be a mapping, not Namespace
    near_misses:
      - Step 5 finished without an error

  - id: python-abstract-class
    cause: user_code
    weight: generic
    when:
      exception: '^TypeError$'
      message: '^Can''t instantiate abstract class (?P<kind>\w+) with(?:out an implementation for)? abstract methods? (?P<methods>.+)'
    title: A class lacks a method that its base requires
    explanation: The job stopped on `{error}`[[, raised {site}]].
    fix:
      - Define {methods} in `{kind}`, or create one of its concrete subclasses.
      - 'If the base class is a library''s, a newer version may have added the method: install the version that the project pins.'
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: Can''t instantiate abstract class Loom with abstract method weave'
    near_misses:
      - Step 5 finished without an error

  - id: python-not-callable
    cause: user_code
    weight: generic
    when: {exception: '^TypeError$', message: '^''(?P<kind>[\w.]+)'' object is not callable'}
    title: The code calls something that is not a function
    explanation: The job stopped on `{error}`[[, raised {site}]]. What this line calls is a `{kind}`.
    fix:
      - Remove the parentheses if it is an attribute such as `.shape`, or use square brackets to index it. Otherwise look for a variable that has taken the name of a function.
    retry: after_fix
    fix_by: user
    situations:
      - when: {kind: '^module$'}
        explanation: The job stopped on `{error}`[[, raised {site}]]. The name refers to a module, not to the class or function inside it.
        fix:
          - Import the callable itself, as in `from tqdm import tqdm`, or call it through its module, as in `tqdm.tqdm(...)`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              for x in tqdm(rows):
          TypeError: 'module' object is not callable
      - when: {kind: '^NoneType$'}
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. What this line calls is `None`: it was never set, or an optional import failed and left `None` in its place.'
        fix:
          - Find where that name is assigned. Pass the missing transform, tokenizer or function, or skip the call when it is `None`.
          - 'If it is set in a `try: import` block, run that import by hand, and install what it lacks.'
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              x = self.transform(x)
          TypeError: 'NoneType' object is not callable
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 40, in <module>
            n = x.size(0)
        TypeError: 'int' object is not callable
    near_misses:
      - Step 5 finished without an error
