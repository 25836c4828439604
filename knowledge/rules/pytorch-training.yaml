# Autograd, DistributedDataParallel, mixed precision and optimizers.
version: 1
rules:
  - id: autograd-graph-reused
    cause: user_code
    patterns:
      - 'has been modified by an inplace operation'
      - 'Trying to backward through the graph a second time'
      - 'leaf Variable that requires grad (?:is being|has been) used in an in-place'
    details:
      - 'inplace operation: \[\S+ (?P<shape>\[[\d, ]*\])\]'
      - 'which is output \d+ of (?P<operation>[A-Za-z]+?)(?:Backward\d*)?,'
    title: The autograd graph was changed or used twice
    explanation: A tensor[[ of shape {shape}]][[, the output of `{operation}`,]] was changed in place after the forward pass, and the backward pass needs its old value.
    fix:
      - when: {line: 'Relu|Sigmoid|Softmax|Tanh'}
        step: 'Replace the in-place step after that activation: write `x = x + y` for `x += y`, and set `inplace=False` on ReLU and dropout.'
      - when: {line: 'of (?:AsStrided|T)(?:Backward|,)'}
        step: It looks like a weight. Call every `backward()` before any `optimizer.step()`, or recompute the forward pass after the step; in a GAN, detach the generator's output.
      - when: {not line: 'Relu|Sigmoid|Softmax|Tanh|of (?:AsStrided|T)(?:Backward|,)'}
        step: Replace `+=`, `x[i] = ...` and `inplace=True` with copies, and do not call `optimizer.step()` between a forward pass and its `backward()`.
      - when: {line: '\[\d+\]\] is at version|LongTensor'}
        step: If a DDP model runs twice before `backward()`, pass `broadcast_buffers=False`.
      - '`torch.autograd.set_detect_anomaly(True)` shows the forward operation at fault.'
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'a second time'}
        title: The backward pass ran twice through one graph
        explanation: '`backward()` reached a part of the graph that an earlier `backward()` had freed. A tensor is being reused from an earlier step or loss.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Call `.detach()` on whatever carries over between steps, such as a hidden state, a running loss or features computed before the loop.
          - For two losses from one forward pass, add them and call `backward()` once. `retain_graph=True` is right only if they must be separate.
        example: 'RuntimeError: Trying to backward through the graph a second time'
      - when: {line: 'leaf Variable'}
        title: A parameter was changed in place
        explanation: 'The code changes a tensor that requires gradients in place.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - To set a parameter, do it under `with torch.no_grad():`. In a forward pass, work on `x.clone()`.
        example: 'RuntimeError: a leaf Variable that requires grad is being used in an in-place operation.'
    examples:
      - 'RuntimeError: one of the variables needed for gradient computation has been modified by an inplace operation'
    near_misses:
      - 'ReLU(inplace=True)'

  - id: autograd-no-gradient
    cause: user_code
    patterns:
      - 'does not require grad and does not have a grad_fn'
      - 'optimizer got an empty parameter list'
      - 'No inf checks were recorded for this optimizer'
      - 'DistributedDataParallel is not needed when a module doesn''t have any parameter'
      - 'No gradients provided for any variable'
    title: The loss is not connected to trainable weights
    explanation: 'The loss does not depend on any trainable weight: they are all frozen, or the loss was cut off from them.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - 'Compute the loss from the model''s output with tensor operations only: no `.item()`, `.detach()`, `argmax`, NumPy or `torch.tensor(loss)`, and not under `no_grad`.'
      - Check that some parameters have `requires_grad=True`. With LoRA and gradient checkpointing, call `model.enable_input_require_grads()`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'does not have a grad_fn', log: 'None of the inputs have requires_grad=True'}
        title: Gradient checkpointing cut off the gradients
        explanation: The checkpointed layers get inputs that need no gradient, as with LoRA or frozen embeddings, so reentrant checkpointing drops them from the graph.
        fix:
          - Call `model.enable_input_require_grads()` before adding the adapter, or checkpoint with `use_reentrant=False`.
        example: |
          UserWarning: None of the inputs have requires_grad=True. Gradients will be None
          RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn
      - when: {line: 'does not have a grad_fn', uses_lora: '.'}
        explanation: The loss does not depend on any trainable weight. With an adapter, gradient checkpointing over frozen embeddings does this, and so does loading the adapter frozen.
        fix:
          - With gradient checkpointing, call `model.enable_input_require_grads()`, or set `use_reentrant=False`.
          - Load a saved adapter with `is_trainable=True`, and confirm with `model.print_trainable_parameters()`.
        example: |
          trainable params: 4,194,304 || all params: 6,742,609,920 || trainable%: 0.06
          RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn
      - when: {line: 'empty parameter list|is not needed when'}
        title: The model has no trainable parameters
        explanation: 'The model has no trainable parameters to optimize: all are frozen, filtered out or not registered.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check that the names used to freeze or select parameters match `model.named_parameters()`.
          - Keep layers in `nn.ModuleList`, not in a plain list. `model.parameters()` is a generator, so it can be read only once.
        example: 'ValueError: optimizer got an empty parameter list'
      - when: {line: 'No inf checks'}
        explanation: 'None of the optimizer''s parameters had a gradient when the scaler stepped.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Create the optimizer from the model that is trained, after adding adapters or replacing layers, and call `scaler.scale(loss).backward()` before `scaler.step`.
        example: 'AssertionError: No inf checks were recorded for this optimizer.'
      - when: {line: 'No gradients provided'}
        explanation: 'TensorFlow found no path from the loss to any variable.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pass labels to `fit`, and compute the prediction and the loss inside the `GradientTape`, with no NumPy, `argmax` or rounding.
        example: 'ValueError: No gradients provided for any variable: [''dense/kernel:0'']'
    examples:
      - 'RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn'
      - 'RuntimeError: DistributedDataParallel is not needed when a module doesn''t have any parameter that requires a gradient.'
    near_misses:
      - 'trainable params: 4,194,304'

  - id: autograd-misuse
    cause: user_code
    when:
      exception: '^(?:RuntimeError|ValueError)$'
      message: 'differentiated Tensors (?:appears to not have been used|does not require grad)|Inference tensors cannot be saved|Inplace update to inference tensor|cudnn RNN backward can only be called in training|support the deepcopy protocol|can''t optimize a non-leaf|derivative for \S+ is not implemented|is a view and is being modified inplace'
    title: Autograd cannot follow this computation
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'differentiated'}
        step: Set `requires_grad_(True)` on the input before the forward pass, and pass that same tensor. Use `allow_unused=True` only if it may rightly play no part.
      - when: {message: '[Ii]nference tensor'}
        step: Use `torch.no_grad()` in place of `inference_mode` where this tensor is made, or `.clone()` it. In Lightning, set `Trainer(inference_mode=False)`.
      - when: {message: 'cudnn RNN'}
        step: Call `model.train()` again after evaluation, before the forward pass that you differentiate.
      - when: {message: 'deepcopy'}
        step: Detach computed tensors that the model keeps as attributes. For weight norm, use `torch.nn.utils.parametrizations.weight_norm`.
      - when: {message: 'non-leaf'}
        step: 'Create the tensor on its device and wrap it last: `nn.Parameter(x.to(device))`.'
      - when: {message: 'derivative for'}
        step: Use a differentiable form of that operation. For second derivatives of attention, run it under `sdpa_kernel(SDPBackend.MATH)`.
      - when: {message: 'is a view'}
        step: Call `.clone()` on that output before changing it, or use the operation that is not in place.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cudnn RNN backward can only be called in training mode'
      - 'RuntimeError: Inference tensors cannot be saved for backward.'
    near_misses:
      - 'RuntimeError: inference server is not ready'

  - id: ddp-unused-parameters
    cause: user_code
    patterns:
      - 'Expected to have finished reduction in the prior iteration'
      - 'It looks like your LightningModule has parameters that were not used'
    details:
      - 'did not receive grad for rank \d+: (?P<indices>\d+(?: \d+){0,11})'
      - 'Parameters which did not receive grad for rank \d+: (?P<names>[^\s,]+(?:, [^\s,]+){0,3})'
    title: Some parameters got no gradient under DDP
    explanation: DistributedDataParallel waits for a gradient for every trainable parameter, and some took no part in the loss.[[ They include numbers {indices}.]][[ They include `{names}`.]]
    fix:
      - when: {names: '.'}
        step: Freeze them with `requires_grad_(False)` before wrapping the model, or remove them.
      - when: {not names: '.'}
        step: Freeze them with `requires_grad_(False)` before wrapping the model; an unused pooler or head is typical. After `backward()`, they are the ones whose `grad` is `None`.
      - when: {line: 'LightningModule'}
        step: If the model skips parts on purpose, set `strategy="ddp_find_unused_parameters_true"`.
      - when: {not line: 'LightningModule', framework: 'transformers'}
        step: If the model skips parts on purpose, set `ddp_find_unused_parameters=True`.
      - when: {not line: 'LightningModule', not framework: 'transformers'}
        step: If the model skips parts on purpose, pass `find_unused_parameters=True` to DDP, or in Accelerate's `DistributedDataParallelKwargs`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one.'
      - 'RuntimeError: It looks like your LightningModule has parameters that were not used in producing the loss'
    near_misses:
      - 'find_unused_parameters=False'

  - id: activation-checkpoint-conflict
    cause: user_code
    patterns:
      - 'Expected to mark a variable ready only once'
      - 'torch\.utils\.checkpoint: (?:Recomputed values|A different number)'
    details:
      - 'saved metadata: \{''shape'': torch\.Size\((?P<before>\[[\d, ]*\])'
      - 'recomputed metadata: \{''shape'': torch\.Size\((?P<after>\[[\d, ]*\])'
      - 'with name (?P<parameter>\S+) has been marked as ready twice'
    title: Gradient checkpointing conflicts with the model
    explanation: 'A checkpointed block saved different tensors when it was run again for the backward pass[[: {before} became {after}]]. A key-value cache that grows on the second run does this.'
    fix:
      - Turn off the key-value cache with `use_cache=False`, and keep the block free of state that changes between its two runs.
      - If the block is not deterministic, as with routing to experts, set `use_reentrant=True`, which does not compare the two runs.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Recomputed values', nearby: 'recomputed metadata: \{''shape'': torch\.Size\(\[0\]\)'}
        cause: config
        title: Gradient checkpointing conflicts with ZeRO-3
        explanation: 'When a checkpointed block ran again, its weights had shape [0]: DeepSpeed ZeRO-3 had already partitioned them. Non-reentrant checkpointing does this with frozen weights, as in LoRA.'
        fix:
          - 'Set `use_reentrant=True`; in Transformers, `gradient_checkpointing_kwargs={"use_reentrant": True}`. With LoRA, also call `model.enable_input_require_grads()`.'
          - Or upgrade DeepSpeed, or use ZeRO stage 2 if the model fits.
        example: |
          CheckpointError: torch.utils.checkpoint: Recomputed values for the following tensors have different metadata than during the forward pass.
          saved metadata: {'shape': torch.Size([2048]), 'dtype': torch.bfloat16}
          recomputed metadata: {'shape': torch.Size([0]), 'dtype': torch.bfloat16}
      - when: {nearby: 'saved metadata: .*''dtype'': torch\.(?P<saved>b?float16).*\n.*recomputed metadata: .*''dtype'': torch\.float32'}
        explanation: A checkpointed block saved {saved} tensors, and produced float32 ones when it ran again. Mixed precision cast its inputs only the first time, as FSDP can.
        fix:
          - Cast the block's inputs, such as masks and rotary embeddings, to {saved} before the checkpointed call, or load the model in {saved}.
          - With FSDP, put the checkpoint wrapper inside the sharded unit, or set `use_reentrant=True`.
        example: |
          CheckpointError: torch.utils.checkpoint: Recomputed values for the following tensors have different metadata than during the forward pass.
          saved metadata: {'shape': torch.Size([2, 64]), 'dtype': torch.bfloat16}
          recomputed metadata: {'shape': torch.Size([2, 64]), 'dtype': torch.float32}
      - when: {line: 'ready only once'}
        title: DDP got a parameter's gradient twice
        explanation: DDP received the gradient of {parameter|one parameter} twice in one step. Reentrant gradient checkpointing does this when a layer runs twice, or with `find_unused_parameters`.
        fix:
          - 'Checkpoint with `use_reentrant=False`; in Transformers, `gradient_checkpointing_kwargs={"use_reentrant": False}`.'
          - Turn off `find_unused_parameters`, and use parameters only inside the wrapped model's `forward`. If every step runs the same graph, `static_graph=True` also works.
        example: 'RuntimeError: Expected to mark a variable ready only once.'
    examples:
      - 'CheckpointError: torch.utils.checkpoint: Recomputed values for the following tensors have different metadata'
    near_misses:
      - 'gradient_checkpointing=True'

  - id: data-parallel-no-parameters
    cause: user_code
    when:
      exception: '^StopIteration$'
      traceback: 'parallel_apply\.py in _worker'
      last_code: 'next\(.*parameters\(\)'
    title: A DataParallel replica has no parameters
    explanation: 'The model calls `next(self.parameters())`, which finds nothing inside the copies that `DataParallel` makes for each GPU.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Take the device or type from an input or a named weight, as in `x.device`. Or use one GPU, or launch with `torchrun` to use DDP.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/nn/parallel/parallel_apply.py", line 41, in _worker
            output = module(*input)
          File "net.py", line 58, in forward
            dtype = next(self.parameters()).dtype
        StopIteration
    near_misses:
      - |
        Traceback (most recent call last):
          File "train.py", line 41, in main
            batch = next(batches)
        StopIteration

  - id: ddp-models-differ
    cause: user_code
    patterns:
      - 'DDP expects same model across all ranks'
      - 'appears not to match sizes of the same param'
    details:
      - '(?P<counts>Rank \d+ has \d+ params, while rank \d+ has inconsistent \d+ params)'
    title: The ranks built different models
    explanation: The model's parameters differ between ranks.[[ {counts}.]]
    fix:
      - Build the model from the same config on every rank. Sizes taken from a rank's own share of the data, such as a vocabulary or class count, differ.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'inconsistent (?:0|-?\d{7,}) params'}
        title: The ranks could not compare their models
        explanation: 'DDP could not compare the ranks'' models: the count from the other rank is not a real one. That rank failed or was late, or the GPUs cannot communicate.'
        fix:
          - Read the other ranks' logs for an earlier error or slow loading, and call `torch.cuda.set_device(local_rank)` before wrapping the model.
          - If every rank got this far, try `NCCL_P2P_DISABLE=1` to test for a faulty link between the GPUs.
        example: 'RuntimeError: DDP expects same model across all ranks, but Rank 1 has 291 params, while rank 0 has inconsistent 0 params.'
    examples:
      - 'RuntimeError: params[0] in this process with sizes [10, 5] appears not to match sizes of the same param in process 0.'
    near_misses:
      - 'DDP initialised on 8 ranks'

  - id: fsdp-wrapping
    cause: config
    patterns:
      - 'Could not find the transformer layer class'
    title: FSDP cannot wrap this model as configured
    explanation: The wrap policy names a class that the model lacks.
    fix:
      - Set `fsdp_transformer_layer_cls_to_wrap` to this model's block, such as `LlamaDecoderLayer`. `print(model)` shows its name.
      - If the model's own `_no_split_modules` names a class that it does not contain, remove that entry.
    retry: after_fix
    fix_by: user
    examples:
      - 'Exception: Could not find the transformer layer class to wrap in the model.'
    near_misses:
      - 'fsdp_transformer_layer_cls_to_wrap: LlamaDecoderLayer'

  - id: amp-half-weights
    cause: config
    patterns:
      - 'Attempting to unscale FP16 gradients'
      - '_amp_foreach_non_finite_check_and_unscale_cuda" not'
    title: Mixed precision was used on half-precision weights
    explanation: The fp16 gradient scaler needs the trainable weights in fp32, and the model was loaded or cast in float16.
    fix:
      - 'Load the model in float32 and let mixed precision do the casting. With LoRA, cast only the trainable parameters: `p.data = p.data.float()`.'
      - Or, on Ampere or newer GPUs, train in bf16 with fp16 turned off.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'BFloat16'}
        explanation: The weights are in bfloat16, but fp16 mixed precision is on, and its gradient scaler cannot handle them.
        fix:
          - 'Set `bf16=True` and `fp16=False`, or remove the `GradScaler`: bfloat16 needs none. On a GPU without bfloat16, load the model in float32.'
        example: 'RuntimeError: "_amp_foreach_non_finite_check_and_unscale_cuda" not implemented for ''BFloat16'''
    examples:
      - 'ValueError: Attempting to unscale FP16 gradients.'
    near_misses:
      - 'Using auto half precision backend'

  - id: amp-misuse
    cause: user_code
    when:
      exception: '^(?:RuntimeError|AssertionError)$'
      message: 'unscale_\(\) (?:has already been called|is being called after)|step\(\) has already been called since the last update|are unsafe to autocast|but _scale is None'
    title: Mixed precision was used in the wrong way
    explanation: 'The job stopped on `{error}`. The gradient scaler''s calls are out of order.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - In each optimizer step, call `scaler.scale(loss).backward()`, `unscale_` at most once, `scaler.step` and `scaler.update`. When accumulating gradients, clip only on the step that updates.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'unsafe to autocast'}
        explanation: '`BCELoss` and `binary_cross_entropy` cannot run under autocast.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Remove the final sigmoid and use `BCEWithLogitsLoss`, or compute this loss in float32 under `torch.autocast("cuda", enabled=False)`.
        example: 'RuntimeError: torch.nn.functional.binary_cross_entropy and torch.nn.BCELoss are unsafe to autocast.'
    examples:
      - 'RuntimeError: unscale_() has already been called on this optimizer since the last update().'
    near_misses:
      - 'RuntimeError: step has already been logged'

  - id: optimizer-misuse
    cause: user_code
    when:
      exception: '^(?:ValueError|TypeError|RuntimeError|AssertionError)$'
      message: 'some parameters appear in more than one parameter group|params argument given to the optimizer should be|optimizer can only optimize Tensors|does not support sparse gradients|step\(\) missing 1 required positional argument: ''(?:metrics|closure)''|is not an Optimizer|If capturable=False|params, grads, exp_avgs, and exp_avg_sqs must have same'
    title: The optimizer or scheduler was set up wrongly
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'more than one'}
        step: Put each parameter in one group only. Tied weights, and name filters that overlap, add one twice.
      - when: {message: 'params argument|only optimize'}
        step: Pass `model.parameters()` or a flat list of tensors; wrap a single tensor in a list.
      - when: {message: 'sparse'}
        step: Set `sparse=False` on the embedding, or optimize it with `SparseAdam`.
      - when: {message: '''metrics'''}
        step: '`ReduceLROnPlateau` needs the value that it watches: call `scheduler.step(val_loss)` after validation.'
      - when: {message: '''closure'''}
        step: Pass `step` a function that recomputes the loss and calls `backward()`.
      - when: {message: 'is not an Optimizer'}
        step: Give the scheduler the PyTorch optimizer itself, before any wrapper replaces it.
      - when: {message: 'capturable'}
        step: This is a fault of PyTorch 1.12.0 on resuming. Upgrade, or load the checkpoint with `map_location="cpu"`.
      - when: {message: 'must have same'}
        step: Move and cast the model before creating or restoring the optimizer, or turn off `fused`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: some parameters appear in more than one parameter group'
    near_misses:
      - 'ValueError: some parameters are unknown'

  - id: learning-rate-is-text
    cause: config
    when:
      exception: '^TypeError$'
      message: '''<=?'' not supported between instances of ''(?:float'' and ''str|str'' and ''float)'''
      traceback: '/optim\w*(?:/\w+)?\.py in __init__'
    title: A number in the config was read as text
    explanation: 'The optimizer got its learning rate, weight decay or epsilon as a string. PyYAML reads `1e-4` as text, because it has no decimal point.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Write it as `1.0e-4`, or convert it with `float(...)`. For a command-line option, add `type=float`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/optim/adam.py", line 41, in __init__
            if not 0.0 <= lr:
        TypeError: '<=' not supported between instances of 'float' and 'str'
    near_misses:
      - 'TypeError: ''<='' not supported between instances of ''float'' and ''str'''

  - id: sequence-lengths-invalid
    cause: user_code
    when:
      exception: '^RuntimeError$'
      message: '`lengths` array must be sorted in decreasing order|Length of all samples has to be greater than 0|Expected (?:input|target)_lengths to have value at most'
    title: Sequence lengths cannot be packed
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'sorted'}
        step: Pass `enforce_sorted=False` to `pack_padded_sequence`.
      - when: {message: 'greater than 0'}
        step: Filter out the samples that are empty after tokenizing or cleaning.
      - when: {message: 'at most'}
        step: Give the CTC loss the lengths after the encoder's downsampling, and log-probabilities as (time, batch, classes).
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Length of all samples has to be greater than 0, but found an element in ''lengths'' that is <= 0'
    near_misses:
      - 'RuntimeError: Length is unknown'

  - id: module-defined-wrongly
    cause: user_code
    when:
      exception: '^(?:AttributeError|NotImplementedError|TypeError)$'
      message: 'cannot assign \w+ before Module\.__init__|is missing the required "forward" function|cannot assign ''[\w.]+'' as (?:parameter|child module)|is not a Module subclass'
    title: A module is not defined as PyTorch expects
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: '__init__'}
        step: Call `super().__init__()` on the first line of the module's `__init__`.
      - when: {message: 'forward'}
        step: 'Define `forward` in the class, checking its spelling and indentation. A `ModuleList` cannot be called: loop over it, or use `nn.Sequential`.'
      - when: {message: 'as parameter|as child'}
        step: Wrap the new value in `nn.Parameter` or a module, or copy into the old one with `.copy_()` under `torch.no_grad()`.
      - when: {message: 'subclass'}
        step: Pass layer instances, as in `nn.ReLU()`, and unpack a list with `nn.Sequential(*layers)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: cannot assign module before Module.__init__() call'
    near_misses:
      - 'AttributeError: cannot assign to field'

  - id: batchnorm-single-sample
    cause: user_code
    patterns:
      - 'Expected more than 1 value per channel when training'
    details:
      - 'got input size (?:torch\.Size\()?(?P<shape>\[[\d, ]+\])'
    title: Batch normalization got a batch of one
    explanation: 'BatchNorm cannot train on a batch of one sample[[, and its input has shape {shape}]]. Such a batch usually comes last in an epoch.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Set `drop_last=True` on the training loader, and keep at least two samples on each GPU.
      - If this is validation, call `model.eval()` first. If the batch must be 1, use `GroupNorm`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Expected more than 1 value per channel when training, got input size torch.Size([1, 256])'
    near_misses:
      - 'BatchNorm2d(256, eps=1e-05)'

  - id: checkpointed-inputs-need-no-gradient
    role: warning
    patterns: ['None of the inputs have requires_grad=True\. Gradients will be None']
    title: A checkpointed block gets no gradients
    explanation: Gradient checkpointing ran on a block whose inputs need no gradient, so that block does not learn. This is harmless if it is frozen, or during evaluation.
    fix:
      - If it should learn, checkpoint with `use_reentrant=False`.
    examples:
      - 'UserWarning: None of the inputs have requires_grad=True. Gradients will be None'
    near_misses:
      - 'All of the inputs have requires_grad=True'
