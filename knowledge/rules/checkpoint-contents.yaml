# Checkpoints that can be read, but do not fit the model or the run.
version: 1
rules:
  - id: checkpoint-model-mismatch
    cause: checkpoint
    patterns:
      - 'Error\(s\) in loading state_dict for'
      - 'copying a param with shape'
      - '(?:Missing|Unexpected) key\(s\) in state_dict'
      - 'Trying to set a tensor of shape'
      - 'You set `ignore_mismatched_sizes` to `False`'
      - 'Following weights were not initialized from checkpoint'
      - 'not found in checkpoint'
      - 'Layer count mismatch when loading weights'
      - 'You are trying to load a weight file containing'
    unless:
      - '(?i)warn|\bskip|not found in checkpoint(?:[^ ]| [^\[])'
    near:
      - '(?:Error|Exception)(?:\(s\))?:'
    details:
      - 'size mismatch for (?P<parameter>[\w.]+):'
      - 'loading state_dict for (?P<model>\w+)'
      - 'Missing key(?:\(s\))? in (?:checkpoint )?state_dict: "?(?P<missing>[\w.]*\w)'
      - 'Unexpected key\(s\) in state_dict: "(?P<unexpected>[^"]+)"'
      - 'with shape torch\.Size\((?P<saved>\[[\d, ]*\])\) from checkpoint, the shape in current model is torch\.Size\((?P<current>\[[\d, ]*\])'
    title: The checkpoint does not match the model
    explanation: '[[The job stopped on `{error}`. ]]The saved weights have different names or shapes from the model that the job built.[[ One that differs is `{parameter}`.]][[ The call is in {place}.]]'
    fix:
      - Build the model with the same config, vocabulary and number of classes as the run that saved it.
    retry: after_fix
    fix_by: user
    situations:
      - when: {saved: '.', current: '.', nearby: 'copying a param with shape.*torch\.Size\(\[0\]\)'}
        title: The weights are sharded, not whole
        explanation: '{parameter|A weight} has shape {saved} in the checkpoint and {current} in the model. A shape of [0] is the placeholder that ZeRO-3 or FSDP leaves for a sharded weight.'
        fix:
          - when: {saved: '^\[0\]'}
            step: 'Save the gathered weights: set `stage3_gather_16bit_weights_on_model_save`, or convert the DeepSpeed checkpoint with `zero_to_fp32.py`. For FSDP, save a full state dict.'
          - when: {current: '^\[0\]'}
            step: Load the weights before sharding, turn off `zero3_init_flag`, or load inside `deepspeed.zero.GatheredParameters`.
        example: |
          RuntimeError: Error(s) in loading state_dict for Net:
            size mismatch for proj.weight: copying a param with shape torch.Size([0]) from checkpoint, the shape in current model is torch.Size([64, 32]).
      - when: {unexpected: '(?:^|\.)(?P<prefix>module\.|_orig_mod\.)'}
        title: The checkpoint's keys have a wrapper's prefix
        explanation: The checkpoint has keys such as `{unexpected}`, and {model|the model} expects them without `{prefix}`. It was saved from a model wrapped by DDP, DataParallel or `torch.compile`.
        fix:
          - 'Strip the prefix before loading: `{k.replace("{prefix}", "", 1): v for k, v in state.items()}`. Do not use `strict=False`, which would load nothing.'
        example: |
          RuntimeError: Error(s) in loading state_dict for Net:
            Missing key(s) in state_dict: "stem.weight".
            Unexpected key(s) in state_dict: "module.stem.weight".
      - when: {missing: '^(?:module|_orig_mod)\.', not unexpected: '^(?:epoch|state_dict|model|optimizer)$'}
        title: The model is wrapped, and the checkpoint is not
        explanation: The model expects keys such as `{missing}`, because it is wrapped by DDP, DataParallel or `torch.compile`. The checkpoint has no such prefix.
        fix:
          - 'Load the weights before wrapping the model, or into the inner one: `model.module`, or `model._orig_mod` if it is compiled.'
        example: |
          RuntimeError: Error(s) in loading state_dict for DataParallel:
            Missing key(s) in state_dict: "module.stem.weight".
            Unexpected key(s) in state_dict: "stem.weight".
      - when: {nearby: 'Unexpected key\(s\) in state_dict: .*"(?P<entry>state_dict|model_state_dict|model_state|model|net|params|params_ema|module)"'}
        title: The weights are nested inside the checkpoint
        explanation: 'The file holds a whole training state, and the model''s weights are under its `{entry}` key.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - 'Load that entry: `model.load_state_dict(checkpoint["{entry}"])`.'
        example: |
          RuntimeError: Error(s) in loading state_dict for Net:
            Missing key(s) in state_dict: "stem.weight".
            Unexpected key(s) in state_dict: "epoch", "model_state_dict", "optimizer".
      - when: {parameter: '.', saved: '.', current: '.'}
        explanation: '`{parameter}` has shape {saved} in the checkpoint, and {current} in {model|the model} as this job built it.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {parameter: 'embed_tokens|lm_head|wte|word_embed|tok_emb'}
            step: If the first size differs, so do the vocabularies. Use the tokenizer saved with the checkpoint, and call `model.resize_token_embeddings(len(tokenizer))` before loading.
          - when:
              parameter: '(?:^|[._])(?:fc\d?|head|classifier|score|cls\w*|out\w*|final\w*)\.'
              not nearby: 'size mismatch for \S*lm_head'
            step: If you changed the number of classes on purpose, delete that layer's keys and load with `strict=False`; in `from_pretrained`, pass `ignore_mismatched_sizes=True`.
          - when: {parameter: 'lora_'}
            step: Use the LoRA rank `r` and the base model that the adapter was trained with.
          - when: {parameter: 'pos_?emb|position'}
            step: Use the checkpoint's image size or sequence length, or interpolate its position embeddings.
          - Build the model with the config of the run that saved it, or point the job at the checkpoint for this config. `strict=False` does not skip a shape mismatch.
        example: |
          RuntimeError: Error(s) in loading state_dict for ResNet:
            size mismatch for fc.weight: copying a param with shape torch.Size([1000, 512]) from checkpoint, the shape in current model is torch.Size([10, 512]).
      - when: {unexpected: 'position_ids$', not missing: '.'}
        explanation: The checkpoint has `{unexpected}`, a buffer that Transformers stopped saving in 4.31. It holds nothing learned.
        fix:
          - Delete that key from the state dict before loading, or load with `strict=False`.
        example: |
          RuntimeError: Error(s) in loading state_dict for Tagger:
            Unexpected key(s) in state_dict: "bert.embeddings.position_ids".
      - when: {nearby: '(?:Missing|Unexpected) key(?:\(s\))? in'}
        explanation: 'The checkpoint and {model|the model} have different layers.[[ The checkpoint lacks keys such as `{missing}`.]][[ The model has no place for keys such as `{unexpected}`.]][[ It came from {place}[[: `{code}`]].]]'
        fix:
          - when: {missing: '.', unexpected: '.'}
            step: If the names differ only by a prefix, rename the keys before loading.
          - Build the model with the architecture, options and code version that saved the checkpoint, or load the right checkpoint.
          - If you added or removed those layers on purpose, load with `strict=False`, and check the keys that it reports.
        example: |
          RuntimeError: Error(s) in loading state_dict for Net:
            Missing key(s) in state_dict: "gate.weight", "gate.bias".
    examples:
      - 'RuntimeError: Error(s) in loading state_dict for ResNet:'
      - 'RuntimeError: size mismatch for fc.weight: copying a param with shape torch.Size([1000, 512]) from checkpoint'
      - 'RuntimeError: Missing key(s) in state_dict: "fc.weight"'
      - 'ValueError: Trying to set a tensor of shape torch.Size([32000, 4096]) in "weight" (which has shape torch.Size([32001, 4096]))'
      - 'RuntimeError: You set `ignore_mismatched_sizes` to `False`, thus raising an error.'
      - 'ValueError: Following weights were not initialized from checkpoint: {''lm_head.weight''}'
      - 'NotFoundError: Key dense/bias not found in checkpoint [[node save/RestoreV2]]'
      - 'ValueError: Layer count mismatch when loading weights from file.'
      - 'ValueError: You are trying to load a weight file containing 16 layers into a model with 19 layers.'
    near_misses:
      - '<All keys matched successfully>'
      - '_IncompatibleKeys(missing_keys=[''fc.weight''], unexpected_keys=[])'

  - id: checkpoint-tree-mismatch
    cause: checkpoint
    patterns:
      - 'ScopeParamShapeError: '
      - 'restore item and on-disk value metadata tree structures do not match'
      - 'The target dict keys and state dict keys do not match'
      - 'PyTrees have different structure'
    details:
      - 'symmetric difference of key sets: (?P<keys>\{.*?\})'
    title: The saved parameters do not fit the model
    explanation: '[[The job stopped on `{error}`. ]]The restored parameters have other names or shapes than those of the model that the job built.[[ Only one side has {keys}.]][[ The call is in {place}.]]'
    fix:
      - Build the model with the settings and code version that saved the checkpoint. If you added layers on purpose, initialize them and restore only the rest.
    retry: after_fix
    fix_by: user
    examples:
      - 'flax.errors.ScopeParamShapeError: Initializer expected to generate shape (3,) but got shape (4,)'
      - 'ValueError: User-provided restore item and on-disk value metadata tree structures do not match'
      - 'ValueError: The target dict keys and state dict keys do not match'
      - 'ValueError: PyTrees have different structure:'
    near_misses:
      - 'Restored 291 parameters'

  - id: checkpoint-resume-mismatch
    cause: checkpoint
    patterns:
      - 'loaded state dict (?:contains a parameter group that doesn''t|has a different number of parameter groups)'
      - 'The checkpoint being loaded used a DP world size of'
      - 'Trying to restore (?:optimizer|training|learning rate scheduler) state but checkpoint contains only the model'
      - 'and checkpoint ?value \S+ for'
      - 'is not specified in param_groups'
    title: The saved training state does not fit this run
    explanation: The optimizer or scheduler state was saved with other settings, parameter groups or a different number of GPUs, or was not saved at all.
    fix:
      - Resume with the same settings and GPU count as the run that saved it.
      - Or load only the model weights, accepting that the optimizer starts afresh.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?:a|of) parameter group'}
        explanation: 'The saved optimizer state covers other parameters than this run trains. Layers were added, frozen or grouped differently since it was saved.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Resume with the same trainable layers and parameter groups as the run that saved it.
          - Or load only the model weights, accepting that the optimizer starts afresh.
        example: 'ValueError: loaded state dict contains a parameter group that doesn''t match the size of optimizer''s group'
      - when: {line: 'DP world size of (?P<saved>\d+) but the current world size is (?P<current>\d+)'}
        explanation: The ZeRO checkpoint was saved by {saved} ranks, and this run has {current}. Its optimizer state is split by rank.
        fix:
          - Resume on {saved} GPUs, or convert it with DeepSpeed's `ds_to_universal.py`.
          - Or load only the weights, from `zero_to_fp32.py`, accepting that the optimizer starts afresh.
        example: 'ZeRORuntimeException: The checkpoint being loaded used a DP world size of 8 but the current world size is 4.'
      - when: {line: 'contains only the model'}
        explanation: The checkpoint holds only weights, as with `save_weights_only=True`, so training cannot resume from it.
        fix:
          - Load it with `load_from_checkpoint` and call `fit` without `ckpt_path`, or resume from a full checkpoint.
        example: 'KeyError: Trying to restore optimizer state but checkpoint contains only the model.'
      - when: {line: 'input value (?P<current>\S+) and checkpoint ?value (?P<saved>\S+) for (?P<setting>[\w ]+?) do not'}
        explanation: The {setting} is {current} in this run and {saved} in the checkpoint.
        fix:
          - Pass `--override-opt_param-scheduler` to use the new value, or `--use-checkpoint-opt_param-scheduler` to keep the saved one.
        example: 'AssertionError: OptimizerParamScheduler: class input value 0.0001 and checkpointvalue 0.0003 for learning rate do not match'
      - when: {line: 'is not specified in param_groups'}
        explanation: 'The scheduler was created with `last_epoch` set, on an optimizer whose state had not been restored.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Create the scheduler without `last_epoch`, then call `load_state_dict` on both the optimizer and the scheduler.
        example: 'KeyError: "param ''initial_lr'' is not specified in param_groups[0] when resuming an optimizer"'
    examples:
      - 'KeyError: "param ''initial_lr'' is not specified in param_groups[0] when resuming an optimizer"'
    near_misses:
      - 'Restored all states from the checkpoint at last.ckpt'

  - id: checkpoint-key-missing
    cause: checkpoint
    patterns:
      - 'KeyError: ''(?:state_dict|model_state_dict|optimizer_state_dict|scheduler_state_dict|pytorch-lightning_version|optimizer_states)'''
    details:
      - 'KeyError: ''(?P<key>[^'']+)'''
    title: The checkpoint lacks an expected entry
    explanation: 'The file was loaded, but has no {key|such} entry. It may hold bare weights rather than a full training state.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Print the loaded file's keys. If they are layer names, pass the whole file to `load_state_dict`; otherwise use the key that it was saved under.
    retry: after_fix
    fix_by: user
    examples:
      - 'KeyError: ''state_dict'''
    near_misses:
      - 'Checkpoint keys: [''state_dict'', ''epoch'']'

  - id: checkpoint-entry-missing
    cause: checkpoint
    when:
      exception: '^KeyError$'
      message: '^''(?P<key>[\w.-]+)'''
      last_code: '(?i)\b(?:checkpoint|ckpt)\w*\[[''"]|torch\.load\(.*\)\['
    title: The checkpoint lacks an expected entry
    explanation: 'The loaded checkpoint has no `{key}` entry. It was saved by other code, or holds only weights.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Print its keys, and use the name that it was saved under. If they are layer names, pass the whole file to `load_state_dict`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "resume.py", line 41, in restore
            start = checkpoint["epoch"] + 1
        KeyError: 'epoch'
    near_misses:
      - |
        Traceback (most recent call last):
          File "resume.py", line 41, in restore
            start = config["epoch"] + 1
        KeyError: 'epoch'
