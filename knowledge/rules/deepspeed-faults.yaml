# DeepSpeed's errors whose message points away from the cause.
version: 1
rules:
  - id: deepspeed-mixed-dtypes
    cause: config
    weight: decisive
    when:
      message: 'expected there to be only one unique element|output tensor must have the same type as input tensor'
      traceback: 'zero/partition_parameters\.py'
    title: ZeRO-3 met weights of different dtypes
    explanation: ZeRO-3 gathers several weights in one buffer, so they must share a dtype. These do not, usually because LoRA adapters are fp32 or the base model is quantized.
    fix:
      - Give every weight the dtype of the DeepSpeed config before training. With LoRA, pass `autocast_adapter_dtype=False` to `get_peft_model`, or call `model.to(torch.bfloat16)` after it.
      - when: {message: 'output tensor'}
        step: If DeepSpeed is 0.19.2, which brought this fault with LoRA, upgrade it or install `deepspeed==0.19.1`.
      - when: {message: 'unique element'}
        step: Or upgrade DeepSpeed. If the model is loaded in 4 or 8 bits, use ZeRO stage 2.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/zero/partition_parameters.py", line 84, in _allgather_params_coalesced
        TypeError: output tensor must have the same type as input tensor
    near_misses:
      - 'TypeError: output tensor must have the same type as input tensor'

  - id: deepspeed-backward-bypassed
    cause: user_code
    when:
      exception: 'AttributeError'
      message: 'DeepSpeedZeroOptimizer. object has no attribute .ipg_(?:index|buffer)'
    title: The backward pass went round DeepSpeed
    explanation: ZeRO sets up its gradient buffers in the engine's own `backward`, and this backward pass[[ at {place}]] did not go through it.
    fix:
      - Call `engine.backward(loss)` or `accelerator.backward(loss)` in place of `loss.backward()`.
      - If the loss passes through a second DeepSpeed model, freeze that one, or put both in one engine.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''DeepSpeedZeroOptimizer'' object has no attribute ''ipg_index'''
    near_misses:
      - 'AttributeError: ''Optimizer'' object has no attribute ''index'''

  - id: deepspeed-offload-device-fault
    refines: tensor-device-mismatch
    cause: version_mismatch
    weight: decisive
    when:
      message: 'Expected all tensors to be on the same device'
      traceback: 'zero/stage3\.py in unscale_and_clip_grads'
    title: This DeepSpeed breaks ZeRO-3 with CPU offload
    explanation: DeepSpeed 0.14.1 and 0.14.2 scale offloaded gradients with a tensor that is on the GPU. The fault is in the optimizer step, and not in your model.
    fix:
      - Upgrade to `deepspeed>=0.14.4`, or install `deepspeed==0.14.0`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/zero/stage3.py", line 84, in unscale_and_clip_grads
        RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
    near_misses:
      - 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!'

  - id: deepspeed-parameters-are-a-dict
    cause: version_mismatch
    when:
      exception: 'AttributeError'
      message: 'dict\W+ object has no attribute \W+_in_forward'
    title: ZeRO-3's hooks do not fit this PyTorch
    explanation: ZeRO-3 sets a flag on each module's table of parameters. From PyTorch 2.5 that is a plain `dict`, which takes no flag unless DeepSpeed has replaced it.
    fix:
      - Upgrade DeepSpeed, or install `torch<2.5`.
      - Add every module, such as an adapter, before `deepspeed.initialize` or `prepare`, and not after it.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''dict'' object has no attribute ''_in_forward'''
    near_misses:
      - 'AttributeError: ''dict'' object has no attribute ''forward'''

  - id: deepspeed-hooks-renamed
    cause: version_mismatch
    when:
      exception: 'AttributeError'
      message: 'has no attribute ._register_hooks_recursively'
    title: DeepSpeed renamed a method that the trainer calls
    explanation: DeepSpeed 0.16.4 renamed `_register_hooks_recursively`, which TRL before 0.16 and code copied from it call after generating under ZeRO-3.
    fix:
      - when: {not raised_in: 'own code'}
        step: Upgrade to `trl>=0.16`, or install `deepspeed==0.16.3`.
      - when: {raised_in: 'own code'}
        step: Call `_register_deepspeed_module` instead[[ at {place}]], or install `deepspeed==0.16.3`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''DeepSpeedZeRoOffload'' object has no attribute ''_register_hooks_recursively'''
    near_misses:
      - 'AttributeError: ''Model'' object has no attribute ''_register_hooks'''

  - id: deepspeed-resume-weights-only
    refines: checkpoint-weights-only
    cause: version_mismatch
    weight: decisive
    when:
      message: 'Weights only load failed'
      traceback: 'deepspeed/runtime/checkpoint_engine/|zero_to_fp32\.py'
    title: This DeepSpeed cannot load its state under PyTorch 2.6
    explanation: From PyTorch 2.6, `torch.load` refuses the classes in DeepSpeed's own checkpoints unless it is told otherwise, and this DeepSpeed is too old to tell it.
    fix:
      - when: {not traceback: 'zero_to_fp32'}
        step: Upgrade to `deepspeed>=0.16`.
      - when: {traceback: 'zero_to_fp32'}
        step: Upgrade to `deepspeed>=0.16`, and use its `deepspeed/utils/zero_to_fp32.py` in place of the checkpoint's old copy.
      - Or, if you made the checkpoint yourself, export `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1`, which loads it with `weights_only=False`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/runtime/checkpoint_engine/torch_checkpoint_engine.py", line 84, in load
        _pickle.UnpicklingError: Weights only load failed.
    near_misses:
      - '_pickle.UnpicklingError: Weights only load failed.'

  - id: deepspeed-imported-without-gpu
    refines: cuda-no-gpu
    cause: gpu_unavailable
    weight: decisive
    when:
      message: '0 active drivers'
      traceback: 'deepspeed/ops/'
    title: DeepSpeed was imported where there is no GPU
    explanation: Importing DeepSpeed starts Triton, which fails in a process that sees no GPU. Transformers and Accelerate import DeepSpeed merely because it is installed.
    fix:
      - If this process needs no GPU, as on a login node or a Ray driver, upgrade DeepSpeed, or run it in an environment without `deepspeed` or `triton`.
      - If it should have one, check that the job asks for a GPU and that `CUDA_VISIBLE_DEVICES` is not empty.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/ops/transformer/inference/triton/matmul_ext.py", line 84, in <module>
        RuntimeError: 0 active drivers ([]). There should only be one.
    near_misses:
      - 'RuntimeError: 0 active drivers ([]). There should only be one.'

  - id: deepspeed-host-unreachable
    cause: config
    when:
      message: 'Using hostfile at (?P<hostfile>\S+) but host=(?P<host>\S+) was not reachable via ssh'
    title: DeepSpeed cannot reach a node over SSH
    explanation: DeepSpeed's launcher found `{hostfile}`, and could not log in to `{host}` without a password.
    fix:
      - For one node, pass `--hostfile /dev/null`. DeepSpeed reads /job/hostfile whenever it exists.
      - For several, set up SSH keys between them, or start the job on each node with `torchrun` or `deepspeed --no_ssh`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Using hostfile at /job/hostfile but host=gpu4 was not reachable via ssh.'
    near_misses:
      - 'Using hostfile at /job/hostfile'

  - id: extension-cuda-library-not-linked
    refines: extension-build-failed
    cause: missing_dependency
    weight: decisive
    patterns:
      - 'Error building extension'
      - 'ld: cannot find -lcu(?:rand|dart|blas)\b'
    near: ['Error building extension|ninja: build stopped']
    when: {nearby: 'ld: cannot find -l(?P<cuda_library>curand|cudart|cublas)\b'}
    title: The linker cannot find a CUDA library
    explanation: An extension compiled, but the linker did not find `lib{cuda_library}.so`. conda keeps CUDA's libraries in `lib`, and the build looks in `lib64`. pip's copies lack the name without a version.
    fix:
      - Add the folder that holds `lib{cuda_library}.so` to `LIBRARY_PATH`, which is not `LD_LIBRARY_PATH`. With conda, that is `$CONDA_PREFIX/lib`.
      - If there is no such file, install the whole CUDA toolkit and point `CUDA_HOME` at it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        /usr/bin/ld: cannot find -lcurand: No such file or directory
        collect2: error: ld returned 1 exit status
        RuntimeError: Error building extension 'cpu_adam'
    near_misses:
      - '/usr/bin/ld: cannot find -laio: No such file or directory'

  - id: offload-cannot-pin-memory
    cause: config
    weight: decisive
    when:
      message: 'CUDA error: (?:invalid argument|out of memory|OS call failed)'
      traceback: '(?:deepspeed|fsdp)/(?s:.*)(?: in pin_memory:|\.pin_memory\(|pin_memory=)[^\n]*$'
    title: Offloading could not pin host memory
    explanation: The error comes from locking host RAM for CPU offload, and not from the GPU's memory. The node has too little RAM, or limits how much can be pinned, as WSL and some virtual machines do.
    fix:
      - when: {traceback: 'deepspeed/'}
        step: 'Set `"pin_memory": false` under `offload_optimizer` and `offload_param` in the DeepSpeed config. Transfers become a little slower.'
      - when: {not traceback: 'deepspeed/'}
        step: Pass `CPUOffloadPolicy(pin_memory=False)` to `fully_shard`, or turn CPU offload off.
      - Or ask for more host memory, or offload less.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/deepspeed/accelerator/cuda_accelerator.py", line 84, in pin_memory
        RuntimeError: CUDA error: invalid argument
    near_misses:
      - 'RuntimeError: CUDA error: invalid argument'
