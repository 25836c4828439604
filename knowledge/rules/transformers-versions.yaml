# Code, models and libraries that were written for another release of Transformers.
version: 1
rules:
  - id: hf-trainer-override-outdated
    refines: library-argument-changed
    cause: version_mismatch
    when:
      exception: TypeError
      message: '(?P<method>[\w.]*(?:compute_loss|training_step))\(\) (?:got an unexpected keyword argument .num_items_in_batch|takes (?:from \d to )?3 positional arguments but 4)'
    title: The trainer subclass predates Transformers 4.46
    explanation: Since 4.46, Transformers passes `num_items_in_batch` to `{method}`, and this override of the method does not accept it.
    fix:
      - Add `num_items_in_batch=None` to the signature of `{method}`.
      - If the class comes from a library, upgrade that library, or pin `transformers==4.45.2`.
    retry: after_fix
    fix_by: user
    examples:
      - "TypeError: RankTrainer.compute_loss() got an unexpected keyword argument 'num_items_in_batch'"
      - 'TypeError: RankTrainer.training_step() takes 3 positional arguments but 4 were given'
    near_misses: ["TypeError: compute_loss() got an unexpected keyword argument 'margin'"]

  - id: hf-trainer-hook-changed
    cause: version_mismatch
    when:
      exception: TypeError
      message: '(?P<method>\w*Trainer\.(?:log|_get_train_sampler|get_batch_samples|_maybe_log_save_evaluate|_save_checkpoint))\(\) (?:takes|missing|got an unexpected)'
    title: A trainer method does not fit this Transformers
    explanation: The job stopped on `{error}`. Transformers changed this method's arguments, and the subclass was written for another release.
    fix:
      - {when: {method: '\.log$'}, step: 'Add `start_time=None` to `{method}`, which Transformers passes since 4.47, or pin `transformers==4.46.3`.'}
      - {when: {method: 'sampler$'}, step: 'Add `train_dataset=None` to `{method}`, which Transformers passes since 4.52, or pin `transformers==4.51.3`.'}
      - {when: {not method: '\.log$|sampler$'}, step: 'Give `{method}` and its callers the signature that the installed `Trainer` has, or install the Transformers release that the project pins.'}
      - If the class comes from TRL or another library, upgrade that library instead.
    retry: after_fix
    fix_by: user
    examples:
      - 'TypeError: DPOTrainer.log() takes 2 positional arguments but 3 were given'
      - 'TypeError: RankTrainer._get_train_sampler() takes 1 positional argument but 2 were given'
    near_misses: ['TypeError: Meter.log() takes 2 positional arguments but 3 were given']

  - id: hf-forward-gets-item-count
    refines: library-argument-changed
    cause: version_mismatch
    when:
      exception: TypeError
      message: '(?P<method>[\w.]*forward)\(\) got an unexpected keyword argument .num_items_in_batch'
    title: The model cannot take what the Trainer passes
    explanation: Since Transformers 4.46, the Trainer passes `num_items_in_batch` to any model whose `forward` has `**kwargs`. This model handed it on to `{method}`, which does not accept it.
    fix:
      - Set `trainer.model_accepts_loss_kwargs = False` before training, or remove the key from `kwargs` in the outer `forward`.
      - If the model is one of Transformers' own, upgrade Transformers.
    retry: after_fix
    fix_by: user
    examples: ["TypeError: BertModel.forward() got an unexpected keyword argument 'num_items_in_batch'"]
    near_misses: ["TypeError: Net.forward() got an unexpected keyword argument 'mask'"]

  - id: hf-argument-renamed
    refines: library-argument-changed
    cause: version_mismatch
    when:
      exception: TypeError
      message: '(?:(?P<callee>\w*(?:Arguments|Trainer|(?:SFT|DPO|GRPO|PPO|KTO|ORPO|CPO|RLOO|Reward)Config))\.|^)__init__\(\) got an unexpected keyword argument .(?P<argument>\w+)'
      # Before Python 3.10 the message names no class, so the call above it must.
      nearby: '(?:TrainingArguments|Seq2SeqTrainer|(?:SFT|DPO|GRPO|PPO|KTO|ORPO|CPO|RLOO|Reward)(?:Trainer|Config))(?:\.__init__|\(.*\n.*TypeError: __init__)|\bTrainer\.__init__\(\).*.tokenizer|argument .(?:eval(?:uation)?_strategy|processing_class|dataset_text_field)'
    title: The installed trainer does not accept an argument
    explanation: The installed `{callee|trainer}` has no argument `{argument}`[[, which {place} passes]]. Transformers and TRL often rename and remove arguments.
    fix:
      - Remove `{argument}` or give it its name in the installed release, or install the `transformers` and `trl` versions that the project pins.
    retry: after_fix
    fix_by: user
    situations:
      - when: {not argument: '^processing_class$', library: '^(?:trl|unsloth\w*|peft|swift|axolotl|llamafactory|sentence_transformers|setfit)$', not last_code: '\*\*'}
        explanation: '`{library}` passes `{argument}` to `{callee|the trainer}`, and the installed release has no such argument. The packages are out of step, and your own call is not at fault.'
        fix:
          - when: {argument: '^tokenizer$'}
            step: Upgrade `{library}`, or pin `transformers<5` and `trl<0.16`, which still take `tokenizer`.
          - when: {not argument: '^tokenizer$'}
            step: Upgrade `{library}` and `transformers` together, or install the versions that the project pins.
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/trl/trainer/sft_trainer.py", line 401, in __init__
              super().__init__(
          TypeError: Trainer.__init__() got an unexpected keyword argument 'tokenizer'
      - when: {argument: '^evaluation_strategy$'}
        explanation: Transformers renamed `evaluation_strategy` to `eval_strategy` in 4.41, and removed the old name in 4.51.
        fix: ['Write `eval_strategy` in place of `evaluation_strategy`[[ in {place}]], or pin `transformers<4.51`.']
        example: "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'evaluation_strategy'"
      - when: {argument: '^eval_strategy$'}
        explanation: The installed Transformers is older than 4.41, where `eval_strategy` was still called `evaluation_strategy`.
        fix: ['Upgrade to `transformers>=4.41`, or write `evaluation_strategy`[[ in {place}]].']
        example: "TypeError: __init__() got an unexpected keyword argument 'eval_strategy'"
      - when: {argument: '^tokenizer$'}
        explanation: The `tokenizer` argument of `{callee|Trainer}` is now called `processing_class`. The old name is gone from Transformers 5 and TRL 0.16.
        fix: ['Pass `processing_class=tokenizer` in place of `tokenizer=tokenizer`[[ in {place}]].']
        example: "TypeError: SFTTrainer.__init__() got an unexpected keyword argument 'tokenizer'"
      - when: {argument: '^processing_class$', raised_in: library, library: '.'}
        explanation: '`{library}` passes `processing_class` to `{callee|Trainer}`, which takes it only from Transformers 4.46 and TRL 0.12. Your own call is not at fault.'
        fix: ['Upgrade to `transformers>=4.46`, and `trl>=0.12` if you use it, or install a release of `{library}` as old as they are.']
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/trl/trainer/dpo_trainer.py", line 310, in __init__
              super().__init__(
          TypeError: Trainer.__init__() got an unexpected keyword argument 'processing_class'
      - when: {argument: '^processing_class$'}
        explanation: The installed `{callee|Trainer}` is too old for `processing_class`, which came with Transformers 4.46 and TRL 0.12.
        fix: ['Upgrade to `transformers>=4.46`, and `trl>=0.12` if you use it, or pass `tokenizer=` instead[[ in {place}]].']
        example: "TypeError: Trainer.__init__() got an unexpected keyword argument 'processing_class'"
      - when: {argument: '^max_seq_length$'}
        explanation: TRL moved `max_seq_length` into `SFTConfig`, renamed it to `max_length` in 0.16, and removed the old name in 0.20.
        fix: ['Pass `args=SFTConfig(max_length=...)`, and remove `max_seq_length`[[ from {place}]].']
        example: "TypeError: SFTConfig.__init__() got an unexpected keyword argument 'max_seq_length'"
      - when: {argument: '^max_length$', callee: SFTConfig}
        explanation: The installed TRL is older than 0.16, where `max_length` was still called `max_seq_length`.
        fix: ['Upgrade to `trl>=0.16`, or write `max_seq_length`[[ in {place}]].']
        example: "TypeError: SFTConfig.__init__() got an unexpected keyword argument 'max_length'"
      - when: {callee: '^PPO'}
        explanation: TRL 0.12 replaced `PPOTrainer` and `PPOConfig` with a different design, which has neither `{argument}` nor a `step()` method.
        fix: ['Pin `trl==0.11.4` to run this script as it is, or rewrite it for the new `PPOTrainer`.']
        example: "TypeError: PPOConfig.__init__() got an unexpected keyword argument 'model_name'"
      - when: {callee: '^(?P<method>SFT|DPO|KTO|ORPO|CPO|Reward)Trainer', argument: '^(?:dataset_\w+|(?:eval_)?packing|beta|loss_type|max_\w*length|neftune_noise_alpha|\w*model_init_kwargs|label_smoothing|generate_during_eval)$'}
        explanation: TRL moved `{argument}` from `{callee}` to `{method}Config`.
        fix: ['Build `args` with `{method}Config({argument}=...)` in place of `TrainingArguments`, and remove `{argument}` from the trainer''s call[[ in {place}]].']
        example: "TypeError: SFTTrainer.__init__() got an unexpected keyword argument 'dataset_text_field'"
      - when: {argument: '^(?:dispatch|split)_batches$'}
        explanation: Transformers 4.51 removed the argument `{argument}`, which now belongs in `accelerator_config`.
        fix: ['Move `{argument}` into the `accelerator_config` dictionary[[ in {place}]].']
        example: "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'dispatch_batches'"
      - when: {argument: '^(?:overwrite_output_dir|save_safetensors|no_cuda|group_by_length)$'}
        explanation: Transformers 5 removed the training argument `{argument}`.
        fix: ['Remove `{argument}`[[ from {place}]], or pin `transformers<5`.']
        example: "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'overwrite_output_dir'"
    examples:
      - "TypeError: GRPOConfig.__init__() got an unexpected keyword argument 'vllm_device'"
      - |
        Traceback (most recent call last):
          File "/home/ana/tune.py", line 12, in <module>
            args = TrainingArguments(
        TypeError: __init__() got an unexpected keyword argument 'include_tokens_per_second'
    near_misses:
      - "TypeError: Encoder.__init__() got an unexpected keyword argument 'tokenizer'"
      - "TypeError: Trainer.__init__() got an unexpected keyword argument 'gpus'"

  - id: hf-accelerate-out-of-step
    refines: library-argument-changed
    cause: version_mismatch
    when:
      exception: TypeError
      message: 'Accelerator\.\w+\(\) got an unexpected keyword argument .(?P<argument>dispatch_batches|split_batches|even_batches|use_seedable_sampler|dataloader_config|keep_torch_compile|parallelism_config|logging_dir)'
    title: Transformers and Accelerate do not fit each other
    explanation: The installed Accelerate is too old for the argument `{argument}`, which the Trainer or the script passes to it.
    fix: ['Run `pip install -U accelerate`, or install both at the versions that the project pins.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {argument: '_batches$'}
        explanation: Accelerate 1.0 removed the argument `{argument}`, which older releases of Transformers still pass.
        fix: ['Pin `accelerate==0.34.2`, or upgrade Transformers. In your own code, move `{argument}` into a `DataLoaderConfiguration`.']
        example: "TypeError: Accelerator.__init__() got an unexpected keyword argument 'dispatch_batches'"
      - when: {argument: logging_dir}
        explanation: Accelerate renamed `logging_dir` to `project_dir`.
        fix: ['Write `project_dir` in place of `logging_dir`[[ in {place}]].']
        example: "TypeError: Accelerator.__init__() got an unexpected keyword argument 'logging_dir'"
    examples: ["TypeError: Accelerator.unwrap_model() got an unexpected keyword argument 'keep_torch_compile'"]
    near_misses: ["TypeError: Loader.__init__() got an unexpected keyword argument 'split_batches'"]

  - id: hf-optimizer-has-no-train
    refines: library-name-missing
    cause: version_mismatch
    when: {exception: AttributeError, message: 'object has no attribute .(?:train|eval)\b', traceback: 'accelerate/optimizer\.py'}
    title: Transformers and Accelerate do not fit each other
    explanation: The job stopped on `{error}`. Newer Trainers call this method, and old releases of Accelerate pass it on to optimizers that lack it.
    fix: ['Upgrade to `accelerate>=0.34.2`.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/accelerate/optimizer.py", line 128, in train
        AttributeError: 'AdamW' object has no attribute 'train'
    near_misses: ["AttributeError: 'dict' object has no attribute 'train'"]

  - id: hf-cache-api-changed
    refines: library-name-missing
    cause: version_mismatch
    when:
      exception: AttributeError
      message: '(?P<cache>(?:Dynamic|Static|Hybrid|EncoderDecoder)Cache).(?: object)? has no attribute .(?P<attribute>get_max_length|seen_tokens|_seen_tokens|get_usable_length|key_cache|value_cache|from_legacy_cache|to_legacy_cache)'
    title: The model's code is older than this Transformers
    explanation: The model's own code[[ ({place})]] uses `{cache}.{attribute}`, which the installed Transformers has removed.
    fix:
      - {when: {attribute: get_max_length}, step: 'Pin `transformers==4.48.3`, the last release that has it, or call `get_max_cache_shape()` instead.'}
      - {when: {attribute: 'seen_tokens|usable'}, step: 'Pin `transformers==4.53.3` or the older release on the model card, or use `get_seq_length()` instead.'}
      - {when: {attribute: '^(?:key|value)_cache'}, step: 'Pin `transformers==4.53.3`, or use `cache.layers[i].keys` and `.values` instead.'}
      - {when: {attribute: legacy}, step: 'Pin `transformers<5`.'}
      - If Transformers now includes this model, load it without `trust_remote_code=True`, so that the maintained code is used.
    retry: after_fix
    fix_by: user
    examples:
      - "AttributeError: 'DynamicCache' object has no attribute 'get_max_length'. Did you mean: 'get_seq_length'?"
      - "AttributeError: type object 'DynamicCache' has no attribute 'from_legacy_cache'"
    near_misses: ["AttributeError: 'DiskCache' object has no attribute 'seen_tokens'"]

  - id: hf-removed-in-version-5
    cause: version_mismatch
    when:
      exception: 'AttributeError|TypeError'
      message: '(?:has no attribute .?|(?:LM|Generation|Model|Classification)\.__init__\(\) got an unexpected keyword argument .)(?P<name>all_special_tokens_extended|all_tied_weights_keys|batch_encode_plus|encode_plus|as_target_tokenizer|load_in_[48]bit|use_auth_token)\b'
      not line: '(?:NoneType|str|dict|tuple|list). object'
    title: The code was written for Transformers 4
    explanation: The job stopped on `{error}`. Transformers 5 changed this interface, and the code that uses it expects Transformers 4.
    fix:
      - {when: {name: encode_plus}, step: 'Call the tokenizer itself, as `tokenizer(...)`, in place of `{name}`[[ in {place}]].'}
      - {when: {name: as_target}, step: 'Use `tokenizer(text_target=...)` instead[[ in {place}]].'}
      - {when: {name: load_in}, step: 'Pass `quantization_config=BitsAndBytesConfig({name}=True)` instead[[ in {place}]].'}
      - {when: {name: use_auth}, step: 'Pass `token=` in place of `use_auth_token=`[[ in {place}]].'}
      - Run `pip install "transformers<5"` to keep the code as it is.
      - {when: {name: tokens_extended}, step: 'If the model needs Transformers 5, upgrade vLLM, or whichever library reads this attribute.'}
      - {when: {name: tied_weights}, step: 'Or call `self.post_init()` at the end of the model''s `__init__`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: Qwen2Tokenizer has no attribute all_special_tokens_extended'
      - "AttributeError: 'ChatModel' object has no attribute 'all_tied_weights_keys'"
      - "TypeError: LlamaForCausalLM.__init__() got an unexpected keyword argument 'load_in_4bit'"
    near_misses: ["AttributeError: 'NoneType' object has no attribute 'encode_plus'"]

  - id: hf-saved-by-version-5
    cause: version_mismatch
    when: {exception: AttributeError, message: 'list. object has no attribute .keys', traceback: '_set_model_specific_special_tokens'}
    title: The tokenizer was saved by Transformers 5
    explanation: Its `tokenizer_config.json` has `extra_special_tokens` as a list, which the installed Transformers 4 cannot read.
    fix:
      - Upgrade to `transformers>=5`.
      - If vLLM or another library holds you on 4, copy the base model's tokenizer files over the saved ones.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/tokenization_utils_base.py", line 1210, in _set_model_specific_special_tokens
        AttributeError: 'list' object has no attribute 'keys'
    near_misses: ["AttributeError: 'list' object has no attribute 'keys'"]

  - id: hf-load-argument-unknown
    cause: version_mismatch
    when:
      exception: TypeError
      message: '(?P<model>\w+For(?:CausalLM|\w+Generation|\w+Classification))\.__init__\(\) got an unexpected keyword argument .(?P<argument>\w+)'
    title: The model does not accept a loading argument
    explanation: '`from_pretrained` does not know `{argument}` in this release of Transformers, so it passed it on to `{model}`, which rejected it.'
    fix:
      - {when: {argument: '^dtype$'}, step: 'Write `torch_dtype` in place of `dtype`[[ in {place}]], or upgrade to `transformers>=4.56`.'}
      - {when: {argument: use_flash_attention_2}, step: 'Pass `attn_implementation="flash_attention_2"` instead[[ in {place}]].'}
      - {when: {not argument: '^dtype$|use_flash_attention_2'}, step: 'Remove `{argument}` from the call[[ in {place}]]. If it is a model setting, set it on `model.config` after loading.'}
    retry: after_fix
    fix_by: user
    examples: ["TypeError: Qwen2ForCausalLM.__init__() got an unexpected keyword argument 'dtype'"]
    near_misses: ["TypeError: Linear.__init__() got an unexpected keyword argument 'dtype'"]

  - id: hf-parallel-styles-unset
    cause: version_mismatch
    when: {exception: TypeError, message: 'NoneType. is not iterable', traceback: 'ALL_PARALLEL_STYLES|modeling_utils\.py in post_init'}
    title: Transformers 4.52 needs a newer PyTorch
    explanation: Transformers 4.52 leaves `ALL_PARALLEL_STYLES` as None when PyTorch is older than 2.5, and then fails while it builds the model. Your code and the model are not at fault.
    fix: ['Pin `transformers==4.51.3`, or upgrade to `torch>=2.5`.']
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/modeling_utils.py", line 1969, in post_init
            if v not in ALL_PARALLEL_STYLES:
        TypeError: argument of type 'NoneType' is not iterable
    near_misses: ["TypeError: argument of type 'NoneType' is not iterable"]

  - id: hf-model-type-registered-twice
    cause: version_mismatch
    when: {exception: ValueError, message: '''(?P<kind>[\w-]+)'' is already used by a Transformers (?:config|model)'}
    title: Transformers is newer than the code that extends it
    explanation: The code registers its own model type `{kind}`, but the installed Transformers already includes one of that name.
    fix:
      - {when: {kind: aimv2}, step: 'Pin `transformers<4.54`, or upgrade to `vllm>=0.10`.'}
      - {when: {kind: '^llava$'}, step: 'Install the Transformers release that the project pins, which is below 4.36.'}
      - {when: {not kind: 'aimv2'}, step: 'Pass `exist_ok=True` to the `register` call[[ in {place}]].'}
    retry: after_fix
    fix_by: user
    examples: ["ValueError: 'aimv2' is already used by a Transformers config, pick another name."]
    near_misses: ["ValueError: 'loss' is already used by another metric"]

  - id: hf-generate-missing
    cause: version_mismatch
    when: {exception: AttributeError, message: '''(?P<model>\w+For(?:CausalLM|ConditionalGeneration)|\w+LMHeadModel)'' object has no attribute ''(?P<attribute>generate|_extract_past_from_model_output|_validate_model_class)'''}
    title: The model's code is older than this Transformers
    explanation: '`{model}` expects to inherit `{attribute}`, which newer releases of Transformers no longer give to custom model classes.'
    fix:
      - Install the Transformers release that the model card names[[, for {hf_model}]]. It will be 4.49 or older.
      - {when: {attribute: '^generate'}, step: 'Or add `GenerationMixin` to the base classes of `{model}`, after `PreTrainedModel`.'}
    retry: after_fix
    fix_by: user
    examples: ["AttributeError: 'InternLM2ForCausalLM' object has no attribute 'generate'"]
    near_misses: ["AttributeError: 'DistributedDataParallel' object has no attribute 'generate'"]

  - id: hf-custom-tokenizer-outdated
    cause: version_mismatch
    when:
      exception: 'AttributeError|TypeError'
      message: 'Tokenizer.? (?:object )?has no attribute .?(?:sp_model|sp_tokenizer|tokenizer)\b|_pad\(\) got an unexpected keyword argument .padding_side'
      line: 'padding_side|Baichuan|ChatGLM|InternLM'
    title: The model's tokenizer is older than this Transformers
    explanation: The job stopped on `{error}`. The tokenizer class that ships with the model was written for an older Transformers.
    fix:
      - {when: {message: padding_side}, step: 'Add `padding_side=None` to `_pad` in the model''s `tokenization_*.py`, or pin `transformers==4.44.2`.'}
      - {when: {not message: 'padding_side'}, step: 'Move `super().__init__(...)` to the end of `__init__` in the model''s `tokenization_*.py`, or pin `transformers==4.33.3`.'}
      - Or download the model's files again, in case its authors have updated them.
    retry: after_fix
    fix_by: user
    examples:
      - "AttributeError: 'BaichuanTokenizer' object has no attribute 'sp_model'"
      - "TypeError: ChatGLMTokenizer._pad() got an unexpected keyword argument 'padding_side'"
    near_misses: ["AttributeError: 'WordTokenizer' object has no attribute 'tokenizer'"]

  - id: hf-model-internals-changed
    refines: library-argument-changed
    cause: version_mismatch
    when:
      exception: 'AttributeError|TypeError'
      message: '(?:Llama|Mistral|Qwen\w+|Gemma\d?)(?:Sdpa|Flash)?(?:Attention2?|RotaryEmbedding|DecoderLayer)\b.*(?:no attribute|argument:?) .(?P<name>num_heads|num_key_value_heads|hidden_size|rotary_emb|position_embeddings|seq_len)\b|forward\(\) got an unexpected keyword argument .cache_position'
    title: The model's code is older than this Transformers
    explanation: The job stopped on `{error}`[[, reached from {place}]]. That code patches or calls a model's inner layers, which Transformers has since changed.
    fix:
      - {when: {message: cache_position}, step: 'Add `cache_position=None` to that `forward`, or install the Transformers release that the project pins (4.37.2 for LLaVA).'}
      - {when: {name: .}, step: 'Install the Transformers release that the project pins. The attention layers were rewritten in 4.48, so it is 4.47.1 at the latest.'}
      - {when: {name: 'heads|hidden_size'}, step: 'Or read the value from the layer''s `config`, such as `self.config.num_attention_heads`.'}
      - {when: {name: 'rotary_emb|position_embeddings'}, step: 'Or compute `model.model.rotary_emb(hidden_states, position_ids)`, and pass it to each layer as `position_embeddings`.'}
    retry: after_fix
    fix_by: user
    examples:
      - "AttributeError: 'LlamaAttention' object has no attribute 'num_heads'"
      - "TypeError: LlavaLlamaForCausalLM.forward() got an unexpected keyword argument 'cache_position'"
    near_misses: ["AttributeError: 'Attention' object has no attribute 'num_heads'"]

  - id: hf-position-embeddings-missing
    cause: version_mismatch
    when: {exception: TypeError, message: 'cannot unpack non-iterable NoneType', last_code: 'cos, sin = position_embeddings'}
    title: A decoder layer was called the old way
    explanation: Since Transformers 4.48, a decoder layer no longer computes its own rotary embeddings. The code[[ in {place}]] calls one without `position_embeddings`.
    fix:
      - Pass `position_embeddings=model.model.rotary_emb(hidden_states, position_ids)` to the layer, or pin `transformers==4.47.1`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/models/llama/modeling_llama.py", line 273, in forward
            cos, sin = position_embeddings
        TypeError: cannot unpack non-iterable NoneType object
    near_misses: ['TypeError: cannot unpack non-iterable NoneType object']

  - id: hf-resume-rng-state-refused
    refines: checkpoint-weights-only
    cause: version_mismatch
    weight: decisive
    when: {exception: UnpicklingError, message: 'Weights only load failed', traceback: '_load_rng_state'}
    title: This Transformers cannot resume under PyTorch 2.6
    explanation: The checkpoint is sound. PyTorch 2.6 refuses the NumPy objects in its `rng_state.pth`, and this Transformers is too old to allow them.
    fix:
      - Upgrade to `transformers>=4.48`.
      - Or move the `rng_state*.pth` files out of the checkpoint. Training then resumes with new random numbers.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/trainer.py", line 2990, in _load_rng_state
          File "/env/site-packages/torch/serialization.py", line 1470, in load
        _pickle.UnpicklingError: Weights only load failed. This file can still be loaded
    near_misses: ['_pickle.UnpicklingError: Weights only load failed.']

  - id: peft-adapter-too-new
    refines: library-argument-changed
    cause: version_mismatch
    when: {exception: TypeError, message: 'LoraConfig\.__init__\(\) got an unexpected keyword argument .(?P<argument>\w+)'}
    title: The installed PEFT does not know a LoRA setting
    explanation: The LoRA config has the setting `{argument}`, which the installed PEFT lacks. This usually means that a newer PEFT saved the adapter.
    fix:
      - Run `pip install -U peft`.
      - If you must keep this version, delete `{argument}` from `adapter_config.json` or from the call, provided that it has its default value.
    retry: after_fix
    fix_by: user
    examples: ["TypeError: LoraConfig.__init__() got an unexpected keyword argument 'eva_config'"]
    near_misses: ["TypeError: Config.__init__() got an unexpected keyword argument 'rank'"]

  - id: hf-hub-argument-removed
    refines: library-argument-changed
    cause: version_mismatch
    when: {exception: TypeError, message: '(?P<method>hf_hub_download|snapshot_download|\w+_info)\(\) got an unexpected keyword argument .(?P<argument>use_auth_token|resume_download|proxies|legacy_cache_layout|force_filename)'}
    title: huggingface_hub is newer than the code that calls it
    explanation: The installed huggingface_hub has removed the argument `{argument}` of `{method}`.
    fix:
      - Pin `huggingface_hub<1.0`, or upgrade the library that makes this call[[, {called_library}]].
      - {when: {argument: use_auth_token}, step: 'In your own code, write `token=` instead.'}
    retry: after_fix
    fix_by: user
    examples: ["TypeError: hf_hub_download() got an unexpected keyword argument 'use_auth_token'"]
    near_misses: ["TypeError: fetch() got an unexpected keyword argument 'resume_download'"]

  - id: hf-remote-code-outdated
    cause: version_mismatch
    weight: generic
    when:
      exception: 'AttributeError|TypeError'
      message: 'has no attribute|unexpected keyword|positional argument'
      traceback: '/modules/transformers_modules/(?:\S+/)?(?P<file>(?:modeling|tokenization|processing|configuration)\w*\.py) in [^\n]*$'
    title: The model's own code does not fit this Transformers
    explanation: The job stopped on `{error}` in `{file}`, which came with the model through `trust_remote_code`. Such code usually works only with the Transformers of its time.
    fix:
      - Install the release named by `transformers_version` in the model's `config.json`, or on its model card.
      - If Transformers now includes this model, load it without `trust_remote_code=True`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/home/ana/.cache/huggingface/modules/transformers_modules/acme/chat/modeling_chat.py", line 88, in forward
            past_length = past_key_values[0][0].size(2)
        AttributeError: 'NoneType' object has no attribute 'size'
    near_misses: ["AttributeError: 'NoneType' object has no attribute 'size'"]
