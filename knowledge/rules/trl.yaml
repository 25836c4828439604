# TRL, LLaMA-Factory and Unsloth.
version: 1
rules:
  - id: trl-generations-indivisible
    refines: hf-trainer-arguments
    cause: config
    when:
      exception: ValueError
      message: '(?:global (?P<phase>train|eval) batch size|effective (?:train|eval) batch size|generation_batch_size) \((?P<batch>[^)]+)\) must be (?:evenly )?divisible by (?:the number of generations per prompt|num_generations) \((?P<generations>\d+)\)'
    title: The batch does not divide by num_generations
    explanation: GRPO keeps a prompt's {generations} completions in one batch, and the batch over all GPUs ({batch}) is not a multiple of {generations}.
    fix:
      - {when: {phase: eval}, step: 'Make `per_device_eval_batch_size` × processes a multiple of {generations}.'}
      - {when: {phase: train}, step: 'Make `per_device_train_batch_size` × processes a multiple of {generations}. A GPU that only runs vLLM does not count.'}
      - {when: {not phase: '.'}, step: 'Make `per_device_train_batch_size` × processes × `gradient_accumulation_steps` a multiple of {generations}. Raising the last costs no memory.'}
      - Or lower `num_generations` to a divisor of the batch, keeping it at 2 or more.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The global train batch size (1 x 4) must be evenly divisible by the number of generations per prompt (8).'
      - 'ValueError: generation_batch_size (4) must be divisible by num_generations (8).'
    near_misses: ['num_generations=8']

  - id: trl-vllm-server-unreachable
    cause: network
    weight: decisive
    when: {exception: ConnectionError, message: 'The vLLM server can.t be reached at (?P<address>\S+) after (?P<seconds>[\d.]+) seconds'}
    title: The trainer could not reach its vLLM server
    explanation: With `use_vllm=True`, TRL expects a separate server, and nothing answered at {address} within {seconds} seconds.
    fix:
      - Start `trl vllm-serve --model MODEL` first, on GPUs that the trainer does not use. If it is only slow to load, raise `vllm_server_timeout`.
      - Or set `vllm_mode="colocate"`, which needs no server.
    retry: after_fix
    fix_by: user
    examples: ["ConnectionError: The vLLM server can't be reached at http://0.0.0.0:8000 after 240.0 seconds. Make sure the server is running"]
    near_misses: ['Server is not up yet. Retrying in 2.0 seconds...']

  - id: trl-no-assistant-tokens
    cause: config
    when: {exception: RuntimeError, message: 'assistant_only_loss=True`, but at least one example has no assistant tokens'}
    title: The chat template does not mark the assistant's turns
    explanation: '`assistant_only_loss` needs a chat template with `{% generation %}` markers, and most models'' templates have none.'
    fix:
      - Wrap the assistant's text in `{% generation %}` and `{% endgeneration %}` in the template, or use a dataset with `prompt` and `completion` columns.
    retry: after_fix
    fix_by: user
    examples: ["RuntimeError: You're using `assistant_only_loss=True`, but at least one example has no assistant tokens."]
    near_misses: ['assistant_only_loss=True']

  - id: trl-column-missing
    cause: bad_data
    when: {exception: KeyError, message: '^''(?P<column>text|prompt|chosen|rejected|completion|messages)''$', library: '^(?:trl|datasets)$', traceback: 'trl/trainer/'}
    title: The dataset lacks a column that the trainer needs
    explanation: TRL's trainer reads the column `{column}`, and the dataset has none of that name.
    fix:
      - Create `{column}` with `dataset.map`, or rename an existing column with `rename_column`.
      - {when: {column: text}, step: 'Or name your column in `SFTConfig(dataset_text_field=...)`. Conversations belong in `messages`, with `role` and `content` keys.'}
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/trl/trainer/sft_trainer.py", line 702, in tokenize
        KeyError: 'text'
    near_misses: ["KeyError: 'text'"]

  - id: trl-reward-signature
    cause: user_code
    when: {exception: TypeError, message: '(?P<reward>[\w.<>]+)\(\) (?:got an unexpected keyword argument|missing \d required positional arguments?:) .(?P<argument>\w+)', last_code: 'reward_func\('}
    title: A reward function does not fit the trainer's call
    explanation: The job stopped on `{error}`. TRL calls a reward function with `prompts`, `completions` and every other column of the dataset, all by name.
    fix:
      - {when: {message: unexpected}, step: 'Add `**kwargs` to the signature of `{reward}`.'}
      - {when: {message: missing}, step: 'Give the dataset a column named `{argument}`, or rename that parameter, and keep `remove_unused_columns=False`.'}
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/trl/trainer/grpo_trainer.py", line 1012, in _calculate_rewards
            output_reward_func = reward_func(
        TypeError: score() missing 1 required positional argument: 'answer'
    near_misses: ["TypeError: score() missing 1 required positional argument: 'answer'"]

  - id: trl-too-old-for-transformers
    cause: version_mismatch
    when: {exception: AttributeError, message: 'generator. object has no attribute .generate', traceback: 'in get_batch_samples'}
    title: TRL is too old for this Transformers
    explanation: Transformers 4.46 added a method `get_batch_samples`, and this trainer has an unrelated one of the same name.
    fix: ['Upgrade to `trl>=0.12`, or pin `transformers==4.45.2`.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/trl/trainer/dpo_trainer.py", line 1590, in get_batch_samples
        AttributeError: 'generator' object has no attribute 'generate'
    near_misses: ["AttributeError: 'generator' object has no attribute 'shape'"]

  - id: unsloth-imported-late
    cause: user_code
    when: {exception: ValueError, message: 'The specified `\w+_token` \(.<(?:EOS|PAD)_TOKEN>.\) is not found in the vocabulary'}
    title: Unsloth was imported after TRL
    explanation: The trainer got a placeholder in place of the real token. That happens when TRL's classes are imported before Unsloth patches them.
    fix: ['Move `import unsloth` above every import of `trl`, `transformers` and `peft`.']
    retry: after_fix
    fix_by: user
    examples: ["ValueError: The specified `eos_token` ('<EOS_TOKEN>') is not found in the vocabulary of the given `processing_class` (Qwen2TokenizerFast)."]
    near_misses: ["ValueError: The specified `eos_token` ('</s>') is not found in the vocabulary"]

  - id: unsloth-all-labels-masked
    cause: config
    when: {message: 'All labels in your dataset are -100'}
    title: No token of the dataset is trained on
    explanation: '`train_on_responses_only` found no response in any example, so it masked every label.'
    fix:
      - Set `instruction_part` and `response_part` to the exact markers of this model's chat template.
      - Check that `max_seq_length` does not cut the examples off before the response.
    retry: after_fix
    fix_by: user
    examples: ['ZeroDivisionError: Unsloth: All labels in your dataset are -100. Training losses will be all 0.']
    near_misses: ['ZeroDivisionError: division by zero']

  - id: unsloth-logits-hidden
    cause: config
    when: {message: 'Unsloth: Logits are empty from'}
    title: Unsloth did not return the logits
    explanation: Unsloth drops the logits to save memory, and the job's loss or metrics read them.
    fix: ['Set `UNSLOTH_RETURN_LOGITS=1` before importing Unsloth.']
    retry: after_fix
    fix_by: user
    examples: ['NotImplementedError: Unsloth: Logits are empty from 2024.11 onwards.']
    near_misses: ['Unsloth: Will patch your computer to enable 2x faster free finetuning.']

  - id: unsloth-several-gpus
    cause: config
    when: {message: 'Unsloth currently does not support multi GPU setups'}
    title: This release of Unsloth trains on only one GPU
    explanation: Unsloth found that more than one GPU is visible or in use, and stopped.
    fix:
      - Give the job one GPU, or set `CUDA_VISIBLE_DEVICES` to a single GPU before importing Unsloth.
      - To train on several, upgrade Unsloth or train without it.
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: Unsloth currently does not support multi GPU setups']
    near_misses: ['Unsloth: Fast Llama patching. Num GPUs = 2']

  - id: llamafactory-no-valid-samples
    refines: data-empty
    cause: bad_data
    weight: decisive
    when: {exception: RuntimeError, message: 'Cannot find (?P<kind>valid|sufficient) samples, c'}
    title: LLaMA-Factory dropped every example
    explanation: No example was left after preprocessing. LLaMA-Factory skips those whose columns or roles do not match the dataset's entry in `dataset_info.json`.
    fix:
      - {when: {kind: valid}, step: 'Set `formatting`, `columns` and `tags` there to match the file, and check that user and assistant turns alternate.'}
      - {when: {kind: sufficient}, step: 'Add more text or lower `cutoff_len`, since pre-training needs at least one full block.'}
    retry: after_fix
    fix_by: user
    examples: ['RuntimeError: Cannot find valid samples, check `data/README.md` for the data format.']
    near_misses: ['Found 1200 valid samples']

  - id: llamafactory-media-tags-mismatch
    cause: bad_data
    when: {exception: ValueError, message: 'The number of (?P<media>images|videos|audios) does not match the number of (?P<tag><\w+>) tokens'}
    title: An example's tags do not match its media
    explanation: An example does not have exactly one `{tag}` tag for each of its {media}.
    fix:
      - Correct or drop the examples where the count of `{tag}` in the messages differs from the length of `{media}`.
      - Check that `columns` in `dataset_info.json` maps `{media}`.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: The number of images does not match the number of <image> tokens in []']
    near_misses: ['The number of images is 12']

  - id: llamafactory-template-wrong
    cause: config
    when: {exception: ValueError, message: 'Please check whether the correct `template` is used'}
    title: The LLaMA-Factory template does not fit
    explanation: The dataset has images, video or audio, and the chosen `template` cannot handle them.
    fix: ['Set `template` to the name that LLaMA-Factory''s README gives for this model, such as `qwen2_vl`. For a new model, upgrade LLaMA-Factory.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: This model does not support image input. Please check whether the correct `template` is used.']
    near_misses: ['Using template qwen']

  - id: llamafactory-launcher
    cause: config
    when: {exception: ValueError, message: 'Please use `FORCE_TORCHRUN=1` to launch|Please launch distributed training with `llamafactory-cli`'}
    title: LLaMA-Factory was started without torchrun
    explanation: DeepSpeed and training on several GPUs need one process for each GPU, and the job started a single plain one.
    fix: ['Start it as `FORCE_TORCHRUN=1 llamafactory-cli train CONFIG`.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Please use `FORCE_TORCHRUN=1` to launch DeepSpeed training.']
    near_misses: ['FORCE_TORCHRUN=1']

  - id: llamafactory-settings-refused
    cause: config
    weight: generic
    when: {exception: ValueError, traceback: '(?:llamafactory|llmtuner)/hparams/\w+\.py in [^\n]*$'}
    title: LLaMA-Factory refused the job's settings
    explanation: The job stopped on `{error}` while LLaMA-Factory checked its settings, before it loaded anything.
    fix: ['Change the setting that this names, in the training YAML or on the command line.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/opt/src/llamafactory/hparams/parser.py", line 120, in _verify_model_args
        ValueError: Quantization is only compatible with the LoRA method.
    near_misses: ['ValueError: Quantization failed.']

  - id: reward-function-cannot-parse
    refines: data-value-invalid
    cause: user_code
    weight: decisive
    when:
      exception: '^(?:ValueError|JSONDecodeError|SyntaxError|ZeroDivisionError|OverflowError|AttributeError|IndexError)$'
      message: 'could not convert string|invalid literal for|Expecting |Extra data|Unterminated string|invalid syntax|division by zero|Exceeds the limit|too large|NoneType. object has no attribute .group|list index out of range'
      traceback: '(?:(?:grpo|rloo)_trainer\.py|reward_manager/)(?s:.*) in \w*(?:reward|compute_score)\w*:'
      own_function: '.'
      place: '.'
      not own_function: '^(?:main|train|<module>|__call__)$'
    title: The reward function failed on the model's output
    explanation: The reward code stopped on `{error}` in `{own_function}`, at {place}. It reads text that the model generated, which can be in any form.
    fix:
      - Check or catch that case at {place}, and return the lowest reward for an answer that cannot be read.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/trl/trainer/grpo_trainer.py", line 84, in _calculate_rewards
          File "/home/ana/score.py", line 121, in exact_reward
        ValueError: could not convert string to float: 'seven'
    near_misses:
      - 'ValueError: could not convert string to float: ''seven'''

  - id: trl-server-shares-gpu
    cause: config
    weight: decisive
    when:
      message: 'NCCL error: invalid usage|same CUDA device.* for multiple distinct roles'
      traceback: 'vllm_client\.py in init_communicator'
    title: The trainer and the vLLM server share a GPU
    explanation: TRL joins the trainer and `trl vllm-serve` in one NCCL group to send weights, and NCCL refuses two members on the same GPU.
    fix:
      - Give them different GPUs, such as `CUDA_VISIBLE_DEVICES=0` for the server and `CUDA_VISIBLE_DEVICES=1,2,3` for the trainer.
      - To share GPUs, drop the server and set `vllm_mode="colocate"`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/trl/extras/vllm_client.py", line 84, in init_communicator
        RuntimeError: NCCL error: invalid usage (run with NCCL_DEBUG=WARN for details)
    near_misses:
      - 'RuntimeError: NCCL error: invalid usage (run with NCCL_DEBUG=WARN for details)'

  - id: trl-server-still-paired
    cause: config
    when:
      message: 'Weight update group already initialized'
    title: The vLLM server is still paired with an old trainer
    explanation: '`trl vllm-serve` takes weights from one trainer at a time, and an earlier one ended without closing its connection.'
    fix:
      - Restart `trl vllm-serve` before each training run, and give each run its own server.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: Weight update group already initialized. Call close_communicator first.'
    near_misses:
      - 'Weight update group initialized'
