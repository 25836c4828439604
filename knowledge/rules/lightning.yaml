version: 1
rules:
  - id: lightning-no-gpu
    cause: gpu_unavailable
    patterns:
      - 'No supported gpu backend found'
      - 'You requested (?:gpu|GPUs): \['
      - 'But your machine only has: \['
      - 'can not run on your system since the accelerator is not available'
      - 'GPUs requested but none are available'
    details:
      - 'You requested (?:gpu|GPUs): (?P<wanted>\[[\d, ]*\])'
      - 'your machine only has: (?P<visible>\[[\d, ]*\])'
    title: Lightning found fewer GPUs than it was told to use
    explanation: The Trainer's `devices` setting asks for GPUs[[ {wanted}]] that the job cannot see.[[ It sees {visible}.]]
    fix:
      - Request as many GPUs on each node as `devices`, or set `devices="auto"`. A job's GPUs are numbered from 0, whichever ones it was given.
      - when: {not visible: '\d'}
        step: If `nvidia-smi` lists them inside the job, check that PyTorch is a CUDA build.
    retry: after_fix
    fix_by: user
    examples:
      - 'MisconfigurationException: No supported gpu backend found!'
      - 'MisconfigurationException: You requested gpu: [0, 1]'
      - 'But your machine only has: [0]'
      - 'MisconfigurationException: `CUDAAccelerator` can not run on your system since the accelerator is not available.'
      - 'MisconfigurationException: GPUs requested but none are available.'
    near_misses:
      - 'GPU available: True (cuda), used: True'

  - id: lightning-slurm-tasks
    cause: config
    patterns:
      - 'the number of tasks per node configured in SLURM'
      - 'the number of nodes configured in SLURM'
      - 'in your SLURM bash script, but this variable is not supported'
    details:
      - '`num_nodes=(?P<num_nodes>\d+)`.*--nodes=(?P<nodes>\d+)'
    title: Slurm's task count does not match the Trainer
    explanation: Under Slurm, Lightning expects one task for each GPU.[[ The Trainer has `num_nodes={num_nodes}`, and the job has `--nodes={nodes}`.]]
    fix:
      - Set `--ntasks-per-node` equal to `devices` and `--nodes` equal to `num_nodes`, and start the script with `srun`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '`devices=(?P<devices>\d+)`.*--ntasks-per-node=(?P<tasks>\d+)'}
        explanation: The Trainer has `devices={devices}`, and Slurm starts {tasks} on each node. Lightning expects one task for each GPU.
        fix:
          - Submit with `--ntasks-per-node={devices}` and as many GPUs, and start the script with `srun`.
        example: 'ValueError: You set `devices=4` in Lightning, but the number of tasks per node configured in SLURM `--ntasks-per-node=1` does not match.'
      - when: {line: '--ntasks=\d+'}
        explanation: The job sets `--ntasks`, and Lightning needs the number of tasks on each node.
        fix:
          - Replace it with `--ntasks-per-node`, equal to `devices`, and start the script with `srun`.
        example: 'RuntimeError: You set `--ntasks=4` in your SLURM bash script, but this variable is not supported.'
    examples:
      - 'ValueError: You set `num_nodes=2` in Lightning, but the number of nodes configured in SLURM `--nodes=1` does not match.'
    near_misses:
      - 'SLURM auto-requeueing enabled. Setting signal handlers.'

  - id: lightning-monitor-missing
    cause: config
    patterns:
      - 'could not find the monitored key in the returned metrics'
      - 'Early stopping conditioned on metric'
      - 'ReduceLROnPlateau conditioned on metric'
    unless:
      - 'WARNING|Warning'
    near:
      - '(?:Error|Exception): '
    details:
      - '(?:monitor=''|conditioned on metric `?)(?P<metric>[^\s''`]+)'
      - '(?:returned metrics: |Available metrics are: |any of the following: )(?P<logged>\[.*?\]|`.*`)'
    title: A callback watches a metric that is not logged
    explanation: A checkpoint, early-stopping or scheduler callback watches {metric|a metric}, which had not been logged when it ran.[[ The logged metrics are {logged}.]]
    fix:
      - Set `monitor` to a logged name, or call `self.log("{metric|NAME}", ...)`. If it is a validation metric, check that validation runs before the callback.
    retry: after_fix
    fix_by: user
    examples:
      - 'MisconfigurationException: `ModelCheckpoint(monitor=''val_loss'')` could not find the monitored key in the returned metrics'
      - 'RuntimeError: Early stopping conditioned on metric `val_loss` which is not available.'
      - 'MisconfigurationException: ReduceLROnPlateau conditioned on metric val_loss which is not available.'
    near_misses:
      - 'Metric val_loss improved. New best score: 0.412'

  - id: lightning-removed-api
    cause: version_mismatch
    patterns:
      - 'has been removed in v2\.0\.0'
      - '''Trainer'' has no attribute ''(?:add_argparse_args|from_argparse_args)'''
      - 'unexpected keyword argument ''(?:gpus|auto_select_gpus|progress_bar_refresh_rate|weights_summary|checkpoint_callback|auto_lr_find|distributed_backend|replace_sampler_ddp|track_grad_norm|amp_level)'''
      - 'No module named ''pytorch_lightning\.'
      - '__init__\(\) got an unexpected keyword argument ''resume_from_checkpoint'''
    title: The code was written for an older Lightning
    explanation: '[[The job stopped on `{error}`. ]]The code uses a hook, argument or module that the installed Lightning no longer has.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Install the Lightning version that the project pins; for code from before 2023, try `pytorch-lightning<2`.
      - when: {line: 'argument ''(?:gpus|auto_select_gpus)'''}
        step: Or replace `gpus=N` with `accelerator="gpu", devices=N`.
      - when: {line: '`(?P<stage>validation|test)_epoch_end`'}
        step: Or rename the hook `on_{stage}_epoch_end`, with no `outputs` argument, and collect the outputs in a list on the module.
      - when: {line: '`training_epoch_end`'}
        step: Or rename the hook `on_train_epoch_end`, with no `outputs` argument, and collect the outputs in a list on the module.
      - when: {line: 'argparse_args'}
        step: Or define the arguments yourself and pass them to `Trainer(...)`, or use `LightningCLI`.
      - when: {line: 'utilities\.distributed'}
        step: Or import `rank_zero_only` from `pytorch_lightning.utilities.rank_zero`.
      - when: {line: 'resume_from_checkpoint'}
        step: Or pass the checkpoint as `trainer.fit(..., ckpt_path=...)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'NotImplementedError: Support for `validation_epoch_end` has been removed in v2.0.0.'
      - 'AttributeError: type object ''Trainer'' has no attribute ''add_argparse_args'''
      - 'TypeError: Trainer.__init__() got an unexpected keyword argument ''gpus'''
      - 'ModuleNotFoundError: No module named ''pytorch_lightning.utilities.distributed'''
      - 'TypeError: Trainer.__init__() got an unexpected keyword argument ''resume_from_checkpoint'''
    near_misses:
      - 'Lightning automatically upgraded your loaded checkpoint from v1.9.0 to v2.2.0.'

  - id: lightning-misuse
    cause: user_code
    when:
      exception: '^(?:TypeError|RuntimeError|ValueError|MisconfigurationException)$'
      message: 'must be a `LightningModule`|Training with multiple optimizers is only supported with manual|cannot be called on an instance|`self\.log\(.*` was called, but|`val_check_interval` \(\d+\) must be less than|Expected a parent|is not set but .*ModelCheckpoint|`ModelCheckpoint` is not configured to save the best|is not attached to a `Trainer`'
    title: The code does not follow Lightning's rules
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'must be a|Expected a parent'}
        step: Import everything from one package, either `lightning.pytorch` or `pytorch_lightning`. Their classes do not mix.
      - when: {message: 'multiple optimizers'}
        step: Set `self.automatic_optimization = False`, and step each of `self.optimizers()` yourself in `training_step`.
      - when: {message: 'on an instance'}
        step: 'Call it on the class and keep the result: `model = MyModule.load_from_checkpoint(path)`.'
      - when: {message: 'self\.log'}
        step: 'Log one number at a time: reduce tensors with `.mean()`, and use `self.log_dict` for a dict.'
      - when: {message: 'val_check_interval'}
        step: Lower `val_check_interval`, or set `check_val_every_n_epoch=None` to count steps across epochs. More GPUs mean fewer batches in an epoch.
      - when: {message: 'ModelCheckpoint'}
        step: Pass the checkpoint's path as `ckpt_path`, or give `ModelCheckpoint` a `monitor` and train first.
      - when: {message: 'is not attached'}
        step: Use `self.trainer` only in hooks that run under `fit`, `test` or `predict`, not in `__init__`.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: `model` must be a `LightningModule` or `torch._dynamo.OptimizedModule`, got `Net`'
    near_misses:
      - 'TypeError: `model` must be a string'

  - id: lightning-checkpoint-arguments
    cause: checkpoint
    when:
      exception: '^TypeError$'
      message: '__init__\(\) missing \d+ required positional arguments?: (?P<arguments>.+)'
      traceback: 'core/saving\.py in _load_state:[^\n]*$'
    title: The checkpoint lacks the module's arguments
    explanation: '`load_from_checkpoint` builds the module from saved hyperparameters, and the checkpoint has none for {arguments}.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Pass them as keywords to `load_from_checkpoint`. Call `self.save_hyperparameters()` in `__init__`, so that later checkpoints hold them.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/lightning/pytorch/core/saving.py", line 41, in _load_state
            obj = cls(**_cls_kwargs)
        TypeError: Net.__init__() missing 1 required positional argument: 'config'
    near_misses:
      - 'TypeError: Net.__init__() missing 1 required positional argument: ''config'''

  - id: lightning-misconfigured
    cause: config
    weight: generic
    patterns:
      - 'MisconfigurationException: '
    details:
      - 'MisconfigurationException: (?P<message>.+)'
    title: Lightning rejected the Trainer's settings
    explanation: 'Lightning stopped on a setting that it cannot use.[[ It says: {message}]]'
    fix:
      - when: {line: 'No `(?P<hook>\w+)\(\)` method defined'}
        step: Define `{hook}` on the LightningModule, checking its spelling and indentation.
      - when: {line: '`(?P<hook>\w+_dataloader)` must be implemented'}
        step: Pass a loader or a `datamodule` to the Trainer, or define `{hook}`.
      - when: {line: 'current_epoch=(?P<epoch>\d+)'}
        step: Raise `max_epochs` above {epoch}, or load only the weights to start counting again.
      - when: {line: 'lr scheduler.*API'}
        step: Use a subclass of PyTorch's `LRScheduler`, or override `lr_scheduler_step`. With PyTorch 2, upgrade Lightning to at least 1.9.
      - when: {not line: 'method defined|must be implemented|current_epoch=|lr scheduler.*API'}
        step: Correct the Trainer argument, callback or hook that the message names.
    retry: after_fix
    fix_by: user
    examples:
      - 'lightning_fabric.utilities.exceptions.MisconfigurationException: No `training_step()` method defined.'
    near_misses:
      - 'Trainer already configured with model summary callbacks'
