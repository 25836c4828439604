# Guesses for messages of libraries, which the guesses in the later files would read too generally.
version: 1
rules:
  - id: device-map-incomplete
    cause: config
    weight: generic
    when:
      exception: '^ValueError$'
      message: '^(?:(?P<weight>\S+) doesn''t have any device set|The device_map provided does not give any device)'
    title: The device map leaves out part of the model
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. A `device_map` must give a device to every weight of the model.'
    fix:
      - 'Add the module[[ that holds `{weight}`]] to `device_map`, along with any other that it leaves out, or pass `device_map="auto"`. Map a module to `"cpu"` to keep it off the GPUs.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: lm_head.weight doesn''t have any device set.'
    near_misses:
      - 'ValueError: the loom has no spool set'

  - id: deepspeed-backend-not-started
    cause: user_code
    weight: generic
    when:
      exception: '^AssertionError$'
      message: '^DeepSpeed backend not set'
    title: DeepSpeed's communication was not started
    explanation: 'The job stopped on `{error}`. DeepSpeed keeps its own backend, which starting `torch.distributed` alone does not set up.'
    fix:
      - 'Call `deepspeed.init_distributed()` on every rank, before anything else uses DeepSpeed. It can follow or replace `torch.distributed.init_process_group`.'
    retry: after_fix
    fix_by: user
    examples:
      - 'AssertionError: DeepSpeed backend not set, please initialize it using init_process_group()'
    near_misses:
      - 'AssertionError: the loom backend is odd'

  - id: stray-positional-argument
    cause: config
    weight: generic
    when:
      error: '(?i)(?:unknown|unexpected|unrecogni[sz]ed) positional arguments?: (?P<words>.+)'
    title: The command line has a word that no option takes
    explanation: 'The job stopped on `{error}`. No option took {words} as its value.'
    fix:
      - when: {words: '(?i)\b(?:true|false)\b'}
        step: 'Join the value to its flag, as in `--flag=true`. A boolean flag does not take the next word as its value.'
      - when: {not words: '(?i)\b(?:true|false)\b'}
        step: 'Remove {words} from the command, or join it to its flag with `=`. Quote a value that has spaces.'
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Got unexpected positional arguments: [''false'']'
    near_misses:
      - 'ValueError: positional encodings are odd'

  - id: quantized-state-dict-fails
    cause: version_mismatch
    weight: generic
    when:
      exception: '^AttributeError$'
      message: '^''Params4bit'' object has no attribute ''(?:nested_)?(?:absmax|quant_map)'''
    title: PyTorch cannot collect the state of 4-bit weights
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. PyTorch''s `get_model_state_dict` looks up each saved key as an attribute, which older versions of bitsandbytes do not allow for 4-bit weights.'
    fix:
      - 'Upgrade `bitsandbytes`, which fixed this in February 2026.'
      - 'Or collect only the trainable weights, such as the adapter, without calling `get_model_state_dict` on the quantized model.'
    retry: after_fix
    fix_by: user
    examples:
      - 'AttributeError: ''Params4bit'' object has no attribute ''absmax'''
    near_misses:
      - 'AttributeError: ''Loom'' object has no attribute ''absmax'''

  - id: download-gave-up
    cause: network
    weight: generic
    when:
      exception: '^(?:(?:Value|Runtime|OS|IO)Error|Exception)$'
      error: '(?i)(?:failed to|unable to|could not) (?:download|fetch)\b.*\b(?:https?|s3|gs)://(?:[^/@\s]*@)?(?P<server>[\w.-]*\w).* after \d+ (?:attempts|retries|tries)'
    title: A download kept failing
    explanation: 'The job stopped on `{error}`[[, raised {site}]]. Every attempt to read from {server} failed.'
    fix:
      - 'Check that the address can be read from where the job runs. If it can, the fault has passed, so run the job again.'
      - 'Copy the files to storage near the job beforehand, so that it does not depend on {server}.'
    examples:
      - 'RuntimeError: Could not fetch https://files.example.org/a.tar after 3 tries'
    near_misses:
      - 'RuntimeError: Could not fetch a spool after 3 tries'
