# FlashAttention, xFormers and PyTorch's fused attention.
version: 1
rules:
  - id: attention-kernel-unsupported
    cause: config
    patterns:
      - 'FlashAttention only supports? fp16 and bf16'
      - 'FlashAttention (?:forward |backward )?only supports head dimension'
      - 'No operator found for `memory_efficient_attention'
      - 'No available kernel\.'
      - 'does not support Flash Attention 2'
      - 'does not support an attention implementation through'
      - 'FlashAttention backward for head dim'
    title: The attention kernel does not support these inputs
    explanation: The chosen attention kernel cannot run with this model, data type or GPU[[, at {place}]].
    fix:
      - Give it bf16 or fp16 inputs with no custom mask, or allow another kernel by removing the `sdpa_kernel` or `sdp_kernel` restriction.
      - If the GPU is older than Ampere (V100, T4), it has no FlashAttention, so allow the memory-efficient or math kernel.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'fp16 and bf16'}
        explanation: FlashAttention got fp32 inputs[[, at {place}]]. It works only in fp16 and bf16.
        fix:
          - Load the model with `torch_dtype=torch.bfloat16`, and run it under autocast[[ ({bf16_setting})]].
          - {when: {traceback: 'peft/'}, step: 'PEFT keeps adapters, and after `prepare_model_for_kbit_training` norms and embeddings, in fp32. Cast them to bf16, or use autocast for generation too.'}
          - To stay in fp32, use `attn_implementation="sdpa"`.
        example: 'RuntimeError: FlashAttention only support fp16 and bf16 data type'
      - when: {line: 'head dim'}
        explanation: FlashAttention cannot handle this model's head size on this GPU[[, the {gpu_name}]]. It allows at most 256, and older releases train heads above 192 only on the A100 and H100.
        fix:
          - Use `attn_implementation="sdpa"`, or more heads so that each is smaller.
          - {when: {line: 'requires A100'}, step: 'Or upgrade flash-attn, and set the attention dropout to 0.'}
        example: 'RuntimeError: FlashAttention backward for head dim > 192 requires A100/A800 or H100/H800'
      - when: {line: '(?P<model>\w+) does not support (?:Flash|an attention)'}
        explanation: '{model} has no support for the attention implementation that was asked for.'
        fix:
          - Load it with `attn_implementation="eager"`, or upgrade Transformers, which may have added the support.
        example: 'ValueError: TinyForCausalLM does not support Flash Attention 2.0 yet.'
      - when: {line: memory_efficient_attention, log: 'xFormers wasn.t buil[dt] with CUDA|xFormers can.t load C\+\+'}
        title: xFormers was built for another PyTorch
        cause: version_mismatch
        explanation: xFormers could not load its GPU kernels, so it has no attention operator.[[ It was built for PyTorch {xformers_torch}.]][[ This job has {torch_version}.]]
        fix:
          - Reinstall `xformers` together with `torch`, from the same CUDA index, and check it with `python -m xformers.info`.
          - Or uninstall xFormers, so that the model uses PyTorch's own `scaled_dot_product_attention`.
        example: |
          NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:
          `cutlassF` is not supported because:
              xFormers wasn't build with CUDA support
      - when: {line: memory_efficient_attention}
        explanation: xFormers has no attention kernel for these inputs on this GPU[[, the {gpu_name}]].
        fix:
          - {when: {nearby: 'device=cpu'}, step: 'The tensors are on the CPU. Move the model and its inputs to the GPU.'}
          - {when: {nearby: 'bf16 is only supported on A100'}, step: 'Use fp16, since this GPU has no bf16.'}
          - {when: {nearby: 'too new'}, step: 'Upgrade xFormers and PyTorch, since this build is older than the GPU.'}
          - Turn xFormers off or uninstall it, so that the model uses PyTorch's own `scaled_dot_product_attention`.
        example: 'NotImplementedError: No operator found for `memory_efficient_attention_backward` with inputs:'
    examples:
      - 'RuntimeError: FlashAttention only support fp16 and bf16 data type'
      - 'RuntimeError: FlashAttention forward only supports head dimension at most 256'
      - 'NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:'
      - 'RuntimeError: No available kernel. Aborting execution.'
      - 'ValueError: GPT2LMHeadModel does not support Flash Attention 2.0 yet.'
      - 'ValueError: MptForCausalLM does not support an attention implementation through torch.nn.functional.scaled_dot_product_attention yet.'
      - 'RuntimeError: FlashAttention backward for head dim 256 with dropout, or head dim 224 with/without dropout requires A100/A800 or H100/H800'
    near_misses:
      - 'attn_implementation: flash_attention_2'

  - id: flash-attention-mask-shape
    cause: user_code
    when: {exception: RuntimeError, message: 'cu_seqlens_[qk] must have shape'}
    title: FlashAttention got a mask of the wrong shape
    explanation: FlashAttention could not turn the attention mask into sequence lengths[[, at {place}]]. It takes only a 2D padding mask of (batch, length), and probably got a 4D one.
    fix:
      - If the model needs a custom or 4D mask, load it with `attn_implementation="sdpa"`. Otherwise pass the 2D mask.
      - If the code patches the model's attention, install the Transformers version that it was written for; the mask's form changed in 4.35.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cu_seqlens_q must have shape (batch_size + 1)'
    near_misses:
      - 'cu_seqlens_q: torch.Size([9])'

  - id: flash-attention-empty-batch
    cause: user_code
    when: {exception: RuntimeError, message: '^batch size must be posi?tive'}
    title: FlashAttention got no sequences
    explanation: FlashAttention found no sequence in its input[[, at {place}]]. The batch is empty, or it is packed and no `position_ids` entry is 0, which is how the start of a sequence is found.
    fix:
      - Check that each sample's `position_ids` start at 0, and that no sample is all padding after truncation.
      - {when: {framework: verl}, step: 'Set `use_remove_padding=False` to run without packing.'}
      - {when: {not framework: 'verl'}, step: 'Use `attn_implementation="sdpa"` to run without packing.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: batch size must be positive'
    near_misses:
      - 'ValueError: batch size must be positive'

  - id: flash-attention-on-cpu
    cause: user_code
    weight: decisive
    when: {exception: NotImplementedError, message: 'Could not run .flash_attn::\w+. with arguments from the .CPU. backend'}
    title: FlashAttention was run on the CPU
    explanation: The model or its inputs are on the CPU[[ at {place}]], and FlashAttention runs only on a GPU.
    fix:
      - Move the model and its inputs to the GPU (`.to("cuda")`), and check that `torch.cuda.is_available()` in the job.
      - To run on the CPU, load the model with `attn_implementation="sdpa"`.
    retry: after_fix
    fix_by: user
    examples:
      - "NotImplementedError: Could not run 'flash_attn::_flash_attn_forward' with arguments from the 'CPU' backend."
    near_misses:
      - "NotImplementedError: Could not run 'aten::empty' with arguments from the 'Meta' backend."

  - id: flash-attention-version-refused
    cause: version_mismatch
    weight: decisive
    when: {exception: 'Error$', message: 'Requires Flash-Attention version (?P<wanted>\S+) but got (?P<found>\d[\w.]*\w)'}
    title: xFormers refuses this flash-attn version
    explanation: xFormers accepts flash-attn {wanted}, and {found} is installed.
    fix:
      - Run `pip install --no-build-isolation "flash-attn{wanted}"`, or upgrade xFormers together with PyTorch.
    retry: after_fix
    fix_by: user
    examples:
      - 'ImportError: Requires Flash-Attention version >=2.7.1,<=2.7.4 but got 2.8.3.'
    near_misses:
      - 'Flash-Attention version 2.8.3'

  - id: flash-attention-3-wrong-gpu
    cause: version_mismatch
    weight: decisive
    patterns:
      - 'flash_(?:fwd|bwd)_launch_template\.h:\d+\): (?:invalid argument|no kernel image)'
    title: FlashAttention 3 was run on a GPU that it does not support
    explanation: A FlashAttention 3 kernel, which is written for Hopper, could not start on this GPU[[, the {gpu_name}]]. Some xFormers releases choose it by mistake on Blackwell GPUs, such as the RTX 50 series.
    fix:
      - {when: {line: 'xformers|xfrm'}, step: 'Turn xFormers off or uninstall it, so that PyTorch''s own attention is used, or upgrade it to a release that supports this GPU.'}
      - {when: {not line: 'xformers|xfrm'}, step: 'Use FlashAttention 2 or `attn_implementation="sdpa"`, or rebuild FlashAttention 3 for this GPU.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'CUDA error (/build/xformers/third_party/flash-attention/hopper/flash_fwd_launch_template.h:188): invalid argument'
    near_misses:
      - 'copying hopper/flash_fwd_launch_template.h -> build'

  - id: cudnn-attention-failed
    cause: version_mismatch
    when: {exception: 'Error$', message: 'cuDNN Frontend error|mha_graph.*(?:execute|is_good)'}
    title: cuDNN could not run this operation
    explanation: The job stopped on `{error}`[[, raised from {place}]]. This usually comes from cuDNN's attention kernel, which PyTorch 2.5.0 and some later releases choose by default.
    fix:
      - Call `torch.backends.cuda.enable_cudnn_sdp(False)` at start-up, so that another attention kernel is used. On PyTorch 2.5.0, upgrade to 2.5.1 or later.
      - Take other cuDNN and CUDA copies off `LD_LIBRARY_PATH`, and check that `libnvrtc` can be loaded.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cuDNN Frontend error: [cudnn_frontend] Error: No execution plans support the graph.'
    near_misses:
      - 'cuDNN Frontend version 1.9'

  - id: attention-mask-misaligned
    cause: user_code
    when: {exception: RuntimeError, message: 'attn_bias(?:_ptr)? is not correctly aligned|\(\*bias\): last dimension must be contiguous'}
    title: The attention mask's layout does not suit the kernel
    explanation: The memory-efficient attention kernel[[ called from {place}]] needs a contiguous mask whose rows are a multiple of 8 long.
    fix:
      - Pad sequences to a multiple of 8 (`pad_to_multiple_of=8`), and call `.contiguous()` on a sliced or permuted mask.
      - Or use `attn_implementation="eager"`, or call `torch.backends.cuda.enable_mem_efficient_sdp(False)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: p.attn_bias_ptr is not correctly aligned'
    near_misses:
      - 'attn_bias: None'

  - id: attention-second-derivative
    cause: user_code
    when: {exception: 'Error$', message: 'derivative for aten::_(?:scaled_dot_product|efficient_attention|flash_attention)\w* is not implemented|forward AD with _scaled_dot_product'}
    title: Fused attention has no second derivative
    explanation: The job differentiates twice or in forward mode through attention[[, at {place}]], as a gradient penalty or meta-learning does. The fused kernels do not support that.
    fix:
      - Run the forward pass under `torch.nn.attention.sdpa_kernel(SDPBackend.MATH)`, or load the model with `attn_implementation="eager"`.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: derivative for aten::_scaled_dot_product_efficient_attention_backward is not implemented'
    near_misses:
      - 'RuntimeError: derivative for aten::floor_divide is not implemented'

  - id: flash-attention-rotary-dtype
    cause: version_mismatch
    when:
      message: 'Input and cos/sin must have the same dtype'
    title: flash-attn's rotary embedding got two dtypes
    explanation: The model casts its queries to fp32, while DeepSpeed or the loader has cast the rotary tables to half precision. Qwen2.5-VL does this in Transformers 4.49, and Qwen2.5-Omni in 4.52.
    fix:
      - Upgrade Transformers, to 4.50 or later for Qwen2.5-VL and 4.53 for Qwen2.5-Omni.
      - In a copy of the model's code, pass `cos.float()` and `sin.float()` to `apply_rotary_emb`. Or load it with `attn_implementation="sdpa"`.
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: Input and cos/sin must have the same dtype, got torch.float32 and torch.bfloat16'
    near_misses:
      - 'AssertionError: cos and sin must have the same shape'

  - id: flash-attention-too-new
    refines: library-name-missing
    cause: version_mismatch
    weight: decisive
    when:
      exception: 'AttributeError'
      message: 'torch\.library. has no attribute .wrap_triton'
      traceback: 'flash_attn/'
    title: This flash-attn is too new for the installed PyTorch
    explanation: flash-attn 2.8 uses `torch.library.wrap_triton`, which came with PyTorch 2.6, even in its wheels for older releases.
    fix:
      - Run `pip install flash-attn==2.7.4.post1 --no-build-isolation`, or upgrade to `torch>=2.6` and reinstall flash-attn.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/flash_attn/ops/triton/rotary.py", line 84, in apply_rotary
        AttributeError: module 'torch.library' has no attribute 'wrap_triton'
    near_misses:
      - 'AttributeError: module ''torch.library'' has no attribute ''wrap_triton'''

  - id: flash-attention-offsets-dtype
    cause: user_code
    when:
      message: '(?P<offsets>cu_seqlens\w*) must have dtype (?:torch\.)?int32'
    title: flash-attn needs its sequence offsets in int32
    explanation: '`{offsets}` is not int32. `cumsum` returns int64 even for int32 input, and DeepSpeed or a collator can cast it too.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Build it with `cumsum(..., dtype=torch.int32)`, or call `.to(torch.int32)` just before the attention call.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: cu_seqlens_q must have dtype int32'
    near_misses:
      - 'RuntimeError: cu_seqlens_q must be contiguous'

  - id: cudnn-attention-two-runtimes
    cause: version_mismatch
    when:
      message: 'Multiple libcudart libraries found: (?P<runtimes>\S+ and \S+\d)'
    title: cuDNN attention found two CUDA runtimes
    explanation: cuDNN's attention refuses to run when it can load both {runtimes}. Usually one is the system's and the other came with pip.
    fix:
      - Take the toolkit that differs from `torch.version.cuda` off `LD_LIBRARY_PATH` and the loader's cache, or uninstall its pip runtime.
      - Or set `NVTE_FUSED_ATTN=0` with flash-attn installed, so that Transformer Engine uses that instead (`--attention-backend flash` in Megatron).
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Multiple libcudart libraries found: libcudart.so.12 and libcudart.so.13'
    near_misses:
      - 'Found libcudart.so.12'

clues:
  - when: {log: 'xFormers was built for:\s+PyTorch (?P<xformers_torch>\d\S+)'}
