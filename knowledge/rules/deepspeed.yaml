version: 1
rules:
  - id: deepspeed-batch-size
    cause: config
    patterns:
      - 'Check batch related parameters'
      - 'Either train_batch_size or train_micro_batch_size_per_gpu needs to be provided'
      - 'requires you to pass at least one of training or evaluation dataloaders'
    details:
      - 'world_size:? ?(?P<total>\d+) ?!= ?(?P<micro>\d+) \* (?P<accumulation>\d+) \* (?P<ranks>\d+)'
    title: DeepSpeed's batch sizes do not add up
    explanation: '`train_batch_size` must equal the micro batch size times the accumulation steps times the number of GPUs.[[ Here {total} != {micro} * {accumulation} * {ranks}.]]'
    fix:
      - when: {ranks: '= 1'}
        step: DeepSpeed saw only 1 rank. If you meant more, start with `deepspeed` or `torchrun`, and set up the process group or the training arguments before loading the model.
      - Remove `train_batch_size` from the DeepSpeed config, or set it to `"auto"` under the Trainer, so that it follows from the other values.
      - when: {ranks: '> 1', total: '.', micro: '.'}
        step: To keep a batch of {total} on {ranks} GPUs, set `gradient_accumulation_steps` to {total} / ({micro} * {ranks}), which must be a whole number.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'needs to be provided|requires you to pass'}
        title: DeepSpeed does not know the batch size
        explanation: The DeepSpeed config gives no batch size, and there is no data loader with a `batch_size` to take it from.
        fix: ['Set `train_micro_batch_size_per_gpu` to a number in the DeepSpeed config. Under Accelerate, passing the data loader to `prepare` with the model also works.']
        example: 'AssertionError: Either train_batch_size or train_micro_batch_size_per_gpu needs to be provided'
    examples:
      - 'AssertionError: Check batch related parameters. train_batch_size is not equal to micro_batch_per_gpu * gradient_acc_step * world_size 256 != 4 * 8 * 4'
      - 'AssertionError: Either train_batch_size or train_micro_batch_size_per_gpu needs to be provided'
      - 'ValueError: When using DeepSpeed, `accelerate.prepare()` requires you to pass at least one of training or evaluation dataloaders'
    near_misses:
      - 'train_batch_size ............. 256'

  - id: deepspeed-trainer-conflict
    cause: config
    patterns:
      - 'Please correct the following DeepSpeed config values that mismatch'
      - 'You cannot specify an optimizer in the config file and in the code'
      - 'When using `deepspeed_config_file`, the following accelerate config variables'
      - 'You cannot specify a scheduler in the config file and in the code'
    details:
      - '- ds (?P<entry>[\w.]+)=(?P<given>\S+) vs hf (?P<argument>\S+)'
    title: The DeepSpeed config disagrees with the trainer
    explanation: The same setting is given in two places with different values.[[ The DeepSpeed config has `{entry}={given}`, and the Trainer has `{argument}`.]]
    fix:
      - Set {entry|those entries} to `"auto"` in the DeepSpeed config, and choose the value in the training arguments. Do the same for any others that the error lists.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'specify an? (?P<part>optimizer|scheduler) in'}
        explanation: Both the DeepSpeed config and the script create the {part}.
        fix: ['Remove the `"{part}"` section from the DeepSpeed config, or pass Accelerate''s `DummyOptim` and `DummyScheduler` in the script.']
        example: 'ValueError: You cannot specify a scheduler in the config file and in the code at the same time.'
      - when: {line: 'deepspeed_config_file'}
        explanation: The Accelerate config names a `deepspeed_config_file`, and also sets options that belong in that file.
        fix: ['Remove `mixed_precision`, `gradient_accumulation_steps`, `gradient_clipping`, `zero_stage` and the offload keys from the Accelerate config, and set them in the DeepSpeed file.']
        example: 'ValueError: When using `deepspeed_config_file`, the following accelerate config variables will be ignored'
    examples:
      - 'ValueError: Please correct the following DeepSpeed config values that mismatch TrainingArguments values:'
      - 'ValueError: You cannot specify an optimizer in the config file and in the code at the same time.'
      - 'ValueError: When using `deepspeed_config_file`, the following accelerate config variables will be ignored'
      - 'ValueError: You cannot specify a scheduler in the config file and in the code at the same time.'
    near_misses:
      - 'DeepSpeed config: ds_zero3.json'

  - id: deepspeed-invalid-setting
    cause: config
    patterns:
      - 'DeepSpeed Zero-3 is not compatible with'
      - 'You are using ZeRO-Offload with a client provided optimizer'
      - 'You are using an untested ZeRO Optimizer'
      - 'ZeRO-2 and ZeRO-3 are incompatible with pipeline parallelism'
      - 'no_sync context manager is incompatible with gradient partitioning'
      - 'bfloat16 and fp16 modes cannot be simultaneously enabled'
    title: DeepSpeed does not support these settings together
    explanation: The DeepSpeed config turns on both `fp16` and `bf16`.
    fix:
      - Enable only one. Prefer `bf16` on A100 and later GPUs, or set both to `"auto"` and choose in the training arguments.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Zero-3 is not compatible'}
        explanation: ZeRO-3 splits the model over the GPUs as it loads, so `from_pretrained`[[ at {place}]] may not place it too.
        fix: ['Remove `device_map` and `low_cpu_mem_usage=True` from that call. If the model needs a device map, use ZeRO stage 2.']
        example: 'ValueError: DeepSpeed Zero-3 is not compatible with passing a `device_map`.'
      - when: {line: 'client provided optimizer'}
        explanation: The config offloads the optimizer to the CPU, but the script passes its own optimizer, which would be slow there.
        fix:
          - Use `deepspeed.ops.adam.DeepSpeedCPUAdam`, or define the optimizer in the DeepSpeed config.
          - 'To keep yours, set `"zero_force_ds_cpu_optimizer": false`.'
        example: 'ZeRORuntimeException: You are using ZeRO-Offload with a client provided optimizer'
      - when: {line: 'untested ZeRO'}
        explanation: ZeRO accepts only the optimizers that it was tested with, such as Adam and AdamW.
        fix: ['Use AdamW, or set `"zero_allow_untested_optimizer": true`. That is safe only for an optimizer that treats each element alone, since ZeRO flattens the weights.']
        example: 'AssertionError: You are using an untested ZeRO Optimizer.'
      - when: {line: 'pipeline parallelism'}
        explanation: Pipeline parallelism works only with ZeRO stage 0 or 1.
        fix: ['Set the ZeRO `stage` to 1, or turn the pipeline off (`--no-pipeline-parallel` in Megatron-DeepSpeed).']
        example: 'AssertionError: ZeRO-2 and ZeRO-3 are incompatible with pipeline parallelism'
      - when: {line: 'no_sync'}
        title: This DeepSpeed refuses no_sync under ZeRO
        cause: version_mismatch
        explanation: DeepSpeed 0.16 and later refuse `no_sync` under ZeRO stages 2 and 3. Older Transformers and Accelerate call it whenever gradients are accumulated.
        fix:
          - Upgrade `transformers` and `accelerate`, or install `deepspeed==0.15.4`.
          - In your own loop, remove `no_sync` and `accelerator.accumulate`. DeepSpeed accumulates gradients by itself.
        example: 'AssertionError: no_sync context manager is incompatible with gradient partitioning logic of ZeRO stage 3'
    examples:
      - 'ValueError: DeepSpeed Zero-3 is not compatible with `low_cpu_mem_usage=True` or with passing a `device_map`.'
      - 'ZeRORuntimeException: You are using ZeRO-Offload with a client provided optimizer'
      - 'AssertionError: You are using an untested ZeRO Optimizer.'
      - 'AssertionError: ZeRO-2 and ZeRO-3 are incompatible with pipeline parallelism'
      - 'AssertionError: no_sync context manager is incompatible with gradient partitioning logic of ZeRO stage 2'
      - 'AssertionError: bfloat16 and fp16 modes cannot be simultaneously enabled'
    near_misses:
      - 'zero_optimization_stage ...... 3'

  - id: deepspeed-zero-option-unsupported
    cause: config
    when:
      exception: '^AssertionError$'
      message: 'with reduce scatter enabled|reduce_scatter should also be enabled|^MoE not supported with Stage 3|^Amp and ZeRO are not'
    title: ZeRO does not support an option in the DeepSpeed config
    explanation: The job stopped on `{error}`. ZeRO's `reduce_scatter`, which is on by default, does not work with that option.
    fix:
      - {when: {message: '^pre-scale'}, step: 'Set `"prescale_gradients": false` in the DeepSpeed config.'}
      - {when: {message: '^gradient_predivide'}, step: 'Remove `gradient_predivide_factor` from the DeepSpeed config.'}
      - {when: {message: 'communication_data_type'}, step: 'Remove `communication_data_type` from the DeepSpeed config, or set it to a type that the message lists.'}
      - {when: {message: '^allreduce_always_fp32'}, step: 'Set `"fp32_allreduce": false` in the DeepSpeed config.'}
      - 'To keep that option, set `"reduce_scatter": false` under `zero_optimization`.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'should also be enabled'}
        explanation: ZeRO++'s quantized gradients need `reduce_scatter`, which the config turns off.
        fix: ['Set `"reduce_scatter": true` under `zero_optimization`, or turn `zero_quantized_gradients` off.']
        example: 'AssertionError: when enable all_to_all_reduce, reduce_scatter should also be enabled for data type checks.'
      - when: {message: '^MoE'}
        explanation: The model has DeepSpeed's mixture-of-experts layers, which do not work with ZeRO stage 3.
        fix: ['Set the ZeRO `stage` to 2. If the model then does not fit, spread the experts over more GPUs with `ep_size`.']
        example: 'AssertionError: MoE not supported with Stage 3'
      - when: {message: '^Amp'}
        explanation: The config turns on both Apex's `amp` and ZeRO.
        fix: ['Remove the `amp` section, and enable `bf16` or `fp16` in its place.']
        example: 'AssertionError: Amp and ZeRO are not currently compatible'
    examples:
      - 'AssertionError: pre-scale gradients is not yet supported with ZeRO-3 with reduce scatter enabled'
      - 'AssertionError: gradient_predivide_factor != 1.0 is not yet supported with ZeRO-2 with reduce scatter enabled'
    near_misses: ['AssertionError: reduce scatter needs tensors of one size']

  - id: deepspeed-config-path
    cause: not_found
    patterns:
      - 'Expected a string path to an existing deepspeed config'
    details: ['Received: (?P<path>\S+)']
    title: The DeepSpeed config file was not found
    explanation: The value given as the DeepSpeed config[[, `{path}`,]] is not a file that this process can see. A relative path starts from the job's working directory.
    fix:
      - Give an absolute path that exists on every node.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Expected a string path to an existing deepspeed config, or a dictionary or a valid base64.'
    near_misses:
      - 'deepspeed=ds_config.json,'

  - id: deepspeed-hostfile
    cause: config
    patterns:
      - 'No slot ''\d+'' specified on host'
      - 'Hostfile (?:contains a bad entry|is empty or not formatted)'
      - 'Num nodes is >1 but no extra nodes available via hostfile'
    title: The DeepSpeed launcher cannot use its hosts
    explanation: The hostfile or the `--include` list does not match the nodes and GPUs that the job has.
    fix:
      - Write one `hostname slots=N` line for each allocated node, and number the GPUs from 0.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'No slot .(?P<slot>\d+). specified on host .(?P<host>[\w.-]+)'}
        explanation: '`--include` asks for GPU {slot} on {host}, but the launcher sees no GPU with that number.'
        fix: ['Use either `--include` or `CUDA_VISIBLE_DEVICES`, not both. Under a scheduler, drop `--include`; the job''s GPUs are numbered from 0.']
        example: 'ValueError: No slot ''6'' specified on host ''localhost'''
      - when: {line: 'Num nodes is >1'}
        explanation: The launcher was asked for several nodes, but has no hostfile that lists them.
        fix: ['Pass `--hostfile`, with one `hostname slots=N` line for each node. The nodes must reach each other by ssh with no password; if they cannot, use `torchrun`.']
        example: 'ValueError: Num nodes is >1 but no extra nodes available via hostfile'
    examples:
      - 'ValueError: No slot ''4'' specified on host ''localhost'''
      - 'ValueError: Hostfile contains a bad entry: node1'
      - 'ValueError: Num nodes is >1 but no extra nodes available via hostfile'
    near_misses:
      - 'Unable to find hostfile, will proceed with training with local resources only.'

  - id: deepspeed-launcher-missing
    cause: missing_dependency
    when: {message: 'launcher .(?P<launcher>\w+). not installed'}
    title: DeepSpeed's program for reaching other nodes is missing
    explanation: The `deepspeed` command starts the other nodes with `{launcher}`, which is not installed here.
    fix: ['Install `{launcher}` on the first node. Or start the command on every node yourself, with `torchrun` or `deepspeed --no_ssh --node_rank N`.']
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: launcher ''pdsh'' not installed.']
    near_misses: ['RuntimeError: launcher stopped']

  - id: deepspeed-auto-unfilled
    cause: config
    when: {exception: TypeError, message: 'between instances of .str. and .int.|operand type\(s\) for [/*%]+: .*.str.', traceback: 'deepspeed/runtime/config\.py'}
    title: The DeepSpeed config has text in place of a number
    explanation: DeepSpeed stopped on `{error}` while reading its config. That is usually an `"auto"`, which only the Trainer and Accelerate fill in.
    fix: ['Replace each `"auto"` with a number, starting with the batch sizes. Under the Trainer, create the training arguments with `deepspeed=` before loading the model.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/config.py", line 911, in _batch_assertion
            assert (train_batch > 0), f"Train batch size: {train_batch} has to be greater than 0"
        TypeError: '>' not supported between instances of 'str' and 'int'
    near_misses: ['TypeError: ''>'' not supported between instances of ''str'' and ''int''']

  - id: deepspeed-config-refused
    refines: settings-validation
    cause: config
    when: {exception: ValidationError, message: 'for (?P<section>DeepSpeed\w+Config)\s+(?P<entry>[\w.]+)\s+(?P<refusal>[^\[\n]*\w)'}
    title: DeepSpeed refused an entry of its config
    explanation: 'DeepSpeed refused `{entry}` in its config: "{refusal}".'
    fix: ['Correct or remove `{entry}`. If the config was written for another DeepSpeed release, install that one.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {entry: prefetch_bucket_size, refusal: 'valid integer'}
        cause: version_mismatch
        explanation: DeepSpeed 0.15 and later need a whole number for `{entry}`, and older Transformers and Accelerate turn its `"auto"` into a fraction.
        fix: ['Write a whole number there, such as 50000000. Or upgrade `transformers` and `accelerate`, or install `deepspeed==0.14.4`.']
        example: |
          pydantic_core._pydantic_core.ValidationError: 1 validation error for DeepSpeedZeroConfig
          stage3_prefetch_bucket_size
            Input should be a valid integer, got a number with a fractional part [type=int_from_float, input_value=3774873.6, input_type=float]
    examples:
      - |
        pydantic_core._pydantic_core.ValidationError: 1 validation error for DeepSpeedBF16Config
        loss_scale
          Extra inputs are not permitted [type=extra_forbidden, input_value=0, input_type=int]
    near_misses: ['pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings']

  - id: deepspeed-cuda-mismatch
    refines: cuda-toolkit-mismatch
    cause: version_mismatch
    when: {message: 'Op Builder: Installed CUDA version (?P<toolkit>[\d.]+) does not match the version torch was compiled with (?P<wanted>\d+\.\d+)'}
    title: DeepSpeed's CUDA toolkit does not match PyTorch's
    explanation: DeepSpeed compiles its optimizers when the job starts. It found the CUDA {toolkit} toolkit, but PyTorch was built with CUDA {wanted}.
    fix:
      - Load or install the CUDA {wanted} toolkit, and point `CUDA_HOME` at it.
      - when: {message: 'version (?:11\..* with 11|12\..* with 12|13\..* with 13)\.'}
        step: Only the minor versions differ, so `DS_SKIP_CUDA_CHECK=1` usually works too.
      - 'Or avoid the build: turn off optimizer offload, and set `"torch_adam": true` in the optimizer''s `params`.'
    retry: after_fix
    fix_by: user
    examples: ['deepspeed.ops.op_builder.builder.CUDAMismatchException: >- DeepSpeed Op Builder: Installed CUDA version 11.7 does not match the version torch was compiled with 12.4, unable to compile cuda/cpp extensions']
    near_misses: ['Installed CUDA version 12.2 does not match the version torch was compiled with 12.1 but since the APIs are compatible, accepting this combination']

  - id: deepspeed-aio-missing
    refines: extension-build-failed
    cause: missing_dependency
    when: {message: 'Unable to JIT load the async_io op', traceback: 'op_builder/'}
    title: DeepSpeed's NVMe offload needs libaio
    explanation: DeepSpeed could not build its `async_io` extension, which NVMe offload uses, because libaio's development files are missing.
    fix:
      - Install `libaio-dev` (`libaio-devel` on Red Hat). Without root, install `libaio` from conda-forge and point `CFLAGS` and `LDFLAGS` at it.
      - Or offload to `"cpu"` instead of `"nvme"`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/ops/op_builder/builder.py", line 540, in jit_load
            raise RuntimeError(
        RuntimeError: Unable to JIT load the async_io op due to it not being compatible due to hardware/software issue.
    near_misses: [' [WARNING]  async_io requires the dev libaio .so object and headers but these were not found.']

  - id: deepspeed-op-not-built
    refines: shared-library-missing
    cause: missing_dependency
    when: {exception: ImportError, message: '(?P<folder>\S*/(?P<op>cpu_adam|fused_adam|cpu_lion|utils|transformer_inference))/\w+\.so: cannot open shared object'}
    title: A DeepSpeed extension was not built
    explanation: This rank could not load `{op}`, which one rank compiles for all. That build failed or was interrupted.
    fix:
      - Delete `{folder}`, and build once in a single process to see the compiler's error. It needs `ninja`, `g++` and an `nvcc` that matches PyTorch.
      - On several nodes, set `TORCH_EXTENSIONS_DIR` to a folder on each node's own disk.
    retry: after_fix
    fix_by: user
    examples: ['ImportError: /home/ana/.cache/torch_extensions/py311_cu121/cpu_adam/cpu_adam.so: cannot open shared object file: No such file or directory']
    near_misses: ['ImportError: libGL.so.1: cannot open shared object file: No such file or directory']

  - id: deepspeed-too-old-for-torch
    refines: library-name-missing
    cause: version_mismatch
    when:
      exception: 'ImportError|ModuleNotFoundError'
      message: 'torch\._six|name .(?:log|_get_socket_with_port). from .torch\.distributed\.elastic'
      traceback: 'deepspeed/[^\n]*$'
    title: This DeepSpeed is too old for the installed PyTorch
    explanation: DeepSpeed stopped on `{error}`. It imports a private name that PyTorch has since removed.
    fix: ['Upgrade DeepSpeed to 0.14.4 or later, or install the PyTorch version that the project pins.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/elasticity/elastic_agent.py", line 9, in <module>
            from torch.distributed.elastic.agent.server.api import log, _get_socket_with_port
        ImportError: cannot import name 'log' from 'torch.distributed.elastic.agent.server.api'
    near_misses: ['ModuleNotFoundError: No module named ''torch._six''']

  - id: deepspeed-parameters-in-flight
    cause: user_code
    when: {message: 'still have inflight params|Cannot partition a param in flight|.status.: .(?:INFLIGHT|NOT_AVAILABLE).|.active_sub_modules.: \{\d'}
    title: ZeRO-3 fetched weights that the model did not use
    explanation: ZeRO-3 fetches weights ahead, in the order in which the last step used them. This pass ran other modules, as happens with data-dependent branches, experts, or a switch to evaluation or generation.
    fix:
      - Set `stage3_prefetch_bucket_size` to 0, and upgrade DeepSpeed, which has fixed several such cases.
      - Run the same modules in every step, or mark the branching block with `deepspeed.utils.set_z3_leaf_modules`.
      - If the model fits, use ZeRO stage 2.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: still have inflight params [{''id'': 12, ''status'': ''AVAILABLE''}]'
      - 'AssertionError: {''id'': 41, ''status'': ''INFLIGHT'', ''numel'': 4096}'
    near_misses: ['RuntimeError: still have open files']

  - id: deepspeed-gradient-twice
    cause: config
    when: {message: 'The parameter \d+ has already been reduced'}
    title: ZeRO got two gradients for one weight
    explanation: A weight's gradient arrived twice in one backward pass. That happens with reentrant gradient checkpointing when a module runs more than once in a step, as with shared layers or a second forward pass.
    fix:
      - 'Checkpoint with `use_reentrant=False` (`gradient_checkpointing_kwargs={"use_reentrant": False}` in the Trainer), or turn checkpointing off.'
      - Or join the inputs into one forward pass, or use ZeRO stage 1.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: The parameter 88 has already been reduced. Gradient computed twice for this partition.']
    near_misses: ['AssertionError: The parameter 88 is frozen']

  - id: deepspeed-empty-group-scheduler
    cause: version_mismatch
    when: {exception: ValueError, message: 'zip\(\) argument 2 is longer than argument 1', traceback: 'lr_scheduler\.py in _update_lr'}
    title: The scheduler has more groups than the optimizer
    explanation: The optimizer lost a parameter group after the scheduler was made, which PyTorch 2.10 and later refuse. DeepSpeed drops empty groups, and with LoRA the group without weight decay is empty.
    fix:
      - Upgrade `transformers`, or install `torch<2.10`.
      - In your own code, leave empty groups out of the optimizer, or create the scheduler after `prepare` or `deepspeed.initialize`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/optim/lr_scheduler.py", line 296, in _update_lr
            for param_group, lr in zip(self.optimizer.param_groups, values, strict=True):
        ValueError: zip() argument 2 is longer than argument 1
    near_misses: ['ValueError: zip() argument 2 is longer than argument 1']

  - id: deepspeed-nothing-to-train
    cause: user_code
    when:
      message: 'list index out of range|expected a non-empty list of Tensors'
      traceback: 'deepspeed/runtime/(?:zero/stage\w+|bf16_optimizer)\.py in (?:__init__|_setup_for_real_optimizer)'
      library: 'deepspeed|torch'
    title: DeepSpeed got an empty parameter group
    explanation: DeepSpeed stopped on `{error}` while setting up the optimizer. A parameter group has no trainable weights, because they are all frozen or its filter matched none.
    fix: ['Leave empty groups out of the optimizer, and check that some weights have `requires_grad=True`. Load a saved LoRA adapter with `is_trainable=True`.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/zero/stage3.py", line 149, in __init__
            self.dtype = self.optimizer.param_groups[0]['params'][0].dtype
        IndexError: list index out of range
    near_misses: ['IndexError: list index out of range']

  - id: deepspeed-checkpoint-incomplete
    cause: checkpoint
    when: {exception: AssertionError, traceback: 'deepspeed/runtime/state_dict_factory\.py in check_ckpt_list'}
    title: DeepSpeed found no checkpoint file for this rank
    explanation: The checkpoint folder has no model states file for this rank. It was saved with fewer GPUs or another ZeRO stage, or its files are on another node's disk.
    fix:
      - Resume with the same number of GPUs and ZeRO stage, from a folder that every node can read.
      - Or extract the weights with `zero_to_fp32.py`, and start with a new optimizer.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/state_dict_factory.py", line 168, in check_ckpt_list
            assert len(self.ckpt_list) > 0
        AssertionError
    near_misses: ['AssertionError: no checkpoints']

  - id: deepspeed-weights-not-gathered
    cause: config
    when: {message: 'Cannot get 16bit model weights because'}
    title: ZeRO-3 is not set to gather the weights for saving
    explanation: Each rank holds only a part of the weights, and the config does not let DeepSpeed gather them into one file.
    fix: ['Set `"stage3_gather_16bit_weights_on_model_save": true` (`zero3_save_16bit_model` in Accelerate). `zero_to_fp32.py` recovers the weights from an existing checkpoint.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Cannot get 16bit model weights because `stage3_gather_16bit_weights_on_model_save` in DeepSpeed config is False.']
    near_misses: ['ValueError: Cannot get the model name']

  - id: deepspeed-ranks-disagree
    refines: collective-mismatch
    cause: collective
    when: {message: 'disagreement (?:on list \w+ )?between rank0 and rank(?P<other>\d+)', traceback: 'deepspeed/'}
    title: The ranks ran different modules under ZeRO-3
    explanation: Rank 0 and rank {other} used different modules, or used them in another order. ZeRO-3 gathers each module's weights from all ranks, so all must take the same path through the model.
    fix:
      - For a mixture of experts, mark the expert block as one unit with `deepspeed.utils.set_z3_leaf_modules`.
      - Remove branches that depend on the batch or on chance. Give text-only batches a dummy image, turn off `layerdrop`, and generate with `synced_gpus=True`.
      - If the model fits, use ZeRO stage 2.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/zero/utils.py", line 80, in assert_ints_same_as_other_ranks
            raise RuntimeError(f"disagreement between rank0 and rank{dist.get_rank()}: "
        RuntimeError: disagreement between rank0 and rank5: rank0: [0, 1, 2], rank5: [0, 1, 4]
    near_misses: ['RuntimeError: disagreement between rank0 and rank5']

  - id: deepspeed-loss-scale-floor
    refines: loss-scale-exhausted
    cause: numerical
    weight: decisive
    when: {message: 'Current loss scale already at minimum', traceback: 'deepspeed/runtime/fp16/'}
    title: The fp16 loss scale fell to its minimum
    explanation: Gradients overflowed in fp16 on step after step, until DeepSpeed's loss scale reached `min_loss_scale`. Lowering that floor only hides the problem.
    fix:
      - when: {not gpu_lacks_bf16: '.'}
        step: 'On A100 or later GPUs, set `"bf16": {"enabled": true}` and turn `fp16` off in the DeepSpeed config. Models that were pretrained in bf16 often overflow in fp16.'
      - when: {not gpu_name: '^(?:G?[ABH]|L|MI)\d'}
        step: On V100 or T4 GPUs, train in fp32, or lower the learning rate and lengthen the warm-up.
      - If the loss was NaN from the first step, check for samples whose labels are all masked.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/fp16/loss_scaler.py", line 175, in update_scale
            raise Exception(
        Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run.
    near_misses: ['[deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768']
