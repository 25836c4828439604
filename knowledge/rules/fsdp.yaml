# Sharded models in PyTorch: FSDP, DTensor, device meshes and distributed checkpoints.
version: 1
rules:
  - id: dtensor-mixed-with-tensor
    cause: user_code
    when:
      message: '(?:(?P<operator>[\w.]+):? )?got mixed torch\.Tensor and DTensor|found no DeviceMesh from dtensor args|Your model contains .DTensor. parameters'
    title: Sharded and plain tensors were mixed
    explanation: An operation[[ (`{operator}`)]][[ at {place}]] got both a `DTensor`, which is sharded over the GPUs by FSDP2 or tensor parallelism, and a plain tensor.
    fix:
      - when: {traceback: 'transformers/', not uses_fsdp: '.'}
        step: If you did not ask for sharding, remove `device_map="auto"` and `tp_plan` from `from_pretrained`. Under a launcher, some Transformers releases turn either into tensor parallelism.
      - Call the wrapped model as `model(...)`, not `.forward()` or one of its parts, so that FSDP gathers the weights. Register other methods with `register_fsdp_forward_method`.
      - Where you use a weight directly, take `.full_tensor()` of it on every rank, or shard the other operand with `distribute_tensor`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {traceback: 'deepspeed/'}
        title: DeepSpeed was given a tensor-parallel model
        cause: config
        explanation: The model's weights are `DTensor`s, which DeepSpeed cannot handle. Transformers loads a model with tensor parallelism when it gets `tp_plan="auto"`, and some versions also do so for `device_map="auto"` under a launcher.
        fix: &load-whole
          - Remove `device_map` and `tp_plan` from `from_pretrained`, and let the trainer place the model.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/deepspeed/runtime/engine.py", line 1213, in _broadcast_model
              dist.broadcast(p.data, src_rank, group=group)
          AssertionError: found no DeviceMesh from dtensor args for c10d.broadcast_.default!
      - when: {traceback: 'fsdp/(?:_flat_param|_init_utils)\.py'}
        title: FSDP was given a tensor-parallel model
        explanation: '`FullyShardedDataParallel`[[ at {place}]] tried to flatten tensor-parallel weights (`DTensor`s) together with plain ones. It can combine the two only if it knows the device mesh.'
        fix:
          - Build one 2D mesh, and pass `device_mesh=mesh["dp"]` and `use_orig_params=True` instead of a process group. Or use FSDP2's `fully_shard`.
          - If you did not mean to use tensor parallelism, remove `tp_plan` and `device_map` from `from_pretrained`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/fsdp/_flat_param.py", line 840, in flatten_tensors
              return torch.cat(flat_tensors, dim=0)
          RuntimeError: aten.cat.default: got mixed torch.Tensor and DTensor, need to convert all torch.Tensor to DTensor before calling distributed operators!
      - when: {message: 'Your model contains|for c10d\.'}
        title: DDP was given a tensor-parallel model
        cause: config
        explanation: A plain collective, such as DDP's, was given `DTensor` weights. Transformers loads a model with tensor parallelism when it gets `tp_plan="auto"`, and some versions also do so for `device_map="auto"` under a launcher.
        fix: *load-whole
        example: 'ValueError: Your model contains `DTensor` parameters, which is incompatible with DDP.'
      - when: {operator: '_foreach_|_fused_|aten\.stack'}
        explanation: 'The optimizer or gradient clipping ran `{operator}` on a list that holds both sharded weights (`DTensor`s) and plain ones. Part of the model is not sharded.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Call `fully_shard` on the root module too, after adding any adapters or heads, and create the optimizer after that.
          - Or put the plain parameters in their own group and clip them apart. `foreach=False, fused=False` also lets the optimizer mix them.
        example: 'RuntimeError: aten._foreach_mul_.Scalar: got mixed torch.Tensor and DTensor, need to convert all torch.Tensor to DTensor before calling distributed operators!'
      - when: {operator: 'aten\.copy_'}
        explanation: The code[[ at {place}]] copied between a sharded `DTensor` and a plain tensor, as happens when a full checkpoint is loaded into a sharded model.
        fix:
          - Load the weights before sharding, or use `set_model_state_dict` with `StateDictOptions(full_state_dict=True)`.
          - To copy out of a sharded model, take `.full_tensor()` of each weight on every rank.
        example: 'RuntimeError: aten.copy_.default: got mixed torch.Tensor and DTensor, need to convert all torch.Tensor to DTensor before calling distributed operators!'
    examples: ['RuntimeError: aten.embedding.default got mixed torch.Tensor and DTensor, need to convert all torch.Tensor to DTensor before calling distributed operators!']
    near_misses: ['ImportError: cannot import name ''DTensor'' from ''torch.distributed.tensor''']

  - id: dtensor-operator-unsupported
    cause: user_code
    when: {message: 'Operator (?P<operator>\S+) does not have a sharding strategy registered'}
    title: An operation does not support sharded tensors
    explanation: '`{operator}` was called on a `DTensor`[[ from {place}]], and this PyTorch has no rule for sharding it.'
    fix:
      - Run it on `.full_tensor()`, or on `.to_local()` if each shard can be treated alone. For weight initialisation, do it before sharding.
      - Or upgrade PyTorch; each release covers more operators.
    retry: after_fix
    fix_by: user
    examples: ['NotImplementedError: Operator aten.linalg_qr.default does not have a sharding strategy registered.']
    near_misses: ['NotImplementedError: Operator aten.linalg_qr.default has no kernel']

  - id: device-mesh-size
    cause: config
    when: {message: 'Mesh should not be bigger than default world size|Invalid parallel dims: |ParallelismConfig total_size \(\d+\) does not match'}
    title: The parallel sizes do not match the number of ranks
    explanation: The job stopped on `{error}`. The product of the data, tensor, pipeline and context parallel sizes must equal the number of ranks.
    fix:
      - Change one of those sizes, or start as many ranks as their product. The launcher starts `--nnodes` times `--nproc_per_node`.
      - when: {message: 'dp_shard'}
        step: In torchtitan, `data_parallel_shard_degree = -1` takes whatever ranks are left.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Mesh should not be bigger than default world size 4, but found 8 ranks!'
      - 'AssertionError: Invalid parallel dims: dp_replicate(1) * dp_shard(8) * cp(1) * tp(2) * pp(1) != WORLD_SIZE(8)'
    near_misses: ['RuntimeError: Mesh has no faces']

  - id: sharded-weight-not-gathered
    cause: user_code
    when: {exception: RuntimeError, message: '^.weight. must be 2-D|^weight should have at least three dimensions'}
    title: A sharded weight was used without being gathered
    explanation: A layer[[ called from {place}]] found its weight flat or empty. FSDP and ZeRO-3 keep weights like that, and gather them only in the forward call of the model that they wrapped.
    fix:
      - Pass every model through `accelerator.prepare` or the same wrapper, including a reference, teacher or reward model, and call what it returns.
      - Under FSDP, call `generate` or a single layer inside `FSDP.summon_full_params(model)`. Under ZeRO-3, use `deepspeed.zero.GatheredParameters`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {not log: 'distributed/fsdp/|FullyShardedDataParallel', uses_deepspeed: '.'}
        explanation: A layer[[ called from {place}]] found its weight empty. ZeRO-3 splits every model as it is loaded, and gathers the weights only for one that DeepSpeed has initialised.
        fix:
          - Pass a reference, teacher or reward model to `deepspeed.initialize` too (`prepare_deepspeed` in TRL), and run no model before that.
          - 'Or keep frozen models whole with `zero3_init_flag: false`, or use ZeRO stage 2.'
        example: |
          [INFO] [logging.py:96:log_dist] [Rank 0] DeepSpeed info: version=0.15.4
          Traceback (most recent call last):
            File "/env/site-packages/deepspeed/runtime/engine.py", line 1899, in forward
              loss = self.module(*inputs, **kwargs)
          RuntimeError: 'weight' must be 2-D
      - when: {log: 'distributed/fsdp/|FullyShardedDataParallel'}
        explanation: A layer[[ called from {place}]] found its weight flat. FSDP gathers weights only in the wrapped model's own forward call, which `generate` and calls to inner layers bypass.
        fix:
          - Make that call inside `with FSDP.summon_full_params(model, recurse=False):`, on every rank.
          - Otherwise call the wrapped model itself, not `model.module`. Keep tied embeddings in the same FSDP unit.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/fsdp/fully_sharded_data_parallel.py", line 864, in forward
              output = self._fsdp_wrapped_module(*args, **kwargs)
          RuntimeError: 'weight' must be 2-D
    examples: ['RuntimeError: ''weight'' must be 2-D']
    near_misses: ['RuntimeError: mat2 must be a matrix']

  - id: empty-weight-initialised
    cause: user_code
    when: {exception: '^ValueError$', message: '^Fan in and fan out can not be computed'}
    title: An initialiser got a weight with too few dimensions
    explanation: 'Xavier and Kaiming initialisation need a weight of two or more dimensions, and got one with fewer, such as a bias or a norm''s scale.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Apply it only where `param.dim() > 1`, and set the others to zeros or ones.
    retry: after_fix
    fix_by: user
    situations:
      - when: {zero_stage: '= 3'}
        title: A sharded weight was used without being gathered
        explanation: 'The job stopped on `{error}`[[, raised {site}]]. ZeRO-3 splits every weight over the ranks, and leaves an empty tensor in its place outside its own layer''s forward call.'
        fix:
          - Put the code that reads or changes the weight[[, at {place},]] inside `with deepspeed.zero.GatheredParameters(params, modifier_rank=0):`, on every rank.
          - Or use ZeRO stage 2, which keeps the weights whole.
        example: |
          Detected DeepSpeed ZeRO-3: activating zero.init() for this model
          ValueError: Fan in and fan out can not be computed for tensor with fewer than 2 dimensions
    examples: ['ValueError: Fan in and fan out can not be computed for tensor with fewer than 2 dimensions']
    near_misses: ['ValueError: the fan is off']

  - id: fsdp-mixed-parameters
    refines: fsdp-wrapping
    cause: config
    when:
      message: 'Must flatten tensors with uniform dtype but got (?P<types>\S+ and \S+)|FSDP expects uniform original parameter dtype but got (?P<type_set>.*)|Cannot flatten integer dtype tensors|with uniform .requires_grad'
    title: FSDP needs the weights of a unit to have one type
    explanation: FSDP shards each wrapped block as one tensor, but a block holds weights of different types[[ ({types})]][[ ({type_set})]]. New LoRA adapters and heads are float32 even when the model is not.
    fix:
      - Cast the whole model after adding them and before wrapping it, as with `model.to(torch.bfloat16)`. With PEFT, `autocast_adapter_dtype=False` does the same.
      - For QLoRA, set `bnb_4bit_quant_storage` to the model's dtype, and skip `prepare_model_for_kbit_training`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'integer dtype|int8'}
        title: FSDP cannot shard integer weights
        explanation: The model is quantised, and its weights are stored as integers, which FSDP cannot shard.
        fix: ['Load it in 4 bits with `bnb_4bit_quant_storage=torch.bfloat16`, and give `from_pretrained` the same dtype. 8-bit models do not work with FSDP.']
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/fsdp/_flat_param.py", line 770, in _validate_tensors_to_flatten
          ValueError: Cannot flatten integer dtype tensors
      - when: {message: requires_grad}
        title: An FSDP unit mixes frozen and trained weights
        explanation: A wrapped block holds both frozen and trainable weights, as with LoRA, which FSDP allows only with `use_orig_params=True`.
        fix:
          - 'Set `use_orig_params=True` (`fsdp_use_orig_params: true` in an Accelerate config).'
          - Or wrap the trainable layers on their own, as PEFT's `fsdp_auto_wrap_policy` does, which uses less memory.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/fsdp/_flat_param.py", line 770, in _validate_tensors_to_flatten
          ValueError: Must flatten tensors with uniform `requires_grad` when `use_orig_params=False`
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/fsdp/_flat_param.py", line 770, in _validate_tensors_to_flatten
        ValueError: Must flatten tensors with uniform dtype but got torch.float16 and torch.float32
    near_misses: ['ValueError: Must flatten the list first']

  - id: fsdp-weight-replaced
    cause: user_code
    when: {message: 'Cannot writeback when the (?P<part>parameter|gradient) shape changes'}
    details: ['Expects (?P<shapes>torch\.Size\S+ but got torch\.Size\(.*\))']
    title: A weight changed after FSDP had wrapped it
    explanation: FSDP found a {part} with another shape than the one it sharded[[ (it expects {shapes})]]. It was replaced after wrapping, or is shared by two FSDP units.
    fix:
      - Resize embeddings, tie weights and add or merge adapters before wrapping, and do not assign to `.data` or call `.to()` afterwards.
      - Wrap only the transformer blocks, so that tied input and output embeddings stay in one unit.
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: Cannot writeback when the parameter shape changes']
    near_misses: ['RuntimeError: Cannot write to the parameter file']

  - id: fsdp-inner-module-first
    cause: user_code
    when: {message: 'Non-root FSDP instance.s ._is_root. should not have been set|FSDP state has already been lazily initialized|FSDP requires a single root module'}
    title: A part of the FSDP model ran before the whole
    explanation: 'FSDP takes the first wrapped module that runs as its root. An inner one was called first, as `generate`, an early evaluation or `model.module(...)` does.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Run one forward pass through the outermost wrapped model before anything else uses its parts.
      - Wrap the model only once, and the root after its blocks.
    retry: after_fix
    fix_by: user
    examples: ['AssertionError: Non-root FSDP instance''s `_is_root` should not have been set yet or should have been set to `False`']
    near_misses: ['AssertionError: must run as root']

  - id: fsdp-wrong-device
    cause: config
    when: {message: 'Inconsistent compute device and .device_id. on rank \d+: (?P<devices>\S+ vs \S+)|FSDP only supports single device modules|Must flatten tensors on the same device'}
    title: The model is not on the GPU that FSDP uses
    explanation: FSDP needs each rank's model on the CPU or on that rank's own GPU, but found weights elsewhere[[ ({devices})]].
    fix:
      - Remove `device_map="auto"` and `.to("cuda")` before wrapping, and let FSDP move the model.
      - Call `torch.cuda.set_device(local_rank)` first, and pass `device_id=local_rank`.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Inconsistent compute device and `device_id` on rank 3: cuda:0 vs cuda:3']
    near_misses: ['ValueError: Inconsistent number of samples']

  - id: fsdp-parameter-unsupported
    cause: user_code
    when: {message: 'doesn.t support s\w+ parameters\. Change (?P<parameter>\S+) to a 1D tensor'}
    title: FSDP cannot shard a scalar parameter
    explanation: The parameter `{parameter}` has no dimensions, and FSDP needs at least one to shard along.
    fix: ['Create `{parameter}` with the shape `(1,)`, as in `nn.Parameter(value.reshape(1))`, and reshape it in any checkpoint that you load.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: fully_shard doesn''t support scalar parameters. Change logit_scale to a 1D tensor with numel equal to 1.']
    near_misses: ['ValueError: The optimizer doesn''t support sparse parameters.']

  - id: fsdp-weights-on-meta
    cause: user_code
    when: {message: 'FSDP parameters should be materialized from meta device before training'}
    details: ['still on meta device: \[.(?P<parameter>[\w.]+)']
    title: Some sharded weights were never loaded
    explanation: The model was built on the meta device, and some weights[[, such as `{parameter}`,]] still had no memory when training began.
    fix: ['After `fully_shard`, call `model.to_empty(device="cuda")`, and then load or initialise every weight, including new heads and adapters.']
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: FSDP parameters should be materialized from meta device before training, but the following were still on meta device: [''head.weight'']']
    near_misses: ['RuntimeError: FSDP parameters are ready']

  - id: fsdp-weight-already-freed
    cause: user_code
    when:
      exception: RuntimeError
      message: 'setStorage: .*out of bounds for storage of size 0|non-zero number of elements, but its data is not allocated yet'
      traceback: 'distributed/fsdp/'
    title: A weight was used after FSDP had freed it
    explanation: The code[[ at {place}]] used a weight whose memory FSDP had already released. FSDP keeps a block's full weights only while that block runs.
    fix:
      - Use a wrapped block's weights only inside its own `forward`, and keep modules that share weights in one FSDP unit.
      - To read them elsewhere, use `FSDP.summon_full_params(model)`, or `unshard()` with FSDP2, and clone what you keep.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/fsdp/fully_sharded_data_parallel.py", line 864, in forward
            output = self._fsdp_wrapped_module(*args, **kwargs)
        RuntimeError: setStorage: sizes [512, 512], strides [1, 512], storage offset 0, and itemsize 2 requiring a storage size of 524288 are out of bounds for storage of size 0
    near_misses: ['RuntimeError: setStorage: sizes [4] are out of bounds for storage of size 0']

  - id: distributed-checkpoint-mismatch
    refines: checkpoint-model-mismatch
    cause: checkpoint
    when:
      message: 'Missing key in checkpoint state_dict: (?P<key>\S*\w)|Size mismatch between saved (?P<saved>torch\.Size\(.*?\)) and current: (?P<current>torch\.Size\(.*?\)) for (?P<resized>\S+)'
    title: The distributed checkpoint does not fit this run
    explanation: The run asked the checkpoint for `{key}`, which it does not hold. It was saved from a different model, or with another wrapper's prefix in its names.[[ The call is in {place}.]]
    fix:
      - Compare that name with the keys of `FileSystemReader(path).read_metadata().state_dict_metadata`. Saving and loading through `get_state_dict` removes the wrappers' prefixes.
      - If the weight is new, load with `planner=DefaultLoadPlanner(allow_partial_load=True)`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {resized: '.'}
        explanation: '`{resized}` is {saved} in the checkpoint and {current} in this run. The number of GPUs may change between runs, but the model''s shapes may not.'
        fix: ['Use the model settings and vocabulary of the run that saved it. If this is a new model, give it an empty checkpoint folder.']
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/checkpoint/default_planner.py", line 471, in create_default_local_load_plan
          ValueError: Size mismatch between saved torch.Size([32000, 512]) and current: torch.Size([32064, 512]) for model.embed.weight
      - when: {key: '^(?:app\.)?(?:optim|lr_sched|dataloader|train_state)'}
        explanation: The run asked the checkpoint for the training state `{key}`, which it does not hold. It may have only weights, or that parameter or rank had no state when it was saved.
        fix:
          - Load only the model, or pass `planner=DefaultLoadPlanner(allow_partial_load=True)`. The missing state then starts afresh.
          - To resume exactly, use the same optimizer, frozen layers and number of ranks as the run that saved it.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/distributed/checkpoint/default_planner.py", line 471, in create_default_local_load_plan
          RuntimeError: Missing key in checkpoint state_dict: optimizer.state.head.weight.step.
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/checkpoint/default_planner.py", line 471, in create_default_local_load_plan
        RuntimeError: Missing key in checkpoint state_dict: model.head.weight.
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/distributed/checkpoint/default_planner.py", line 471, in create_default_local_load_plan
        ValueError: Size mismatch between saved torch.Size([8]) and current: torch.Size([16]) for model.norm.weight
    near_misses: ['Loading the checkpoint state_dict']
