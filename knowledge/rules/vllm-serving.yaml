# A running vLLM or SGLang engine, and the clients of an OpenAI-style server.
version: 1
rules:
  - id: context-length-exceeded
    cause: config
    patterns:
      - 'User-specified max_model_len \(\d+\) is greater than'
      - 'is longer than the maximum model length'
      - 'This model''s maximum context length is'
    details:
      - '(?:maximum context length is|maximum model length of) (?P<limit>\d+)'
      - '(?:you requested|request has|resulted in|rompt \((?:total )?length|Prompt length of) (?P<length>\d+)'
    title: A length is beyond the model's context window
    explanation: A request[[ of {length} tokens]] is longer than the context that the model is served with[[, {limit} tokens]].
    fix:
      - Truncate or skip the prompts that do not fit, leaving room for the reply.
      - If the model supports a longer context, raise {vllm_length_setting|`max_model_len`} where the engine is started.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'User-specified max_model_len \((?P<asked>\d+)\)(?:.*?\(\w+=(?P<most>\d+))?'}
        explanation: '`max_model_len` is {asked}, which is more than the model''s `config.json` allows[[ ({most})]].'
        fix:
          - Set {vllm_length_setting|`max_model_len`} to {most|the model's limit} or less.
          - For a longer context, set the RoPE scaling that the model card gives. `VLLM_ALLOW_LONG_MAX_MODEL_LEN=1` only skips this check, and can corrupt the output.
        example: 'ValueError: User-specified max_model_len (8192) is greater than the derived max_model_len (max_position_embeddings=4096 or model_max_length=None'
      - when: {line: '(?P<prompt>\d+) in (?:the messages|your prompt)[,;] (?:and )?(?P<reply>[1-9]\d*) (?:in|for) the completion', prompt: '< limit'}
        explanation: The prompt ({prompt} tokens) and `max_tokens` ({reply}) together exceed the context[[ of {limit} tokens]].
        fix:
          - Lower `max_tokens` so that the sum fits, or leave it unset.
          - If you run the server and the model supports a longer context, raise its `--max-model-len`.
        example: "openai.BadRequestError: Error code: 400 - This model's maximum context length is 4096 tokens. However, you requested 4396 tokens (300 in the messages, 4096 in the completion)."
      - when: {line: 'is too large: (?P<reply>\d+)'}
        explanation: The prompt[[ ({length} tokens)]] and `max_tokens` ({reply}) together exceed the context[[ of {limit} tokens]].
        fix:
          - Lower `max_tokens` so that the sum fits, or leave it unset.
          - If you run the server and the model supports a longer context, raise its `--max-model-len`.
        example: "ValueError: 'max_tokens' or 'max_completion_tokens' is too large: 4096. This model's maximum context length is 4096 tokens and your request has 300 input tokens"
    examples:
      - 'ValueError: User-specified max_model_len (8192) is greater than the derived max_model_len'
      - 'ValueError: The decoder prompt (length 9000) is longer than the maximum model length of 8192.'
      - 'openai.BadRequestError: Error code: 400 - This model''s maximum context length is 8192 tokens.'
    near_misses:
      - 'Using max model len 8192'

  - id: vllm-worker-died
    cause: unknown
    role: symptom
    patterns:
      - 'Worker proc (?P<worker>\S+) died unexpectedly'
      - 'Worker (?P<worker>VllmWorkerProcess pid \d+) died, exit code: (?P<worker_code>-?[1-9]\d*)'
      - 'RuntimeError: Executor failed\.'
    unless: ['exit code: -15']
    when: {nearby: 'Worker (?:proc )?(?P<worker>\S+|VllmWorkerProcess pid \d+) died(?: unexpectedly|, exit code)'}
    title: A vLLM worker died with no error of its own
    explanation: The worker `{worker}` died[[ with exit code {worker_code}]], and the engine stopped because of it. It left no error here, so it was probably killed from outside or crashed in native code.
    fix:
      - Run `dmesg -T` or `journalctl -k` on that node, and look at that time for the OOM killer, a segfault or an `Xid` error. After an OOM kill, give the job more host memory.
      - If there is none, ask who killed it, such as someone freeing a GPU or a clean-up script. Start again with `PYTHONFAULTHANDLER=1`, so that a crash leaves a traceback.
    examples:
      - |
        ERROR 03-01 12:00:00 [multiproc_executor.py:231] Worker proc VllmWorker-3 died unexpectedly, shutting down executor.
        RuntimeError: Executor failed.
      - 'ERROR 03-01 12:00:00 [multiproc_worker_utils.py:120] Worker VllmWorkerProcess pid 71 died, exit code: -11'
    near_misses:
      - 'ERROR 03-01 12:00:00 [multiproc_worker_utils.py:120] Worker VllmWorkerProcess pid 71 died, exit code: -15'

  - id: vllm-engine-died
    cause: unknown
    role: symptom
    weight: generic
    patterns:
      - 'Engine core initialization failed'
      - 'EngineDeadError: '
      - 'Engine process failed to start'
      - 'WorkerProc initialization failed due to an exception'
      - 'Received sigquit from a child process'
    details: ['Failed core proc\(s\): \{''\w+'': (?P<code>-?\d+)']
    title: The inference engine stopped
    explanation: The engine's own process failed, and its error is not in this log.
    fix:
      - Read the earlier lines from `EngineCore` and the workers, which may be in the job's other output file.
      - If there are none, look for `oom-kill` in the node's `dmesg`, or run again with `VLLM_ENABLE_V1_MULTIPROCESSING=0` to see the error directly.
    situations:
      - when: {code: '^-9$'}
        cause: host_oom
        title: The inference engine was killed while it started
        explanation: The engine's process got SIGKILL and printed no error. The usual sender is the kernel, when the job runs out of host memory.
        fix:
          - Give the job more host memory, and check the node's `dmesg` for `oom-kill`.
          - If it was compiling kernels, set `MAX_JOBS=4`.
        example: "RuntimeError: Engine core initialization failed. See root cause above. Failed core proc(s): {'EngineCore_0': -9}"
      - when: {line: sigquit}
        fix: ['Read the earlier output of SGLang''s scheduler processes. If there is none, look for `oom-kill` in the node''s `dmesg`.']
        example: 'Received sigquit from a child process. It usually means the child failed.'
    examples:
      - 'RuntimeError: Engine core initialization failed. See root cause above.'
      - 'vllm.v1.engine.exceptions.EngineDeadError: EngineCore encountered an issue.'
      - 'RuntimeError: Engine process failed to start. See stack trace for the root cause.'
      - 'Exception: WorkerProc initialization failed due to an exception in a background process.'
      - 'Received sigquit from a child process. It usually means the child failed.'
    near_misses:
      - 'Initializing a V1 LLM engine (v0.8.5)'

  - id: vllm-request-rejected
    role: warning
    cause: config
    weight: decisive
    when:
      exception: 'ValueError|VLLMValidationError|TemplateError'
      traceback: 'vllm/entrypoints/\S*serving\w*\.py in (?:create_\w+|_?preprocess\w*|render_\w+)'
      nearby: 'Error in preprocessing prompt inputs|" 400 Bad Request'
    title: The server rejected a request
    details: ['maximum (?:context|model) length (?:is|of) (?P<limit>\d+)', '(?:Value|Validation|Template)Error: (?P<reason>.{1,150}?)(?:\. |\.?$)']
    explanation: The server refused one request[[ ("{reason}")]] and went on serving.[[ Shorten such requests, or raise its `--max-model-len` from {limit}.]]
    fix: ['Correct that request in the client.']
    examples:
      - |
        ERROR 05-02 10:00:01 [serving_chat.py:200] Error in preprocessing prompt inputs
        ERROR 05-02 10:00:01 [serving_chat.py:200] Traceback (most recent call last):
        ERROR 05-02 10:00:01 [serving_chat.py:200]   File "/env/site-packages/vllm/entrypoints/openai/serving_chat.py", line 183, in create_chat_completion
        ERROR 05-02 10:00:01 [serving_chat.py:200] ValueError: This model's maximum context length is 4096 tokens. However, you requested 5000 tokens
        INFO:     10.0.0.7:51234 - "POST /v1/chat/completions HTTP/1.1" 400 Bad Request
    near_misses: ["openai.BadRequestError: Error code: 400 - This model's maximum context length is 8192 tokens."]

  - id: vllm-stuck-at-nccl
    cause: collective
    patterns: ['vLLM is using nccl==', 'sglang is using nccl==']
    only_at_end: true
    title: The engine is stuck connecting its GPUs
    explanation: The log ends where the GPUs first talk to each other, which takes seconds. If it has stayed there, direct GPU-to-GPU transfers are probably broken on this node.
    fix:
      - Run with `NCCL_P2P_DISABLE=1` and `--disable-custom-all-reduce`.
      - If that helps, ask an administrator to turn off PCIe ACS or the IOMMU, which restores full speed.
      - when: {not spans: one node}
        step: If the engine spans nodes, set `NCCL_SOCKET_IFNAME` and `VLLM_HOST_IP` on each.
    retry: after_fix
    examples: ['INFO 05-02 10:00:01 [pynccl.py:69] vLLM is using nccl==2.21.5']
    near_misses:
      - |
        INFO 05-02 10:00:01 [pynccl.py:69] vLLM is using nccl==2.21.5
        INFO 05-02 10:00:04 [gpu_model_runner.py:1329] Starting to load model acme/chat-8b...

  - id: vllm-worker-stuck
    cause: collective
    patterns: ['No available shared memory broadcast block found in']
    only_at_end: true
    when: {nearby: '(?s)(?:No available shared memory broadcast block.*){5}'}
    title: A vLLM worker has stopped answering
    explanation: The engine has waited at least five minutes for one of its GPU workers. Despite the message, shared memory is not short. The worker is compiling kernels or is stuck in a collective.
    fix:
      - If this is the first start and `nvcc` or `cicc` is running, let the compilation finish.
      - Otherwise try `NCCL_P2P_DISABLE=1` with `--disable-custom-all-reduce`, then `--enforce-eager`.
      - Run `py-spy dump` on each worker to see where it waits.
    examples:
      - |
        INFO 05-02 10:01:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.
        INFO 05-02 10:02:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.
        INFO 05-02 10:03:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.
        INFO 05-02 10:04:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.
        INFO 05-02 10:05:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.
    near_misses: ['INFO 05-02 10:01:00 [shm_broadcast.py:466] No available shared memory broadcast block found in 60 seconds.']

  - id: vllm-step-timed-out
    cause: collective
    role: symptom
    when: {exception: 'TimeoutError|RayChannelTimeoutError', message: 'RPC call to (?P<method>\w+) timed out|increase RAY_CGRAPH_get_timeout'}
    title: A vLLM worker did not finish its step
    explanation: The engine gave up waiting for a GPU worker[[ to finish `{method}`]]. The worker was stuck in a collective, or was compiling kernels for a new input.
    fix:
      - Try `--disable-custom-all-reduce` with `NCCL_P2P_DISABLE=1`, then `--enforce-eager`.
      - {when: {method: .}, step: 'If the step is only slow, raise `VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS` from its default of 300.'}
      - {when: {not method: '.'}, step: 'If the step is only slow, raise `RAY_CGRAPH_get_timeout`.'}
    examples: ['TimeoutError: RPC call to execute_model timed out.']
    near_misses: ['TimeoutError: The call timed out.']

  - id: vllm-token-out-of-vocabulary
    cause: config
    when: {exception: ValueError, message: 'Token id (?P<token>\d+) is out of vocabulary'}
    title: A prompt has a token that the tokenizer lacks
    explanation: Token {token} is beyond the tokenizer's vocabulary. Models such as Qwen have spare output rows, so they can sample such a token, which fails when the reply is fed back as a prompt.
    fix:
      - In multi-turn rollouts, mask the ids from `len(tokenizer)` up when sampling, or drop them before the next turn. A `top_p` below 1 makes them rarer.
      - If it fails on the first request, use the tokenizer and chat template that belong to this model.
    retry: after_fix
    fix_by: user
    examples: ['ValueError: Token id 151870 is out of vocabulary']
    near_misses: ['12 words are out of vocabulary']

  - id: vllm-too-many-images
    cause: config
    when: {message: 'At most (?P<most>\d+) (?P<medium>image|video|audio)\(s\) may be provided in one|in `--limit-mm-per-prompt`, but (?:found|passed)'}
    title: A prompt has more media than the engine allows
    explanation: A prompt has more {medium|media} items than the engine was started for[[ ({most})]].
    fix: ['Raise `limit_mm_per_prompt` (`--limit-mm-per-prompt` for a server) to the most that any prompt has.']
    retry: after_fix
    fix_by: user
    examples: ['ValueError: At most 1 image(s) may be provided in one request.']
    near_misses: ['limit_mm_per_prompt={}']

  - id: model-api-unknown-model
    refines: http-not-found
    cause: not_found
    weight: decisive
    when: {exception: NotFoundError, message: 'The model [`'']?(?P<model>[^\s`'']+)[`'']? does not exist'}
    title: The server has no model of that name
    explanation: The server answered, but it does not serve `{model}`.
    fix:
      - Use a name that `GET /v1/models` lists. vLLM serves a model under the exact path that it was started with, unless `--served-model-name` is set.
      - Check that `base_url` points at the server that you mean. Without it, the client calls OpenAI.
    retry: after_fix
    fix_by: user
    examples: ["openai.NotFoundError: Error code: 404 - {'object': 'error', 'message': 'The model `chat-8b` does not exist.', 'code': 404}"]
    near_misses: ['FileNotFoundError: The folder does not exist']

  - id: model-api-wrong-path
    refines: http-not-found
    cause: config
    when: {exception_type: 'openai\.NotFoundError', message: 'detail.: .Not Found'}
    title: The model server has no such address
    explanation: The server answered 404 for the path itself, which usually means that `base_url` lacks `/v1`.
    fix: ['Make `base_url` end in `/v1`, as in `http://HOST:8000/v1`, with nothing after it.']
    retry: after_fix
    fix_by: user
    examples: ["openai.NotFoundError: Error code: 404 - {'detail': 'Not Found'}"]
    near_misses: ["KeyError: 'detail'"]

  - id: model-api-unreachable
    cause: network
    weight: decisive
    when:
      exception: 'ConnectError|ConnectionRefusedError|APIConnectionError'
      message: 'Connection refused|Connection error\.|All connection attempts failed'
      nearby: 'openai/_base_client\.py|openai\.APIConnectionError'
      line: 'refused|attempts failed|openai\.'
    title: The client could not reach the model server
    explanation: The OpenAI client could not connect to its `base_url`. A server that the job starts is often still loading its model, or has crashed.
    fix:
      - Wait until the server's `/health` answers before sending requests, and read the server's own log if it never does.
      - Check the host and port in `base_url`. `localhost` works only on the server's own node.
      - For a hosted API, check that the node has internet access or `HTTPS_PROXY`.
    examples: ['openai.APIConnectionError: Connection error.']
    near_misses: ['httpx.ConnectError: [Errno 111] Connection refused']

  - id: model-api-timeout
    refines: connection-timeout
    cause: network
    when: {exception: '^APITimeoutError$'}
    title: A request to the model server timed out
    explanation: The server did not answer within the client's timeout. An overloaded server queues requests, and long replies take minutes.
    fix: ['Send fewer requests at once, cap `max_tokens`, or raise the client''s `timeout`.']
    retry: helps
    fix_by: user
    examples: ['openai.APITimeoutError: Request timed out.']
    near_misses: ['TimeoutError: Request timed out.']

  - id: model-api-parameter-refused
    cause: config
    when: {exception: BadRequestError, message: 'Unsupported (?:parameter|value): \\?''(?P<name>\w+)|tool choice requires --(?P<flag>enable-auto-tool-choice)'}
    title: The model server refused a request's parameter
    explanation: This model or server does not accept the request's `{name|tool_choice}`.
    fix:
      - {when: {name: '^max_tokens$'}, step: 'Send `max_completion_tokens` in place of `max_tokens`[[ in {place}]].'}
      - {when: {not name: '^max_tokens$', not flag: '.'}, step: 'Leave `{name|it}` out of the request[[ in {place}]].'}
      - {when: {flag: .}, step: 'Start vLLM with `--enable-auto-tool-choice`, and the `--tool-call-parser` that fits the model.'}
    retry: after_fix
    fix_by: user
    examples: ["openai.BadRequestError: Error code: 400 - {'error': {'message': \"Unsupported parameter: 'max_tokens' is not supported with this model.\"}}"]
    near_misses: ["ValueError: Unsupported value: 'sum'"]

  - id: vllm-routine-messages
    role: harmless
    patterns:
      - 'Error in preprocessing prompt inputs'
      - 'serving_(?:chat|completion|embedding)\.py:\d+\] Traceback'
      - 'Error with model (?:error|object)='
      # An engine that really dies is followed by EngineDeadError. This line alone is printed at a normal exit.
      - 'died unexpectedly, shutting down client'
      - 'Error retrieving safetensors: '
      - 'Cannot use FA version \d is not supported'
    title: Messages that a healthy vLLM prints as errors
    examples:
      - "ERROR 05-02 10:00:01 [serving_chat.py:178] Error with model error=ErrorInfo(message='The model `chat` does not exist.', code=404)"
      - 'ERROR 05-02 10:00:01 [core_client.py:562] Engine core proc EngineCore_0 died unexpectedly, shutting down client.'
      - 'ERROR 05-02 10:00:01 [serving_chat.py:200] Error in preprocessing prompt inputs'
      - "ERROR 05-02 10:00:01 [config.py:102] Error retrieving safetensors: Repo id must be in the form 'repo_name' or 'namespace/repo_name': '/models/chat'., retrying 1 of 2"
      - 'ERROR 05-02 10:00:01 [fa_utils.py:57] Cannot use FA version 2 is not supported due to FA2 is only supported on devices with compute capability >= 8'
    near_misses: ['RuntimeError: Engine core initialization failed. See root cause above.']
