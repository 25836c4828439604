version: 1
rules:
  - id: accelerate-machines-unset
    cause: config
    when: {message: 'When using multiple machines, you need to specify the main process|Tried to launch on distributed with multinode, but .MASTER_ADDR'}
    title: Accelerate does not know the first node's address
    explanation: The job is set up for several machines, but has no address or port at which they can meet.
    fix:
      - Pass `--main_process_ip`, `--main_process_port` and each node's `--machine_rank` to `accelerate launch`. Without that launcher, export `MASTER_ADDR`.
      - 'On one node, set `num_machines: 1` in the Accelerate config.'
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: When using multiple machines, you need to specify the main process IP.']
    near_misses: ['AssertionError: When using multiple machines, set a seed']

  - id: accelerate-too-few-processes
    cause: config
    when: {message: 'You need to use at least 2 processes to use .--multi_gpu|Less than two GPU ids were configured'}
    title: Accelerate is set to several GPUs but has one
    explanation: '`--multi_gpu`, or `distributed_type: MULTI_GPU` in the config, needs at least two processes and two entries in `gpu_ids`.'
    fix: ['For one GPU, drop `--multi_gpu` and set `distributed_type: "NO"`. For more, pass `--num_processes` and `--gpu_ids all`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: You need to use at least 2 processes to use `--multi_gpu`.']
    near_misses: ['ValueError: You need at least 2 samples']

  - id: accelerate-config-keys
    cause: version_mismatch
    when: {message: 'The config file at (?P<file>\S+) had unknown keys \((?P<keys>.*?)\)'}
    title: Accelerate does not know some keys of its config
    explanation: '`{file}` has keys that this Accelerate does not know: {keys}. A newer version probably wrote it.'
    fix: ['Upgrade `accelerate`, or delete those keys from the file. A DeepSpeed JSON file belongs under `deepspeed_config_file`, not `--config_file`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: The config file at conf/fsdp.yaml had unknown keys ([''parallelism_config'']), please try upgrading your `accelerate` version']
    near_misses: ['ValueError: The config file at conf/fsdp.yaml is empty']

  - id: accelerate-state-reset
    cause: user_code
    when: {message: '(?:Accelerator|Partial)State. object has no attribute .distributed_type|AcceleratorState has already been initialized and cannot be changed'}
    title: Accelerate's shared state was set up twice
    explanation: 'All `Accelerator`s in a process share one state. A second `Accelerator` or `TrainingArguments` reset it, or asked for other settings, while the first was in use.[[ It came from {place}[[: `{code}`]].]]'
    fix: ['Create the training arguments once, before any `Accelerator` or trainer. With a Trainer, use `trainer.accelerator` instead of making your own. In a notebook, restart the kernel.']
    retry: after_fix
    fix_by: user
    examples: ['AttributeError: `AcceleratorState` object has no attribute `distributed_type`.']
    near_misses: ['AttributeError: ''State'' object has no attribute ''distributed_type''']

  - id: accelerate-dispatched-batches
    cause: config
    when: {message: 'You can.t use batches of different size with .dispatch_batches|Can only concatenate tensors but got'}
    title: Accelerate cannot join the ranks' batches
    explanation: With an iterable dataset, rank 0 fetches a batch for every rank and joins them. That fails when they differ in length, or hold anything but tensors.
    fix:
      - 'Set `dispatch_batches=False` in `DataLoaderConfiguration`, or `accelerator_config={"dispatch_batches": False}` in the training arguments.'
      - Or pad every batch to one length, and drop its text columns.
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: You can''t use batches of different size with `dispatch_batches=True` or when using an `IterableDataset`.']
    near_misses: ['TypeError: can only concatenate str (not "int") to str']

  - id: accelerate-prepare-misuse
    cause: user_code
    when: {message: 'You can.t use same .Accelerator\(\). instance with multiple models|When using FSDP2, an? \w+ .*must be passed together|Only one model is supported when using FSDP2'}
    title: Accelerate cannot prepare these objects
    explanation: Under DeepSpeed and FSDP2, `accelerator.prepare`[[ at {place}]] takes exactly one model, in the same call as its optimizer.
    fix:
      - Call `accelerator.prepare(model, optimizer, ...)` once. Put models that train together into one `nn.Module`.
      - Move a frozen model with `.to(accelerator.device)` instead of preparing it.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: You can''t use same `Accelerator()` instance with multiple models when using DeepSpeed']
    near_misses: ['AssertionError: You can''t use the same name twice']
