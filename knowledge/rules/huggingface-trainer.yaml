# The Transformers Trainer, with PEFT and quantized models.
version: 1
rules:
  - id: hf-trainer-arguments
    cause: config
    patterns:
      - 'Some (?:specified arguments|keys) are not used by the HfArgumentParser'
      - '--load_best_model_at_end requires the'
      - 'At most one of fp16 and bf16 can be True'
      - 'args\.max_steps must be set to a positive value'
      - 'does not implement __len__, max_steps has to be specified'
      - 'Trainer: evaluation requires an eval_dataset'
      - 'but you didn''t pass an `eval_dataset`'
      - 'The `metric_for_best_model` training argument is set to'
    title: The trainer's arguments are not valid
    explanation: Both `fp16` and `bf16` are on, and the Trainer can use only one.
    fix: ['Keep `bf16` on an A100 or newer GPU, and `fp16` on an older one.']
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'HfArgumentParser(?:: \[(?P<unused>[^\]]*))?'}
        explanation: The script does not know some of the arguments that it was given[[ ({unused})]].
        fix:
          - {when: {unused: evaluation_strategy}, step: 'Write `eval_strategy` in place of `evaluation_strategy`, which Transformers 4.51 removed.'}
          - {when: {unused: eval_strategy}, step: 'Write `evaluation_strategy`, or upgrade to `transformers>=4.41`.'}
          - {when: {unused: max_seq_length}, step: 'If the script uses TRL, write `max_length`, which replaced `max_seq_length`.'}
          - {when: {unused: 'overwrite_output_dir|save_safetensors'}, step: 'Transformers 5 removed `overwrite_output_dir` and `save_safetensors`. Leave them out, or pin `transformers<5`.'}
          - {when: {unused: 'local.rank'}, step: 'Start the script with `torchrun`, which does not pass `--local-rank`.'}
          - {when: {unused: "(?:^|, )' +'"}, step: 'Remove the space after a `\` in the launch script. It ends the command early, and becomes an argument.'}
          - {when: {not unused: 'eval\w*_strategy|local.rank|overwrite_output_dir'}, step: 'Remove them, or correct their spelling from the script''s `--help`. If they worked before, install the library versions that the project pins.'}
        example: "ValueError: Some specified arguments are not used by the HfArgumentParser: ['--evaluation_strategy', 'steps']"
      - when: {line: 'load_best_model_at_end requires'}
        explanation: '`load_best_model_at_end` needs an evaluation at every saved checkpoint, and the saving and evaluation settings do not line up.'
        fix: ['Give `eval_strategy` and `save_strategy` the same value, and make `save_steps` a multiple of `eval_steps`. Or turn off `load_best_model_at_end`.']
        example: 'ValueError: --load_best_model_at_end requires the saving steps to be a round multiple of the evaluation steps'
      - when: {line: max_steps}
        explanation: The training dataset is streamed or iterable, so the Trainer cannot count the steps in an epoch.
        fix: ['Set `max_steps` to examples × epochs ÷ the global batch size, or load the dataset without `streaming=True`.']
        example: 'ValueError: The train_dataset does not implement __len__, max_steps has to be specified.'
      - when: {line: eval_dataset}
        explanation: Evaluation is switched on, and the Trainer was given no `eval_dataset`.
        fix: ['Pass `eval_dataset=` to the trainer, or set `eval_strategy="no"`.']
        example: 'ValueError: Trainer: evaluation requires an eval_dataset.'
      - when: {line: 'is set to .(?P<metric>[\w/@.-]+)(?:.*metrics are: \[(?P<metrics>[^\]]*))?'}
        explanation: '`metric_for_best_model` is `{metric}`, which evaluation did not report[[. It reported {metrics}]].'
        fix:
          - {when: {metric: '^eval_loss$'}, step: 'Set `label_names=["labels"]`, and check that the evaluation batches have labels. Without them the Trainer computes no loss, as happens with PEFT models.'}
          - Set `metric_for_best_model` to a reported name, or return `{metric}` from `compute_metrics`.
        example: "KeyError: \"The `metric_for_best_model` training argument is set to 'eval_f1', which is not found in the evaluation metrics. The available evaluation metrics are: ['eval_loss'].\""
    examples:
      - 'ValueError: Some specified arguments are not used by the HfArgumentParser: [''--foo'']'
      - 'ValueError: --load_best_model_at_end requires the save and eval strategy to match'
      - 'ValueError: At most one of fp16 and bf16 can be True, but not both'
      - 'ValueError: args.max_steps must be set to a positive value if dataloader does not have a length'
      - 'ValueError: The train_dataset does not implement __len__, max_steps has to be specified.'
      - 'ValueError: Trainer: evaluation requires an eval_dataset.'
      - 'ValueError: You have set `args.eval_strategy` to steps but you didn''t pass an `eval_dataset` to `Trainer`.'
      - 'KeyError: "The `metric_for_best_model` training argument is set to ''eval_f1'', which is not found in the evaluation metrics.'
    near_misses:
      - 'load_best_model_at_end=True,'

  - id: hf-output-exists
    cause: config
    patterns:
      - 'already exists and is not empty'
    unless:
      - 'fatal: destination path'
    details: ['[Dd]irectory \((?P<folder>[^)]+)\)']
    title: The output folder is not empty
    explanation: The script will not write over an earlier run's results[[ in `{folder}`]].
    fix:
      - Choose a new output folder, or resume from the checkpoint in this one.
      - {when: {line: overwrite_output_dir}, step: 'If those results can go, set `overwrite_output_dir`.'}
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Output directory (out) already exists and is not empty. Use --overwrite_output_dir to overcome.'
    near_misses:
      - 'fatal: destination path ''apex'' already exists and is not an empty directory.'

  - id: hf-no-loss
    cause: user_code
    patterns:
      - 'The model did not return a loss from the inputs'
      - 'You should supply an encoding or a list of encodings to this method'
      - 'You have to specify either (?:decoder_)?input_ids or'
    details: ['inputs it received are (?P<inputs>[\w,]+)', 'but you provided \[(?P<inputs>[^\]]*)']
    title: The model did not get the inputs that it needs
    explanation: The batches have no `input_ids`[[, only {inputs}]]. Either the dataset was not tokenized, or the Trainer dropped the columns that the model's `forward` does not name.
    fix:
      - Pass the tokenized dataset, which is the value that `dataset.map(...)` returns.
      - If your collator reads the raw columns, set `remove_unused_columns=False`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'did not return a loss', inputs: '\blabels\b'}
        title: The model returned no loss
        explanation: The model received `labels`, but its `forward` returned no loss. It is probably a bare model, with no task head.
        fix: ['Load it with a task''s class, such as `AutoModelForCausalLM`, or return `loss` from your own `forward`.']
        example: 'ValueError: The model did not return a loss from the inputs, only the following keys: last_hidden_state. For reference, the inputs it received are input_ids,labels.'
      - when: {line: 'did not return a loss'}
        title: The batches have no labels
        explanation: The model returned no loss because it received no `labels`[[, only {inputs}]].
        fix:
          - Name the target column `labels`, since the Trainer drops columns with other names.
          - For language modelling, use `DataCollatorForLanguageModeling(tokenizer, mlm=False)`, which makes the labels.
        example: 'ValueError: The model did not return a loss from the inputs, only the following keys: logits. For reference, the inputs it received are input_ids,attention_mask.'
      - when: {line: decoder_input_ids}
        explanation: This encoder-decoder model got no input for its decoder.
        fix: ['Pass `labels` to train it, call `generate()` to produce text, or use `model.get_encoder()` for embeddings.']
        example: 'ValueError: You have to specify either decoder_input_ids or decoder_inputs_embeds'
    examples:
      - 'ValueError: The model did not return a loss from the inputs, only the following keys: logits.'
      - 'ValueError: You should supply an encoding or a list of encodings to this method that includes input_ids'
      - 'ValueError: You have to specify either input_ids or inputs_embeds'
    near_misses:
      - 'The following columns in the training set don''t have a corresponding argument and have been ignored: text.'

  - id: hf-columns-dropped
    cause: bad_data
    patterns:
      - 'The batch received was empty'
      - 'No columns in the dataset match the model''s forward method signature'
    details: ['have been ignored: \[(?P<columns>[^\]]+)']
    title: No column of the dataset matches the model's inputs
    explanation: The Trainer drops the columns that the model does not take[[ ({columns})]], and none was left.
    fix:
      - Tokenize the dataset first, so that it has `input_ids` and `labels`.
      - If your collator reads the raw columns, or the model is compiled or wrapped, set `remove_unused_columns=False`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: The batch received was empty, your model won''t be able to train on it.'
      - 'ValueError: No columns in the dataset match the model''s forward method signature.'
    near_misses:
      - 'The following columns in the training set don''t have a corresponding argument'

  - id: peft-target-modules
    cause: config
    patterns:
      - 'not found in the base model'
      - 'Please specify `target_modules`'
      - 'is not supported\. Currently, only'
    details: ['Target modules [{\[]?(?P<modules>[^}\]]+?)[}\]]? not found']
    title: The LoRA target modules are not in this model
    explanation: The adapter's `target_modules`[[ ({modules})]] name no layer of this model. Layer names differ between architectures.
    fix:
      - Use `target_modules="all-linear"`, or take the names from `model.named_modules()`, such as `q_proj` in Llama, `c_attn` in GPT-2 and `query` in BERT.
      - If you are loading a trained adapter, load the base model that its `adapter_config.json` names.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Target module (?P<layer>\w+)'}
        explanation: '`target_modules` matches a `{layer}`, and LoRA can wrap only linear, embedding and convolution layers.'
        fix: ['Name the linear layers inside it, or use `target_modules="all-linear"`. Check too that `get_peft_model` is called only once.']
        example: 'ValueError: Target module LlamaMLP() is not supported. Currently, only the following modules are supported'
      - when: {line: 'Please specify'}
        explanation: PEFT has no default `target_modules` for this architecture.
        fix: ['Set `target_modules="all-linear"` in the `LoraConfig`, or list the layers, such as `q_proj` and `v_proj`.']
        example: 'ValueError: Please specify `target_modules` in `peft_config`'
    examples:
      - 'ValueError: Target modules {''q_proj''} not found in the base model. Please check the target modules and try again.'
      - 'ValueError: Please specify `target_modules` in `peft_config`'
      - 'ValueError: Target module Dropout() is not supported. Currently, only the following modules are supported'
    near_misses:
      - 'target_modules=[''q_proj'', ''v_proj'']'

  - id: quantized-model-misuse
    cause: config
    patterns:
      - 'You cannot perform fine-tuning on purely quantized models'
      - 'You can''t train a model that has been loaded'
      - '`\.to` is not supported for `'
    title: The model was loaded in a way that cannot be trained
    explanation: The model's weights are quantized, so they cannot be trained, and it has no adapter that can.
    fix:
      - Call `prepare_model_for_kbit_training(model)`, then `get_peft_model(model, LoraConfig(...))`, before building the trainer.
      - For full fine-tuning, load the model without quantization.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'You can.t train a model'}
        explanation: The model was placed by `device_map`, which conflicts with data-parallel training, where each rank needs a whole copy on its own GPU.
        fix:
          - 'Remove `device_map="auto"`. For a quantized model, use `device_map={"": PartialState().local_process_index}`.'
          - If the model must span several GPUs, start one process with plain `python`, or use FSDP or ZeRO-3.
        example: "ValueError: You can't train a model that has been loaded with `device_map='auto'` in any distributed mode."
      - when: {line: 'is not supported for', traceback: 'in dispatch_model'}
        cause: version_mismatch
        title: Accelerate is too new for this Transformers
        explanation: Accelerate moved the quantized model while loading it, which this older Transformers forbids. Your code did not make the call.
        fix: ['Upgrade `transformers` and `bitsandbytes` together, or install the older `accelerate` that the project pins.']
        example: |
          Traceback (most recent call last):
            File "/env/site-packages/accelerate/big_modeling.py", line 498, in dispatch_model
          ValueError: `.to` is not supported for `4-bit` or `8-bit` bitsandbytes models.
      - when: {line: 'is not supported for'}
        title: A quantized model cannot be moved
        explanation: The code calls `.to()` on a bitsandbytes model, which is already on its device.
        fix: ['Remove the `.to()` call[[ in {place}]], and choose the GPU with `device_map` when loading.']
        example: 'ValueError: `.to` is not supported for `8-bit` bitsandbytes models.'
    examples:
      - 'ValueError: You cannot perform fine-tuning on purely quantized models.'
      - 'ValueError: You can''t train a model that has been loaded with `device_map=''auto''` in any distributed mode.'
      - 'ValueError: `.to` is not supported for `4-bit` or `8-bit` bitsandbytes models.'
    near_misses:
      - 'load_in_4bit=True'

  - id: bitsandbytes-cuda-setup
    cause: version_mismatch
    patterns:
      - 'CUDA Setup failed despite (?:GPU|CUDA) being available'
      - 'libbitsandbytes_cpu\.so: undefined symbol'
      - '''NoneType'' object has no attribute ''cquantize_blockwise'
    title: bitsandbytes has no binary for this CUDA
    explanation: bitsandbytes could not load a GPU library that matches the installed CUDA runtime.
    fix:
      - Upgrade bitsandbytes, then run `python -m bitsandbytes` on a GPU node to see what it finds.
    retry: after_fix
    fix_by: user
    examples:
      - 'RuntimeError: CUDA Setup failed despite GPU being available.'
      - 'AttributeError: /env/bitsandbytes/libbitsandbytes_cpu.so: undefined symbol: cget_col_row_stats'
      - 'AttributeError: ''NoneType'' object has no attribute ''cquantize_blockwise_fp16_nf4'''
    near_misses:
      - 'CUDA SETUP: Detected CUDA version 118'

  - id: hf-batch-not-padded
    refines: batch-collation
    cause: user_code
    when:
      message: 'Unable to create tensor, you should|expected sequence of length|too many dimensions|Could not infer dtype'
      nearby: 'Perhaps your features \(`|in convert_to_tensors'
    title: A column cannot be padded into a batch
    explanation: The collator could not make a tensor of a column[[, `{unpadded_column}`]]. It probably holds text or nested lists, which the collator cannot pad.
    fix:
      - Drop `{unpadded_column|text columns}` when you tokenize, with `map(..., remove_columns=dataset.column_names)`, or handle it in your own collator.
    retry: after_fix
    fix_by: user
    situations:
      - when: {unpadded_column: '^labels?$', nearby: 'too many dimensions .str'}
        explanation: The column `{unpadded_column}` holds strings, and the model needs numbers.
        fix: ['Turn them into class numbers, for example with `dataset.class_encode_column`.']
        example: |
          ValueError: too many dimensions 'str'

          The above exception was the direct cause of the following exception:

          ValueError: Unable to create tensor, you should probably activate truncation and/or padding. Perhaps your features (`labels` in this case) have excessive nesting
      - when: {unpadded_column: '^labels?$'}
        explanation: The `{unpadded_column}` in a batch differ in length, and this collator pads only the inputs.
        fix: ['Use `DataCollatorForSeq2Seq`, or `DataCollatorForTokenClassification` for tagging. Both pad the labels with -100.']
        example: 'ValueError: Unable to create tensor, you should probably activate truncation and/or padding. Perhaps your features (`labels` in this case) have excessive nesting'
      - when: {unpadded_column: '^(?:input_ids|attention_mask)$'}
        explanation: The `{unpadded_column}` in a batch differ in length, or are nested one level too deep.
        fix:
          - Tokenize with `padding=True, truncation=True`, or pad each batch with `DataCollatorWithPadding`.
          - Inside `dataset.map`, leave out `return_tensors="pt"`, which adds a level.
        example: 'ValueError: Unable to create tensor, you should probably activate truncation and/or padding. Perhaps your features (`input_ids` in this case) have excessive nesting'
    examples: ['ValueError: Unable to create tensor, you should probably activate truncation and/or padding. Perhaps your features (`prompt` in this case) have excessive nesting']
    near_misses: ['ValueError: Unable to create tensor']

  - id: hf-dataset-emptied
    refines: data-empty
    cause: config
    when: {exception: IndexError, message: 'Invalid key: (?P<row>\d+) is out of bounds for size 0'}
    title: The Trainer removed every column of the dataset
    explanation: Row {row} was asked for, so the dataset had rows. It now has size 0 because the Trainer drops each column that the model's `forward` does not name.
    fix:
      - Set `remove_unused_columns=False` if your collator or transform reads the raw columns.
      - Otherwise pass the tokenized dataset, which has `input_ids`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {row: '= 0'}
        cause: bad_data
        title: The dataset is empty
        explanation: The job read the first row of a dataset that has none[[, in {place}]].
        fix:
          - Print the dataset's length after each `filter` and `map`, to find the one that empties it.
          - If a Trainer reads it, set `remove_unused_columns=False`, since it may have dropped every column.
        example: 'IndexError: Invalid key: 0 is out of bounds for size 0'
    examples: ['IndexError: Invalid key: 4112 is out of bounds for size 0']
    near_misses: ['IndexError: Invalid key: 12 is out of bounds for size 10']

  - id: hf-collator-column-dropped
    cause: config
    when:
      exception: KeyError
      message: '^''(?P<column>\w+)''$'
      traceback: '(?s)transformers/trainer\.py.*(?:return self\.collate_fn\(data\)|in torch_call|in __call__: return self\.data_collator)'
      raised_in: own code
    title: The collator did not get a column that it reads
    explanation: The collator[[ in {place}]] reads `{column}`, which the examples lack. The Trainer removes every column that the model's `forward` does not name before the collator runs.
    fix:
      - Set `remove_unused_columns=False` in the training arguments.
      - If that is already set, check that the dataset has a column named `{column}`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/trainer.py", line 2171, in train
          File "/env/site-packages/torch/utils/data/_utils/fetch.py", line 55, in fetch
            return self.collate_fn(data)
          File "/home/ana/tune.py", line 31, in collate
            images = [example["image"] for example in examples]
        KeyError: 'image'
    near_misses: ["KeyError: 'image'"]

  - id: hf-option-value-unknown
    cause: config
    when: {exception: ValueError, message: '(?P<value>\S+) is not a valid (?P<kind>OptimizerNames|SchedulerType|IntervalStrategy|SaveStrategy|PaddingStrategy|TruncationStrategy)(?:, please select one of \[(?P<choices>(?:''\w+''(?:, )?){1,6}))?'}
    title: A trainer setting has a value that is not allowed
    explanation: The installed Transformers does not accept `{value}` as one of its `{kind}`.
    fix:
      - {when: {kind: Optimizer}, step: 'Set `optim` to a name that it has, such as `adamw_torch`. If `{value}` is a newer optimizer, upgrade Transformers.'}
      - {when: {kind: Scheduler}, step: 'Set `lr_scheduler_type` to a name that it has, such as `cosine` or `linear`, or upgrade Transformers.'}
      - {when: {value: '^False$'}, step: 'In a YAML file, write `"no"` in quotes, since a bare `no` is read as False.'}
      - {when: {kind: Strategy}, step: 'Use one of {choices|the values that the error lists}.'}
    retry: after_fix
    fix_by: user
    examples:
      - "ValueError: adamw_hf is not a valid OptimizerNames, please select one of ['adamw_torch', 'adafactor']"
      - "ValueError: False is not a valid IntervalStrategy, please select one of ['no', 'steps', 'epoch']"
    near_misses: ['ValueError: 7 is not a valid Colour']

  - id: hf-loss-on-another-gpu
    cause: config
    when: {exception: ValueError, message: 'Calculated loss must be on the original device: (?P<first>\S+) but device in use is (?P<other>\S+)'}
    title: The loss is on another GPU than the Trainer expects
    explanation: The model is spread over several GPUs, probably by `device_map="auto"`, so the loss is on {other} while the Trainer adds it up on {first}.
    fix:
      - If the model fits on one GPU, remove `device_map="auto"`.
      - Otherwise return `loss.to(self.args.device)` from `compute_loss`.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Calculated loss must be on the original device: cuda:0 but device in use is cuda:3']
    near_misses: ['ValueError: Calculated loss must be finite']

  - id: hf-shared-tensors-not-saved
    cause: config
    when: {exception: RuntimeError, message: 'Some tensors share memory, this will lead to duplicate|weights trying to be saved contained shared tensors'}
    details:
      - '(?:again:|shared tensors) \[\{(?P<tied>[^}]+)\}'
    title: The model has tied weights that safetensors cannot save
    explanation: Several of the model's parameters[[ ({tied})]] share one tensor, as tied embeddings do, and the safetensors format refuses that.
    fix:
      - Set `save_safetensors=False` in the training arguments, or pass `safe_serialization=False` when you save.
      - Or list the tied names in the model's `_tied_weights_keys`, or save with `safetensors.torch.save_model`.
    retry: after_fix
    fix_by: user
    examples: ["RuntimeError: Some tensors share memory, this will lead to duplicate memory on disk and potential differences when loading them again: [{'wte.weight', 'lm_head.weight'}]."]
    near_misses: ["Removed shared tensor {'lm_head.weight'} while saving."]

  - id: hf-trainer-state-missing
    refines: errno-no-such-file
    cause: checkpoint
    when: {exception: FileNotFoundError, message: '''(?P<folder>[^'']+)/trainer_state\.json'}
    title: The checkpoint to resume from is incomplete
    explanation: '`{folder}` has no `trainer_state.json`. Either the job died while saving it, or it holds only a final model.'
    fix:
      - Pass an earlier, complete `checkpoint-N` as `resume_from_checkpoint`, and move this folder aside so that it is not picked again.
      - To start a new run from these weights, load the folder with `from_pretrained` instead.
    retry: after_fix
    fix_by: user
    examples: ["FileNotFoundError: [Errno 2] No such file or directory: 'runs/sft/checkpoint-900/trainer_state.json'"]
    near_misses: ["FileNotFoundError: [Errno 2] No such file or directory: 'state.json'"]

  - id: hf-state-not-json
    cause: user_code
    when: {exception: TypeError, message: 'Object of type (?P<kind>\w+) is not JSON serializable', traceback: 'trainer_callback\.py in save_to_json'}
    title: A logged value cannot be saved with the checkpoint
    explanation: The Trainer writes everything that was logged to `trainer_state.json`, and one value is of type `{kind}`, which JSON cannot hold.
    fix:
      - Return plain numbers from `compute_metrics` and pass them to `self.log`, using `.item()` or `.tolist()`.
      - {when: {kind: Tensor}, step: 'If you log nothing yourself, upgrade Transformers. Some releases log DeepSpeed''s `grad_norm` as a tensor.'}
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/transformers/trainer_callback.py", line 144, in save_to_json
        TypeError: Object of type ndarray is not JSON serializable
    near_misses: ['TypeError: Object of type ndarray is not JSON serializable']

clues:
  - when: {log: 'Perhaps your features \(`(?P<unpadded_column>\w+)` in this case'}
