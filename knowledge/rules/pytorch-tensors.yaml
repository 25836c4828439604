# Tensors of the wrong type, on the wrong device, or holding indices out of range.
version: 1
rules:
  - id: tensor-device-mismatch
    cause: user_code
    patterns:
      - 'Expected all tensors to be on the same device'
      - 'Input type \(torch\.(?:cuda\.)?FloatTensor\) and weight type \(torch\.(?:cuda\.)?FloatTensor\)'
      - 'can''t convert cuda:\d+ device type tensor to numpy'
      - 'indices should be either on cpu or on the same device'
      - 'module must have its parameters and buffers on device'
      - 'Cannot copy out of meta tensor'
      - 'cannot pin ''torch\.cuda\.'
      - 'device type for generator but found'
      - 'Input and (?:parameter|hidden) tensors are not at the same device'
    title: Tensors are on different devices
    explanation: '[[The job stopped on `{error}`. ]]An operation received a tensor that is not on the device that it expected.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Move the model and every input to the same device with `.to(device)`, and create new tensors with `device=x.device`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'can''t convert cuda:\d+ device type tensor to numpy'}
        title: A GPU tensor was passed to NumPy
        explanation: 'NumPy, and libraries that use it, cannot read a tensor on the GPU.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Convert it with `x.detach().cpu().numpy()`. For a list of losses or metrics, store `x.item()`.
        example: 'TypeError: can''t convert cuda:0 device type tensor to numpy.'
      - when: {line: 'meta tensor|device meta|\bmeta(?: and|!)'}
        title: Some weights were never loaded
        explanation: '[[The job stopped on `{error}`. ]]A tensor is on the `meta` device, so it has a shape and no data. It was offloaded, or missing from the checkpoint.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - With `device_map="auto"`, do not call `.to()`, and make sure that the model fits the GPUs. Otherwise load without `device_map` and `low_cpu_mem_usage`.
          - If you build the model on `meta`, call `to_empty(device=...)` and then load every weight, or use `load_state_dict(..., assign=True)`.
        example: 'NotImplementedError: Cannot copy out of meta tensor; no data!'
      - when: {line: 'same device', traceback: 'torch/optim/\w+\.py in _\w+:[^\n]*$'}
        title: The optimizer's state is on another device
        explanation: 'The optimizer''s state is not on the same device as its parameters. This happens when it is created or restored before the model is moved.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Move the model with `.to(device)` first, then create the optimizer, and only then call `optimizer.load_state_dict`.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/torch/optim/adam.py", line 41, in _single_tensor_adam
              exp_avg.lerp_(grad, 1 - beta1)
          RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
      - when: {line: '(?P<first>cuda:\d+)(?: and |, different from other tensors on |\) but found one of them on device: )(?P<second>cuda:\d+)'}
        title: Tensors are on different GPUs
        explanation: 'One operation got tensors on both {first} and {second}.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {log: 'device_map|accelerate/hooks\.py'}
            step: '`device_map="auto"` spreads the model over the GPUs. Under torchrun or accelerate, drop it or use `device_map={"": local_rank}`; otherwise move labels with `.to(logits.device)`.'
          - Replace a fixed `cuda:0` or `.cuda()` with `.to(x.device)`, so that both are on the same device. Under DDP, call `torch.cuda.set_device(local_rank)` first.
          - when: {traceback: 'parallel_apply|data_parallel'}
            step: '`DataParallel` copies only registered parameters and buffers. Register this tensor with `register_buffer`, and put the model on `device_ids[0]`.'
        example: 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cuda:1!'
      - when: {line: 'Input type \(torch\.cuda\.\w+\) and weight type \(torch\.[A-Z]\w+\)|parameters and buffers on device'}
        title: The model's weights are not on the GPU
        explanation: 'The input is on the GPU, but this layer''s weights are not on that device.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Call `model.to(device)` after every layer is created. Keep layers in `nn.ModuleList`, not in a plain list, and do not create them in `forward`.
        example: 'RuntimeError: Input type (torch.cuda.FloatTensor) and weight type (torch.FloatTensor) should be the same'
      - when: {line: 'Input type \(torch\.FloatTensor\)'}
        title: The input is not on the GPU
        explanation: 'The model''s weights are on the GPU, but its input is on the CPU.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Move the batch to the same device with `x = x.to(device)`. For a tensor, `.to` returns a copy, so assign the result.
        example: 'RuntimeError: Input type (torch.FloatTensor) and weight type (torch.cuda.FloatTensor) should be the same'
      - when: {line: 'indices should be either'}
        explanation: 'A tensor was indexed with indices that are on another device, which PyTorch has refused since 1.13.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Put both on the same device: `x[index.to(x.device)]`.'
        example: 'RuntimeError: indices should be either on cpu or on the same device as the indexed tensor (cpu)'
      - when: {line: 'cannot pin'}
        explanation: 'The dataset returns GPU tensors, and `pin_memory=True` works only on CPU tensors.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Return CPU tensors from the dataset and move each batch in the training loop, or set `pin_memory=False`.
        example: 'RuntimeError: cannot pin ''torch.cuda.FloatTensor'' only dense CPU tensors can be pinned'
      - when: {line: 'device type for generator'}
        explanation: '[[The job stopped on `{error}`. ]]A random generator is on another device than the tensor that it fills, often because the default device was set to CUDA.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Remove `set_default_device` or `set_default_tensor_type`, or pass `generator=torch.Generator(device=...)` for the device that the message expects.
        example: 'RuntimeError: Expected a ''cuda'' device type for generator but found ''cpu'''
      - when: {line: 'same device.*(?P<gpu>cuda:\d+)'}
        explanation: 'One operation got a tensor on {gpu} and another on the CPU.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {line: '(?:argument|but got) (?:index|indices|target|mat1)\b.*(?:index_select|nll_loss|addmm|embedding)'}
            step: Move the whole batch, with its labels and masks, to the model's device, as in `x = x.to(device)`. Check too that the model itself was moved.
          - Put both on the same device with `b = b.to(a.device)`. A tensor from `torch.zeros`, `arange`, `tensor` or NumPy starts on the CPU unless you pass `device=`.
          - when: {traceback: 'in forward'}
            step: If the CPU tensor belongs to the model, register it with `register_buffer` or `nn.Parameter`, so that it moves with the model.
        example: 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!'
    examples:
      - 'RuntimeError: module must have its parameters and buffers on device cuda:0'
      - 'RuntimeError: Input and parameter tensors are not at the same device, found input tensor at cpu and parameter tensor at cuda:0'
    near_misses:
      - 'Moving model to device cuda:0'

  - id: metric-on-other-device
    cause: user_code
    when: {exception: '^RuntimeError$', message: 'Encountered different devices in metric calculation'}
    title: A metric is not on its inputs' device
    explanation: 'A TorchMetrics metric keeps its state on the CPU, and was given tensors on a GPU.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Move it to the same device with `metric.to(device)`. In a module, create it in `__init__`, and keep several in a `MetricCollection` or `nn.ModuleDict`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Encountered different devices in metric calculation (see stacktrace for details).'
    near_misses:
      - 'RuntimeError: Encountered an unknown metric'

  - id: tensor-dtype-mismatch
    cause: user_code
    patterns:
      - '(?i)expected scalar type \S+ but found'
      - 'mat1 and mat2 (?:must|to) have the same dtype'
      - 'Found dtype \S+ but expected'
      - '" not implemented for '''
      - 'Expected tensor for argument #1 ''indices'' to have'
      - 'Got unsupported ScalarType'
      - 'Input type \(\S+(?:Half|Double|Byte|BFloat16)\w+\) and weight type'
      - 'Input type \([^)]+\) and bias type'
      - 'Expected query, key, and value to have the same dtype'
      - 'Input and (?:parameter|hidden) tensors are not the same dtype'
    unless:
      - '_amp_foreach_non_finite'
    title: Tensor data types do not match
    explanation: '[[The job stopped on `{error}`. ]]An operation received a data type that it cannot use with its other inputs.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Cast one to the other's type, as in `x = x.to(weight.dtype)`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'unsupported ScalarType (?P<given>\w+)'}
        title: NumPy has no such data type
        explanation: 'A {given} tensor was converted to NumPy, which has no such type.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Cast it first: `x.float().cpu().numpy()`.'
        example: 'TypeError: Got unsupported ScalarType BFloat16'
      - when: {line: '"nll_loss\w*" not implemented|scalar type Long but found'}
        title: Class labels or indices are not integers
        explanation: '[[The job stopped on `{error}`. ]]Class labels and indices must be 64-bit integers.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast them with `labels.long()`. If the labels are probabilities or several apply at once, keep them as floats and use `BCEWithLogitsLoss`.
        example: 'RuntimeError: expected scalar type Long but found Float'
      - when: {line: 'argument #1 ''indices'''}
        title: An embedding got indices that are not integers
        explanation: 'An embedding layer needs `long` token ids, and got another type.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast the ids with `.long()`, and leave them out when casting a batch to float or half precision.
          - 'If they are made by `torch.tensor` from a list, check that it is not empty: an empty list gives a float tensor.'
        example: 'RuntimeError: Expected tensor for argument #1 ''indices'' to have one of the following scalar types: Long, Int'
      - when:
          line: '"(?P<operation>[^"]+)" not implemented for ''(?P<given>Half|BFloat16)'''
          operation: '(?i)cpu|^LayerNormKernelImpl$|^softmax_lastdim'
        title: A half-precision model is running on the CPU
        explanation: '`{operation}` is a CPU operation with no {given} version, so this part of the model is not on a GPU.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Check that the job has a GPU and that the model and inputs are moved to it. To run on the CPU, load the model in float32.
        example: 'RuntimeError: "addmm_impl_cpu_" not implemented for ''Half'''
      - when: {line: '"(?P<operation>[^"]+)" not implemented for ''(?P<given>\w+)'''}
        title: An operation does not support this data type
        explanation: 'PyTorch has no version of `{operation}` for {given} tensors.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {not operation: 'bitwise'}
            step: Cast its input with `.float()`, and cast the result back if needed.
          - when: {operation: 'bitwise'}
            step: 'Cast the operands with `.bool()`, and put each comparison in brackets: `(a > 0) & (b > 0)`.'
          - when: {given: 'Half|BFloat16'}
            step: Or upgrade PyTorch, since newer releases support {given} in more operations.
        example: 'RuntimeError: "triu_tril_cuda_template" not implemented for ''BFloat16'''
      - when: {line: 'Double|\(double\)'}
        title: A float64 tensor met a float32 one
        explanation: '[[The job stopped on `{error}`. ]]One tensor is float64, which is what NumPy and pandas produce, and the model uses another type.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast the inputs and targets with `.float()`, or with `.astype(np.float32)` in the dataset.
        example: 'RuntimeError: Found dtype Double but expected Float'
      - when: {line: 'Byte|unsigned char'}
        title: An image was not converted to floats
        explanation: '[[The job stopped on `{error}`. ]]The input still holds 8-bit integers.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Convert images with `ToTensor()` or `x.float() / 255`, and masks with `.bool()`.
        example: 'RuntimeError: Input type (unsigned char) and bias type (float) should be the same'
      - when: {line: 'Long|\bInt\b'}
        explanation: '[[The job stopped on `{error}`. ]]An integer tensor was given where floats are needed.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast it with `.float()`. Regression and binary losses need float labels; for class indices, use `CrossEntropyLoss`.
        example: 'RuntimeError: Found dtype Long but expected Float'
      - when: {line: 'Found dtype (?:Half|BFloat16|Float) but expected (?:Half|BFloat16|Float)', traceback: 'backward'}
        title: A loss mixes two precisions
        explanation: '[[The job stopped on `{error}`. ]]A loss such as `mse_loss` got a prediction and a target of different precisions, which fails only in the backward pass.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast both inputs of the loss to float32, as in `F.mse_loss(prediction.float(), target.float())`.
        example: |
          Traceback (most recent call last):
            File "train.py", line 40, in <module>
              loss.backward()
          RuntimeError: Found dtype Float but expected BFloat16
      - when: {line: 'Half|BFloat16'}
        title: Tensors of different precisions were mixed
        explanation: '[[The job stopped on `{error}`. ]]Part of the model or its input is in half precision, and part is not.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Cast the input with `x.to(model.dtype)` or the weight's `dtype`, or run the forward pass under `torch.autocast("cuda", dtype=...)`.
          - Load every part in the same type as the training precision, including added heads, adapters and encoders.
        example: 'RuntimeError: expected scalar type Half but found Float'
    examples:
      - 'RuntimeError: mat1 and mat2 must have the same dtype, but got Float and BFloat16'
      - 'RuntimeError: "addmm_impl_cpu_" not implemented for ''Half'''
      - 'RuntimeError: Input type (torch.cuda.HalfTensor) and weight type (torch.cuda.FloatTensor) should be the same'
      - 'RuntimeError: Input type (float) and bias type (c10::Half) should be the same'
      - 'RuntimeError: Expected query, key, and value to have the same dtype, but got query.dtype: float key.dtype: float and value.dtype: c10::BFloat16 instead.'
      - 'RuntimeError: Input and hidden tensors are not the same dtype, found input tensor with Float and hidden tensor with Half'
    near_misses:
      - 'torch_dtype: bfloat16'

  - id: tensor-dtype-unsuitable
    cause: user_code
    when:
      exception: '^(?:RuntimeError|IndexError|TypeError|ValueError|NotImplementedError)$'
      message: 'result type \w+ can''t be cast to|could not infer output dtype|Can only calculate the mean of floating|tensors used as indices must be|Expected dtype int(?:32/int)?64 for index|one_hot is only applicable to index tensor|only supports boolean masks|expected (?:mask|condition) (?:dtype )?to be|Index put requires the source and destination dtypes|[Oo]nly Tensors of floating point|with (?:a|two) bool tensors? is not supported|expected m1 and m2 to have the same dtype|cannot be converted to type \S+ without overflow|Expected floating point type for target|expected target dtype to be Long|Expected attn_mask dtype to be'
    title: An operation does not support this data type
    explanation: 'The job stopped on `{error}`. A tensor has the wrong data type for this operation.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'indices|for index|index tensor'}
        step: Cast the indices with `.long()`. Division with `/` gives floats; use `//`.
      - when: {message: 'target dtype'}
        step: Cast the class labels with `labels.long()`.
      - when: {message: 'boolean masks|expected (?:mask|condition)|attn_mask|tensors? is not supported'}
        step: Cast masks with `.bool()`, and invert them with `~mask`.
      - when: {message: 'Index put|m1 and m2'}
        step: Cast one side to the other's type, as in `value.to(target.dtype)`. Under autocast, results are half precision while new tensors are float32.
      - when: {message: 'overflow'}
        step: Replace a constant such as -1e9 with `torch.finfo(x.dtype).min`, since float16 ends at 65504.
      - when: {message: 'can''t be cast|infer output dtype|the mean of|[Oo]nly Tensors'}
        step: Cast the integer tensor with `.float()`. Binary losses need float labels.
      - when: {message: 'for target'}
        step: Pass class indices with no class dimension, or cast one-hot labels with `.float()`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: result type Float can''t be cast to the desired output type Long'
      - 'RuntimeError: value cannot be converted to type at::Half without overflow'
    near_misses:
      - 'RuntimeError: result is missing'

  - id: tensor-conversion-failed
    cause: user_code
    when:
      exception: '^(?:RuntimeError|TypeError|ValueError)$'
      message: 'Can''t call numpy\(\) on Tensor that requires grad|can''t convert np\.ndarray of type|Could not infer dtype of|too many dimensions ''str''|new\(\): invalid data type|stride in the given numpy array is negative|expected np\.ndarray \(got|could not determine the shape of object type'
    title: A value could not be converted to or from a tensor
    explanation: 'The job stopped on `{error}`. A tensor can hold only numbers, in rows of equal length.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Map text labels to integers, drop or fill `None` values, and pad uneven rows. For pandas data, use `.to_numpy(dtype="float32")`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {message: 'requires grad'}
        explanation: 'A tensor that is part of the autograd graph was converted to NumPy.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Use `x.detach().cpu().numpy()`. If the result feeds the loss, keep it in PyTorch, since no gradient passes through NumPy.
        example: 'RuntimeError: Can''t call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead.'
      - when: {message: 'stride'}
        explanation: 'The NumPy array is a reversed view, as from `[::-1]` or `np.flip`, which PyTorch cannot share.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Pass `array.copy()` or `np.ascontiguousarray(array)`.
        example: 'ValueError: At least one stride in the given numpy array is negative, and tensors with negative strides are not currently supported.'
      - when: {message: 'expected np\.ndarray \(got (?P<given>[\w.]+)'}
        explanation: '`torch.from_numpy` was given a `{given}`.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {not given: 'ndarray'}
            step: Use `torch.as_tensor`, which also takes tensors, lists and scalars.
          - when: {given: 'ndarray'}
            step: PyTorch and NumPy do not match. Reinstall NumPy, with `numpy<2` for PyTorch before 2.3.
        example: 'TypeError: expected np.ndarray (got Tensor)'
    examples:
      - 'TypeError: can''t convert np.ndarray of type numpy.object_. The only supported types are: float64, float32'
      - 'RuntimeError: Could not infer dtype of NoneType'
    near_misses:
      - 'TypeError: can''t convert the date'

  - id: tensor-expected
    cause: user_code
    when:
      exception: '^TypeError$'
      message: '(?P<operation>\w+)\(\): argument ''(?P<argument>\w+)'' (?:\(position \d+\) )?must be Tensor, not (?P<given>[\w.]+)'
    title: An operation was given something other than a tensor
    explanation: '`{operation}` needs a tensor as `{argument}`, and got a `{given}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {given: 'tuple|Output|dict|^str$'}
        step: Take the tensor out of the previous result. An LSTM or attention layer returns a tuple, and a Transformers model an object with `.logits` or `.last_hidden_state`.
      - when: {given: 'NoneType'}
        step: 'Find where that value comes from: a `forward` with no `return`, or a key that the batch lacks.'
      - when: {not given: 'tuple|Output|dict|^str$|NoneType'}
        step: Convert it with `torch.as_tensor(x, device=...)`, or `torch.stack` for a list of tensors.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: linear(): argument ''input'' (position 1) must be Tensor, not tuple'
    near_misses:
      - 'TypeError: open(): argument ''mode'' must be str, not int'

  - id: torch-arguments-invalid
    cause: user_code
    when:
      exception: '^TypeError$'
      message: '(?P<operation>\w+)\(\) received an invalid combination of arguments - got \((?P<given>[^)]*)\)'
    title: A PyTorch function got arguments of the wrong type
    explanation: 'No form of `{operation}` takes ({given}).[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {given: '\b(?:axis|out)='}
        step: A NumPy function was called on a tensor. Use the `torch` function, or convert with `.cpu().numpy()` first.
      - when: {not given: '\b(?:axis|out)=', operation: '^(?:empty|zeros|ones|randn?|new|full|view|reshape)$'}
        step: 'Pass sizes as integers: use `//` in place of `/`, and check that no size in the config is `None` or text.'
      - when:
          not given: '\b(?:axis|out)='
          not operation: '^(?:empty|zeros|ones|randn?|new|full|view|reshape)$'
        step: Convert lists and NumPy arrays with `torch.as_tensor`, unpack tuples, and check any argument that is `None`.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: conv2d() received an invalid combination of arguments - got (numpy.ndarray, Parameter, Parameter, tuple, tuple, tuple, int), but expected one of:'
    near_misses:
      - 'TypeError: invalid combination of flags'

  - id: index-out-of-range
    cause: user_code
    patterns:
      - 'srcIndex < srcSelectDimSize'
      - 't < n_classes'
      - '&& "[a-z ]*index out of bounds"'
      - 'index out of range in self'
      - 'IndexError: Target -?\d+ is out of bounds'
      - 'Class values must be smaller than num_classes'
      - 'Assertion `ind >= ?0 && ind < ind_dim_size'
      - 'Assertion `cur_target >= 0 && cur_target < n_classes'
    title: An index or label is out of range
    explanation: 'An index given to `gather`, `scatter` or `x[index]` is outside the tensor.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Compare the indices' `min()` and `max()` with the size that they index. Labels of -100 or 255 must be masked before `gather` or `one_hot`.
      - If they are token ids or positions, resize the embeddings after adding tokens, and truncate to the model's length.
      - when: {line: 'Assertion'}
        step: Run the failing batch with `CUDA_LAUNCH_BLOCKING=1`, or on the CPU, to get the exact line.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'n_classes|num_classes|Target (?P<label>-?\d+) is out'}
        title: A class label is out of range
        explanation: 'A label[[ of {label}]] is outside the model''s classes, which run from 0 to the number of outputs minus 1.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Give the last layer (`num_classes` or `num_labels`) one output for each class, and renumber the labels from 0.
          - If a value such as -1 or 255 marks padding or unlabelled pixels, pass it as `ignore_index`.
        example: 'Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: Assertion `t >= 0 && t < n_classes` failed.'
      - when:
          line: 'srcIndex|out of range in self|ind_dim_size'
          traceback: 'position_embed|embed_positions|wpe\(|pos_emb'
        title: A sequence is longer than the model allows
        explanation: 'A position is beyond the model''s table of position embeddings.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Truncate the inputs to `max_position_embeddings`, with `truncation=True` and `max_length` in the tokenizer. Generated tokens count too.
        example: |
          Traceback (most recent call last):
            File "model.py", line 41, in forward
              p = self.position_embeddings(positions)
          IndexError: index out of range in self
      - when: {line: 'srcIndex|out of range in self|ind_dim_size'}
        title: A token id or position is out of range
        explanation: 'An index is outside the embedding table that it looks up: a token id beyond the vocabulary, or a position beyond the maximum length.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Make the embedding larger than the highest id. After adding tokens, such as a pad token, call `model.resize_token_embeddings(len(tokenizer))`, and use the model's own tokenizer.
          - Truncate sequences to the model's maximum length, and keep negative ids such as -100 out of the inputs.
        example: 'Indexing.cu:1146: indexSelectLargeIndex: block: [1,0,0], thread: [0,0,0] Assertion `srcIndex < srcSelectDimSize` failed.'
    examples:
      - 'ScatterGatherKernel.cu:144: Assertion `idx_dim >= 0 && idx_dim < index_size && "index out of bounds"` failed.'
      - 'IndexError: index out of range in self'
      - 'IndexError: Target 10 is out of bounds.'
      - 'RuntimeError: Class values must be smaller than num_classes.'
      - 'IndexKernelUtils.cu:16: vectorized_gather_kernel: block: [9,0,0], thread: [0,0,0] Assertion `ind >=0 && ind < ind_dim_size && "vectorized gather kernel index out of bounds"` failed.'
      - 'NLLLoss2d.cu:103: block: [0,0,0], thread: [5,0,0] Assertion `cur_target >= 0 && cur_target < n_classes` failed.'
    near_misses:
      - 'n_classes: 10'

  - id: device-side-assert
    cause: user_code
    weight: generic
    patterns:
      - 'device-side assert triggered'
    title: A check inside a GPU kernel failed
    explanation: A GPU kernel rejected its input, most often a label or token id that is out of range. The traceback may point at a later call.[[ It surfaced at {place}.]]
    fix:
      - Check that the labels run from 0 to the number of classes minus 1, and that token ids and positions fit the embedding sizes.
      - Run once with `CUDA_LAUNCH_BLOCKING=1`, or on the CPU, to find the operation.
    retry: after_fix
    fix_by: user
    situations:
      - when: {log: 'Assertion `[^`\n]*(?:t|cur_target) < n_classes'}
        title: A class label is out of range
        explanation: The loss got a label outside the model's classes, which run from 0 to the number of outputs minus 1. The GPU reported it later, as a device-side assert.
        fix:
          - Give the last layer (`num_classes` or `num_labels`) one output for each class, and renumber the labels from 0.
          - If a value such as -1 or 255 marks padding or unlabelled pixels, pass it as `ignore_index`.
        example: |
          Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: Assertion `t >= 0 && t < n_classes` failed.
          Traceback (most recent call last):
            File "train.py", line 41, in <module>
              loss.backward()
          RuntimeError: CUDA error: device-side assert triggered
      - when: {log: 'Assertion `(?:srcIndex < srcSelectDimSize|ind >= ?0 && ind < ind_dim_size)'}
        title: A token id or position is out of range
        explanation: 'An index is outside the embedding table that it looks up: a token id beyond the vocabulary, or a position beyond the maximum length. The GPU reported it as a device-side assert[[, at {place}]].'
        fix:
          - Make the embedding larger than the highest id. After adding tokens, such as a pad token, call `model.resize_token_embeddings(len(tokenizer))`, and use the model's own tokenizer.
          - Truncate sequences to the model's maximum length, and keep negative ids such as -100 out of the inputs.
          - Run the failing batch on the CPU, or with `CUDA_LAUNCH_BLOCKING=1`, to see which table it is.
        example: |
          Indexing.cu:1146: indexSelectLargeIndex: Assertion `srcIndex < srcSelectDimSize` failed.
          Traceback (most recent call last):
            File "train.py", line 41, in <module>
              model(ids)
          RuntimeError: CUDA error: device-side assert triggered
      - when: {log: 'Assertion `target_val >= zero'}
        title: A binary loss got labels outside 0 to 1
        explanation: '`BCELoss` needs labels between 0 and 1, and got others. The GPU reported it as a device-side assert.'
        fix:
          - Divide masks of 0 and 255 by 255, map labels of -1 to 0, and check them for NaN.
        example: |
          Loss.cu:95: operator(): Assertion `target_val >= zero && target_val <= one` failed.
          Traceback (most recent call last):
            File "train.py", line 41, in <module>
              loss.backward()
          RuntimeError: CUDA error: device-side assert triggered
      - when: {log: 'Assertion `[^`\n]*index out of bounds'}
        title: An index is out of range
        explanation: An index given to `gather`, `scatter`, `one_hot` or `x[index]` is outside the tensor. The GPU reported it as a device-side assert[[, at or before {place}]].
        fix:
          - Compare the indices' `min()` and `max()` with the size that they index. Labels of -100 or 255 must be masked first, and class ids must be below the number of classes.
          - Run once with `CUDA_LAUNCH_BLOCKING=1`, or on the CPU, to get the exact line.
        example: |
          ScatterGatherKernel.cu:144: Assertion `idx_dim >= 0 && idx_dim < index_size && "index out of bounds"` failed.
          Traceback (most recent call last):
            File "train.py", line 41, in <module>
              loss.backward()
          RuntimeError: CUDA error: device-side assert triggered
    examples:
      - 'RuntimeError: CUDA error: device-side assert triggered'
    near_misses:
      - 'Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.'

  - id: operation-missing-on-backend
    cause: user_code
    when:
      exception: '^(?:NotImplementedError|RuntimeError)$'
      message: 'Could not run ''(?P<operation>[\w:.]+)'' with arguments from the ''(?P<backend>\w+)'' backend'
      not operation: '^torchvision::'
    title: An operation is not available on this device
    explanation: 'PyTorch has no `{operation}` for {backend} tensors.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {backend: 'Sparse'}
        step: Convert the tensor with `.to_dense()` first.
      - when: {not backend: 'Sparse'}
        step: Move its inputs to a device that supports it. Attention kernels need the GPU, and quantized operations the CPU.
    retry: after_fix
    fix_by: user
    examples:
      - 'NotImplementedError: Could not run ''quantized::linear'' with arguments from the ''CUDA'' backend.'
    near_misses:
      - 'NotImplementedError: Could not run the hook'
