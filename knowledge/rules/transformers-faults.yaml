# Errors in the Trainer and round it whose message points away from the cause.
version: 1
rules:
  - id: optimizer-state-dtype-differs
    cause: config
    when:
      message: 'Tensors of the same index must be on the same device and the same dtype|expected dtype \S+ for .end. but got dtype'
      traceback: 'torch/optim/'
    title: The optimizer's state does not match its weights
    explanation: A weight, its gradient and its optimizer state differ in dtype or device. Under FSDP with the Trainer, this is a known fault of Transformers 4.46.2, which steps before the gradients are synchronised.
    fix:
      - when: {framework: 'transformers'}
        step: Upgrade to `transformers>=4.47`.
      - Cast and move the model before creating the optimizer or loading its state, and do not call `.to()`, `.half()` or `.float()` on it afterwards.
      - when: {not framework: 'transformers'}
        step: Under FSDP, never call `optimizer.step()` straight after a backward pass under `no_sync`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/optim/adamw.py", line 84, in _single_tensor_adamw
        RuntimeError: expected dtype float for `end` but got dtype c10::BFloat16
    near_misses:
      - 'RuntimeError: expected dtype float for `end` but got dtype double'

  - id: data-parallel-given-a-scalar
    cause: config
    when:
      message: 'chunk expects at least a 1-dimensional tensor'
      traceback: 'torch/nn/parallel/'
    title: DataParallel was given a tensor that it cannot split
    explanation: '`DataParallel` splits every tensor argument among the GPUs, and one of them is a scalar. The Trainer uses it when plain `python` sees several GPUs, and some releases pass `num_items_in_batch` as a scalar.'
    fix:
      - Start the script with `torchrun` or `accelerate launch`, or show it one GPU with `CUDA_VISIBLE_DEVICES=0`.
      - when: {framework: 'transformers'}
        step: Or upgrade to `transformers>=4.51`.
      - when: {not framework: 'transformers'}
        step: Or pass that value as a Python number.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/nn/parallel/comm.py", line 84, in scatter
        RuntimeError: chunk expects at least a 1-dimensional tensor
    near_misses:
      - 'RuntimeError: chunk expects `chunks` to be greater than 0'

  - id: hf-checkpoint-rename-race
    refines: errno-no-such-file
    cause: version_mismatch
    weight: decisive
    when:
      exception: 'FileNotFoundError|FileExistsError|OSError'
      message: 'tmp-checkpoint-'
      traceback: ' in _save_checkpoint:'
    title: The ranks raced to rename a checkpoint
    explanation: Some Transformers releases, such as 4.36 to 4.38, save to a `tmp-checkpoint` folder and then rename it. On several nodes, one renames it while another still needs it.
    fix:
      - Upgrade Transformers to a release that saves straight into the final folder, such as 4.39 or the latest.
      - On shared storage, set `save_on_each_node=False`. Check that the renamed checkpoint is complete before resuming from it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/trainer.py", line 84, in _save_checkpoint
        FileNotFoundError: [Errno 2] No such file or directory: 'out/tmp-checkpoint-40' -> 'out/checkpoint-40'
    near_misses:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''out/checkpoint-40'''

  - id: hf-weight-not-contiguous
    cause: user_code
    when:
      message: 'trying to save a non contiguous tensor(?:: .(?P<weight>[\w.]+))?'
    title: A weight is not contiguous, so it cannot be saved
    explanation: safetensors refuses a weight[[ (`{weight}`)]] that is a transposed view, as those converted from TensorFlow or Flax often are.
    fix:
      - 'After loading the model, run `for p in model.parameters(): p.data = p.data.contiguous()`.'
      - when: {framework: 'transformers'}
        step: Or upgrade Transformers, or set `save_safetensors=False`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: You are trying to save a non contiguous tensor: `encoder.dense.weight` which is not allowed.'
    near_misses:
      - 'ValueError: You are trying to save an empty model'

  - id: hf-cache-grows-in-recompute
    refines: tensor-shape-mismatch
    cause: config
    weight: decisive
    when:
      message: 'size of (?:the )?tensor (?:a )?\(\d+\) must match'
      traceback: '(?s)checkpoint\.py in (?:recompute_fn|backward):.*modeling_\w+\.py'
    title: The key-value cache breaks gradient checkpointing
    explanation: The forward pass worked, and the shapes differed only when gradient checkpointing ran the layer again. A key-value cache does this, because it doubles in length on the second run.
    fix:
      - Set `model.config.use_cache = False` before training. In a multimodal model, set it on `config.text_config` too.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/utils/checkpoint.py", line 84, in recompute_fn
          File "/env/site-packages/transformers/models/llama/modeling_llama.py", line 121, in forward
        RuntimeError: The expanded size of the tensor (64) must match the existing size (32) at non-singleton dimension 3.
    near_misses:
      - 'RuntimeError: The expanded size of the tensor (64) must match the existing size (32) at non-singleton dimension 3.'

  - id: safetensors-cannot-map-file
    cause: volume
    weight: decisive
    when:
      exception: 'OSError'
      message: 'No such device \(os error 19\)'
    title: The weights could not be mapped into memory
    explanation: safetensors opens weights with `mmap`, and says "No such device" if the path is a folder or its filesystem cannot map files, as with some FUSE and network mounts. No GPU is missing.
    fix:
      - If the code[[ at {place}]] passes a folder to `load_file` or `safe_open`, pass the `.safetensors` file.
      - Otherwise copy the model to a local disk, or point `HF_HOME` at one.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: No such device (os error 19)'
    near_misses:
      - 'OSError: No such file or directory (os error 2)'

  - id: streaming-stale-shared-memory
    cause: config
    when:
      message: 'Reused local directory|File exists: ./\d+_\w+|shared memory prefix was not registered'
      traceback: 'streaming/base/'
    title: StreamingDataset found another run's shared memory
    explanation: StreamingDataset records its `local` folder in shared memory. Another dataset has the same folder, or a run that crashed left its record behind.
    fix:
      - Call `streaming.base.util.clean_stale_shared_memory()` at start-up, when no other job of yours runs on the node.
      - Give each dataset and split its own `local` folder.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/streaming/base/shared/prefix.py", line 84, in get_shm_prefix
        ValueError: Reused local directory: ['/tmp/rows'] vs ['/tmp/rows']. Provide a different one.
    near_misses:
      - 'ValueError: Unknown local directory'

  - id: inductor-template-registered-twice
    cause: version_mismatch
    when:
      exception: 'AssertionError'
      message: 'duplicate template name|duplicate extern kernel'
      traceback: 'torch/_inductor/'
    title: PyTorch's compiler was loaded twice over
    explanation: '`torch._inductor` registered a kernel twice. Files of two PyTorch releases are mixed in the environment, or an earlier import of it failed half-way.'
    fix:
      - Run `pip uninstall torch`, delete what is left of `site-packages/torch`, and install it again with the `triton` that it asks for. In a notebook, restart the kernel.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/_inductor/select_algorithm.py", line 84, in __init__
        AssertionError: duplicate template name
    near_misses:
      - 'AssertionError: duplicate name'
