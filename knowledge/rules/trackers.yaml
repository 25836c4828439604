version: 1
rules:
  - id: wandb-not-logged-in
    cause: credentials
    patterns:
      - 'api_key not configured'
      - 'No API key configured'
      - 'API key must (?:be|have) (?:at least )?40'
      - 'wandb\.errors\.(?:errors\.)?AuthenticationError'
      - 'wandb.*(?:Error|ERROR).*(?:user is not logged in|\b40[13]\b.*(?:Unauthorized|Forbidden|PERMISSION_ERROR)|permission denied \(<Response)'
    title: Weights & Biases has no valid API key
    explanation: The job has no key that W&B accepts for this project, and a batch job cannot prompt for one.
    fix:
      - Give the job `WANDB_API_KEY`, and check that its account may write to the entity and project.
      - Or set `WANDB_MODE=offline` and upload later with `wandb sync`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '\b403\b|permission denied|PERMISSION_ERROR'}
        title: Weights & Biases refused this entity or project
        explanation: W&B does not let this account write to the entity or project. The code may still name its author's entity.
        fix:
          - Set `entity` in `wandb.init`, or `WANDB_ENTITY`, to a team that you belong to, and check whose key `WANDB_API_KEY` holds.
          - Or set `WANDB_MODE=offline` and upload later with `wandb sync`.
        example: 'wandb.errors.CommError: Error uploading run: returned error 403: Forbidden'
      - when: {line: 'API key must (?:be|have).*40.*yours was (?P<length>[5-9]\d)'}
        explanation: The key has {length} characters, and this version of wandb accepts only the older keys of 40.
        fix:
          - Upgrade with `pip install -U wandb`, and check that nothing else was pasted with the key.
        example: 'ValueError: API key must be 40 characters long, yours was 86'
    examples:
      - 'wandb.errors.UsageError: api_key not configured (no-tty). call wandb.login(key=[your_api_key])'
      - 'wandb.errors.errors.UsageError: No API key configured. Use `wandb login` to log in.'
      - 'ValueError: API key must be 40  characters long, yours was 12'
      - 'wandb.errors.AuthenticationError: The API key you provided is either invalid or missing.'
      - 'wandb.errors.CommError: Error uploading run: returned error 401: user is not logged in'
    near_misses:
      - 'wandb: Currently logged in as: ana. Use `wandb login --relogin` to force relogin'

  - id: wandb-entity-unknown
    cause: config
    when:
      exception: '^CommError$'
      message: 'entity (?P<entity>\S+ )?not found during upsertBucket|you may not log runs directly to your organization|Personal entities are disabled'
    title: W&B does not know this entity
    explanation: 'W&B cannot create a run under the entity[[ `{entity}`]] that the job names.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Set `entity` in `wandb.init`, or `WANDB_ENTITY`, to a team that you belong to, not to an organization or to the code's author.
    retry: after_fix
    fix_by: user
    examples:
      - 'wandb.errors.CommError: failed to upsert bucket: returned error 404: entity vision-lab not found during upsertBucket'
    near_misses:
      - 'wandb: Currently logged in as: ana (vision-lab)'

  - id: wandb-project-unknown
    cause: not_found
    patterns:
      - '(?:wandb\.errors\.\S+|W&B API:) .*\bproject (?:\S+ )?not found'
      - '(?:wandb\.errors\.\S+|wandb: ERROR) .*Could not find project'
    title: W&B does not know this project
    explanation: 'W&B found no such project under the entity that the job uses. It says the same of a private project that the API key may not see.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Compare `entity` and `project`, or `WANDB_ENTITY` and `WANDB_PROJECT`, with the project's address. Give a sweep or a run in full, as `ENTITY/PROJECT/ID`.
      - If they are right, check that the job's `WANDB_API_KEY` belongs to a member of that team.
    retry: after_fix
    fix_by: user
    examples:
      - 'wandb.errors.CommError: failed to upsert bucket: returned error 404: project not found'
      - 'wandb: ERROR Error while calling W&B API: project not found (<Response [404]>)'
      - 'wandb.errors.CommError: Could not find project looms'
    near_misses:
      - 'wandb: View project at https://wandb.example/ana/looms'

  - id: wandb-unreachable
    cause: network
    patterns:
      - 'Run initialization has timed out after'
      - 'Error communicating with wandb process'
    title: Weights & Biases could not be reached
    explanation: '`wandb.init` gave up waiting for W&B''s server. The machine may have no internet access, or a slow link.'
    fix:
      - Set `WANDB_MODE=offline` and upload later with `wandb sync`, or set the site's `HTTPS_PROXY`.
      - when: {line: 'timed out after'}
        step: If the server can be reached but is slow, wait longer with `wandb.init(settings=wandb.Settings(init_timeout=300))`.
    fix_by: user
    examples:
      - 'wandb.errors.CommError: Run initialization has timed out after 90.0 sec.'
      - 'wandb.errors.UsageError: Error communicating with wandb process'
    near_misses:
      - 'wandb: Waiting for wandb.init()...'

  - id: wandb-service-start
    cause: platform
    patterns:
      - 'ServiceStart(?:Timeout|Process)Error: '
    title: The local W&B service did not start
    explanation: W&B starts a background process on the node, and it failed or was too slow, as happens on a busy shared filesystem.
    fix:
      - Set `WANDB__SERVICE_WAIT=300`, and call `wandb.init` on rank 0 only.
    retry: helps
    examples:
      - 'wandb.sdk.service.service.ServiceStartTimeoutError: Timed out waiting for wandb service to start after 30.0 seconds.'
    near_misses:
      - 'wandb: Using wandb-core as the SDK backend.'

  - id: wandb-service-died
    cause: platform
    role: symptom
    when:
      exception: '^(?:BrokenPipeError|ConnectionResetError)$'
      library: '^wandb$'
      traceback: 'wandb/sdk/lib/(?:sock_client|service)'
    title: The local W&B service died
    explanation: W&B's background process had ended, so the job's next call to it failed[[, from {place}]]. The network is not involved.
    fix:
      - Upgrade wandb. Its `debug-internal.log`, in the run's folder, shows how the process ended.
      - If that log just stops, the process was killed. Check for a lack of RAM or a full disk.
    fix_by: user
    situations:
      - when: {log: 'panic: json[^\n]*key: ?"(?P<metric>[^"]+)" +value_json: ?"(?P<logged>NaN|-?Infinity)"'}
        title: W&B's service crashed on a metric that is not finite
        explanation: W&B's background process panicked when the job logged {logged} for `{metric}`. The job's next call to it then failed with a broken connection.
        fix:
          - Upgrade wandb, or log `{metric}` only when it is finite.
          - Find why it is {logged}. A correlation or a ratio is undefined for constant or empty input.
        retry: after_fix
        example: |
          panic: json unmarshal error: NaN, items: key:"dev/f1" value_json:"NaN"

          goroutine 9 [running]:
          step 1 loss 0.8
          step 2 loss 0.7
          step 3 loss 0.6
          step 4 loss 0.5
          Traceback (most recent call last):
            File "/env/lib/python3.11/site-packages/wandb/sdk/lib/sock_client.py", line 12, in _send
              sent = self._sock.send(data)
          BrokenPipeError: [Errno 32] Broken pipe
    examples:
      - |
        Traceback (most recent call last):
          File "/env/lib/python3.11/site-packages/wandb/sdk/lib/sock_client.py", line 12, in _send
            sent = self._sock.send(data)
        BrokenPipeError: [Errno 32] Broken pipe
      - |
        Traceback (most recent call last):
          File "/env/lib/python3.11/site-packages/wandb/sdk/lib/sock_client.py", line 12, in _send
            sent = self._sock.send(data)
        ConnectionResetError: [Errno 104] Connection reset by peer
    near_misses:
      - 'BrokenPipeError: [Errno 32] Broken pipe'

  - id: wandb-connection-trouble
    cause: network
    role: warning
    patterns:
      - 'wandb: Network error \('
      - 'wandb: 429 encountered'
      - 'wandb: ERROR Error (?:while calling W&B API|uploading)'
    unless:
      - 'Response \[40[0-4]\]'
    title: Weights & Biases had connection trouble
    explanation: A request to W&B's server failed, and W&B retries such requests. Once a run has started, this only delays its charts.
    fix:
      - If the machine has no internet access, set `WANDB_MODE=offline`. If it is rate limited, log less often.
    fix_by: user
    examples:
      - 'wandb: Network error (ConnectionError), entering retry loop.'
      - 'wandb: 429 encountered (Filestream rate limit exceeded, retrying in 2.3 seconds.), retrying request'
      - 'wandb: ERROR Error while calling W&B API: internal error (<Response [502]>)'
    near_misses:
      - 'wandb: Syncing run bright-sun-4'

  - id: wandb-not-initialised
    cause: user_code
    when: {exception: '.', message: 'You must call `?wandb\.init\(\)`? before (?P<call>wandb[\w.]*\w)'}
    title: W&B was used before `wandb.init`
    explanation: 'The code uses `{call}` in a process that has no active run: `wandb.init` was skipped, ran only on rank 0, or the run had finished.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - Guard the call with `if wandb.run is not None:`, or call `wandb.init` first, with `mode="disabled"` where you want no logging.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "train.py", line 41, in evaluate
            wandb.log(scores)
        wandb.errors.Error: You must call wandb.init() before wandb.log()
    near_misses:
      - 'wandb: Waiting for wandb.init()...'

  - id: wandb-misuse
    cause: user_code
    when:
      exception: '^(?:ValueError|UsageError|ConfigError|AttributeError|CommError)$'
      message: 'Tensorboard already patched|Attempted to change value of key|Invalid project name|Run \(\w+\) is finished|module ''wandb'' has no attribute ''(?:init|login|log)''|resume.*(?:must|never).*[Rr]un|was previously created and deleted|Artifact name may only contain|Tag .* must be between 1 and 64|wandb\.Video requires moviepy'
    title: W&B rejected a call
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'already patched'}
        step: Keep only one of `sync_tensorboard=True` and `wandb.tensorboard.patch`. To set the folder, call `patch` once, before `wandb.init`.
      - when: {message: 'change value'}
        step: Pass `allow_val_change=True` to `wandb.config.update`, or start a new run for the new settings.
      - when: {message: 'project name|Artifact name|Tag'}
        step: Shorten the name, and replace characters such as `/`, `:` and spaces.
      - when: {message: 'is finished'}
        step: Call `wandb.finish()` only after the last `log`, including those made by trainers and callbacks.
      - when: {message: 'no attribute'}
        step: Python imported the `wandb` folder of run files. Install the package in this environment, with `pip install wandb`.
      - when: {message: 'resume|and deleted'}
        step: Use a new run id, or `resume="allow"` with the id, entity and project of a run that still exists.
      - when: {message: 'moviepy'}
        step: Install `wandb[media]`.
    retry: after_fix
    fix_by: user
    examples:
      - 'ValueError: Tensorboard already patched. Call `wandb.tensorboard.unpatch()` first'
      - 'wandb.errors.UsageError: Invalid project name ''runs/base'': cannot contain characters ''/,\,#,?,%,:'', found ''/'''
    near_misses:
      - 'ValueError: the project is already finished'

  - id: tensorboard-value-invalid
    cause: user_code
    when:
      exception: '^(?:AssertionError|ValueError|NotImplementedError)$'
      traceback: '(?:utils/tensorboard|tensorboardX)/\w+\.py in \w+:[^\n]*$'
    title: TensorBoard cannot log this value
    explanation: 'The job stopped on `{error}`, while logging to TensorBoard.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'histogram is empty'}
        step: 'The tensor is empty or all NaN. If it is a weight or gradient, training has diverged: lower the learning rate.'
      - when: {message: 'value should be one of'}
        step: Convert lists, dicts and `None` to strings before `add_hparams`.
      - when: {message: 'input format'}
        step: Pass `dataformats` to match the image, such as `"HWC"`, or use `add_images` for a batch.
      - when: {not message: 'histogram is empty|value should be one of|input format'}
        step: Give `add_scalar` one number, as in `loss.mean().item()`. Log the entries of a dict one by one, and skip `None`.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Traceback (most recent call last):
          File "/env/site-packages/torch/utils/tensorboard/summary.py", line 41, in scalar
            assert tensor.ndim == 0
        AssertionError: Tensor should contain one element (0 dimensions). Was given size: 4 and 1 dimensions.
    near_misses:
      - 'AssertionError: Tensor should contain one element'

  - id: mlflow-run-conflict
    cause: config
    patterns:
      - 'Changing param values is not allowed'
      - 'Cannot set a deleted experiment'
      - 'Could not find experiment with ID'
    title: MLflow rejected the experiment or a parameter
    explanation: The job refers to an experiment that is gone, or logs a parameter again with a new value.
    fix:
      - Check the tracking URI and experiment name, and start a new run when parameters change.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'Param with key=''(?P<key>[^'']+)'''}
        explanation: 'The job logs the parameter `{key}` again with a new value, and MLflow allows one for each run.[[ It came from {place}[[: `{code}`]].]]'
        fix:
          - Start a new run for each trial or fold, with `mlflow.start_run(nested=True)`. Log a value that changes as a metric.
        example: 'MlflowException: Changing param values is not allowed. Param with key=''lr'' was already logged'
      - when: {line: 'deleted experiment ''(?P<experiment>[^'']+)'''}
        explanation: The experiment `{experiment}` was deleted, and MLflow keeps its name reserved.
        fix:
          - Use another name, or restore it with `mlflow experiments restore`.
        example: 'MlflowException: Cannot set a deleted experiment ''exp'' as the active experiment.'
    examples:
      - 'MlflowException: Could not find experiment with ID 0'
    near_misses:
      - 'MLflow run id: 41ab'

  - id: mlflow-misuse
    cause: user_code
    when:
      exception: '^(?:Exception|MlflowException|RestException)$'
      message: 'Run with UUID \w+ is already active|Names may only contain alphanumerics|exceeded length limit of|Invalid value .* for (?:parameter|metric)'
    title: MLflow rejected a call
    explanation: 'The job stopped on `{error}`.[[ It came from {place}[[: `{code}`]].]]'
    fix:
      - when: {message: 'already active'}
        step: Call `mlflow.end_run()` first, or pass `nested=True`. Any earlier `log_*` call starts a run by itself.
      - when: {message: 'may only contain'}
        step: Replace characters such as `@` and brackets in the metric's name.
      - when: {message: 'length limit'}
        step: Shorten the value, or save it with `mlflow.log_dict`.
      - when: {not message: 'already active|may only contain|length limit'}
        step: Log a plain number, as in `float(value)`.
    retry: after_fix
    fix_by: user
    examples:
      - 'Exception: Run with UUID 41ab is already active. To start a new run, first end the current run with mlflow.end_run().'
    near_misses:
      - 'Exception: the run is already active'

  - id: model-api-key
    cause: credentials
    patterns:
      - 'openai\.(?:error\.)?AuthenticationError'
      - 'anthropic\.AuthenticationError'
      - 'litellm\.(?:exceptions\.)?AuthenticationError'
      - 'The api_key client option must be set'
      - 'API key not valid'
    title: A hosted model API rejected the job's key
    explanation: The API key is missing from the job's environment, or is wrong or revoked.
    fix:
      - Give the job a valid key in the variable that the client reads, such as `OPENAI_API_KEY`, and check that it belongs to this endpoint.
    retry: after_fix
    fix_by: user
    examples:
      - 'openai.AuthenticationError: Error code: 401 - Incorrect API key provided'
      - 'anthropic.AuthenticationError: Error code: 401 - invalid x-api-key'
      - 'litellm.AuthenticationError: Missing key'
      - 'openai.OpenAIError: The api_key client option must be set either by passing api_key to the client'
      - 'google.api_core.exceptions.InvalidArgument: 400 API key not valid. Please pass a valid API key.'
    near_misses:
      - 'Using API key from the environment'

  - id: token-variable-missing
    cause: credentials
    patterns:
      - 'KeyError: ''(?P<variable>[A-Z_]+_(?:TOKEN|API_KEY|ACCESS_KEY|ACCESS_KEY_ID))'''
      - 'Could not find (?P<variable>kaggle\.json)'
    unless:
      - '''(?:PAD|EOS|BOS|UNK|SEP|CLS|MASK|IMAGE)_TOKEN'
    title: A key or token is not set
    explanation: The job looked for {variable|its key} and did not find it.
    fix:
      - Pass it to the job from a secret store or a private file. A variable in your own shell may not reach a batch job or container.
    retry: after_fix
    fix_by: user
    examples:
      - 'KeyError: ''HF_TOKEN'''
      - 'OSError: Could not find kaggle.json.'
    near_misses:
      - 'KeyError: ''PAD_TOKEN'''

  - id: model-api-rate-limit
    cause: rate_limited
    patterns:
      - 'openai\.RateLimitError'
      - 'anthropic\.RateLimitError'
      - 'litellm\.(?:exceptions\.)?RateLimitError'
      - 'ResourceExhausted: 429'
    unless:
      - 'insufficient_quota|exceeded your current quota'
    title: A hosted model API is limiting requests
    explanation: The job sent requests or tokens faster than its account allows.
    fix:
      - Send fewer requests at once and retry with backoff. Save results as they come, so that a new run can skip them.
    retry: helps
    fix_by: user
    examples:
      - 'openai.RateLimitError: Error code: 429 - Rate limit reached for requests'
      - 'anthropic.RateLimitError: Error code: 429'
      - 'litellm.RateLimitError: too many requests'
      - 'google.api_core.exceptions.ResourceExhausted: 429 Resource has been exhausted'
    near_misses:
      - 'rate_limit: 60 requests per minute'

  - id: model-api-quota
    cause: quota
    patterns:
      - 'You exceeded your current quota'
      - 'Your credit balance is too low'
    title: A hosted model API's quota is used up
    explanation: The account has no credit or quota left, so retrying at once will not help.
    fix:
      - Ask the account's owner to add credit or raise the limit.
    retry: after_fix
    fix_by: user
    examples:
      - 'openai.RateLimitError: Error code: 429 - You exceeded your current quota, please check your plan and billing details.'
      - 'anthropic.BadRequestError: Your credit balance is too low to access the API.'
    near_misses:
      - 'Remaining quota: 4100 requests'
