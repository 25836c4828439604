version: 1
rules:
  - id: hf-gated-repo
    cause: credentials
    weight: decisive
    patterns:
      - 'GatedRepoError: '
      - 'You are trying to access a gated repo'
      - 'Cannot access gated repo for url'
      - 'is restricted(?:\. You must| and you are not)'
      - 'is a gated dataset on the Hub'
      - 'Please enable access to public gated repositories'
    details:
      - 'Access to (?:model|dataset) (?P<repo>[\w.-]+/[\w.-]*\w)'
      - 'huggingface\.co/(?:datasets/)?(?P<repo>[\w.-]+/[\w.-]+)/resolve'
      - 'access to it at https://huggingface\.co/(?:datasets/)?(?P<repo>[\w.-]+/[\w.-]*\w)'
    title: No access to a gated Hugging Face repository
    explanation: The job has no token that may read {repo|this repository}, whose owner must grant access.
    fix:
      - Request access on its page on the Hub, and wait until it is granted.
      - Give the job that account's token as `HF_TOKEN`. A fine-grained token needs permission to read gated repositories.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'enable access to public gated repositories'}
        explanation: The job's fine-grained token may not read gated repositories, such as {repo|this one}.
        fix: ['In the token''s settings on the Hub, allow read access to public gated repositories, or give the job a Read token as `HF_TOKEN`.']
        example: '403 Forbidden: Please enable access to public gated repositories in your fine-grained token settings'
      - when: {nearby: 'are not in the authorized list|awaiting a review'}
        explanation: The job's token is valid, but its account has not been granted access to {repo|this gated repository}.
        fix:
          - Request access on the repository's page on the Hub, and wait until it is granted.
          - If you already have access, check with `hf auth whoami` that the job's `HF_TOKEN` belongs to that account.
        example: 'Access to model acme/chat-8b is restricted and you are not in the authorized list.'
      - when: {nearby: '401 Client Error|Please log in'}
        explanation: The job sent no valid token, and {repo|this repository} is gated.
        fix:
          - Export `HF_TOKEN` in the job, or run `hf auth login` with the `HF_HOME` that the job uses.
          - If that account has not yet been granted access, request it on the repository's page on the Hub.
        example: 'huggingface_hub.errors.GatedRepoError: 401 Client Error.'
    examples:
      - 'huggingface_hub.errors.GatedRepoError: 401 Client Error.'
      - 'OSError: You are trying to access a gated repo.'
      - 'Cannot access gated repo for url https://huggingface.co/meta-llama/Llama-3.1-8B/resolve/main/config.json.'
      - 'Access to model meta-llama/Llama-3.1-8B is restricted. You must have access to it and be authenticated to access it.'
      - 'DatasetNotFoundError: Dataset ''a/b'' is a gated dataset on the Hub.'
      - '403 Forbidden: Please enable access to public gated repositories in your fine-grained token settings'
    near_misses:
      - 'Loading gated MLP weights'

  - id: hf-token-rejected
    cause: credentials
    patterns:
      - 'LocalTokenNotFoundError'
      - 'Token is required \(`token=True`\)'
      - 'Invalid user token'
      - 'Invalid token passed'
      - 'Invalid credentials in Authorization header'
      - 'User Access Token "\S+" is expired'
      - 'You don''t have the rights to create a (?:model|dataset)'
    title: The Hugging Face token is missing or not valid
    explanation: The Hub needs a token for this request, and the job's token is absent, expired or lacks the right.
    fix:
      - Create a token with the access that the job needs (write, to push), and give it to the job as `HF_TOKEN`.
      - An old `HF_TOKEN` in the environment overrides a saved login, so check for one.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'rights to create a \w+ under the namespace \\?"(?P<namespace>[\w.-]+)'}
        explanation: The job's token may not create a repository under `{namespace}`.
        fix:
          - If `{namespace}` is not your account or organisation, change the repository's name (`hub_model_id` in the Trainer), or turn `push_to_hub` off.
          - Otherwise create a token with write access there, and give it to the job as `HF_TOKEN`.
        example: '403 Forbidden: You don''t have the rights to create a dataset under the namespace "birds".'
      - when: {line: 'User Access Token "\S+" is expired'}
        explanation: The job's Hugging Face token has expired.
        example: 'User Access Token "cluster" is expired'
    examples:
      - 'huggingface_hub.errors.LocalTokenNotFoundError: Token is required (`token=True`), but no token found.'
      - 'OSError: Token is required (`token=True`), but no token found.'
      - 'requests.exceptions.HTTPError: Invalid user token.'
      - 'ValueError: Invalid token passed!'
      - 'Invalid credentials in Authorization header'
      - '403 Forbidden: You don''t have the rights to create a model under the namespace "org".'
    near_misses:
      - 'Token is valid (permission: read).'

  - id: hf-repo-not-found
    cause: not_found
    weight: decisive
    patterns:
      - 'RepositoryNotFoundError: '
      - 'Repository Not Found for url'
      - 'is not a local folder and is not a valid model identifier'
      - 'doesn''t exist on the Hub'
      - 'RevisionNotFoundError: '
      - 'is not a valid git identifier'
    details:
      - 'OSError: (?P<repo>\S+) is not a local folder'
      - 'Not Found for url: https://huggingface\.co/(?:api/)?(?:models/|datasets/)?(?P<repo>[\w.-]+/[\w.-]*\w)'
      - 'Dataset ''(?P<repo>[^'']+)'' doesn''t exist'
    title: The model or dataset was not found on the Hub
    explanation: The Hub shows nothing by the name {repo|or revision that the job gave}. It answers the same way for a private repository that the token cannot read.[[ The call is in {place}.]]
    fix:
      - Check the spelling, the owner and the revision. If you meant a local folder, give its absolute path.
      - If the repository is private, give the job a token for it as `HF_TOKEN`.
    retry: after_fix
    fix_by: user
    situations:
      - when: {nearby: 'OSError: (?P<revision>\S+) is not a valid git identifier'}
        explanation: The repository exists, but has no branch, tag or commit named `{revision}`.
        fix: ['Remove `revision`, or take one from the repository''s page. For half precision, use `variant="fp16"`, not a revision.']
        example: 'OSError: fp16 is not a valid git identifier (branch name, tag name or commit id)'
      - when: {repo: '^None$'}
        cause: config
        title: The model's name is not set
        explanation: The job tried to load a model named `None`, so the setting that should hold its name or path is empty.
        fix: ['Set the model''s path in the job''s arguments or config[[. It is used in {place}]].']
        example: 'OSError: None is not a local folder and is not a valid model identifier'
      - when: {repo: '^(?:outputs?|checkpoints?|ckpts?|models?|saves?|saved_\w+|runs?|results?|weights|pretrained\w*|data)/|checkpoint-\d+$'}
        title: The model's path does not exist
        explanation: '`{repo}` looks like a local path. No such folder exists below the job''s working directory, so the library looked for it on the Hub. A token will not help.'
        fix: ['Give the folder''s absolute path, and check that the step which should create it has finished.']
        example: 'OSError: outputs/checkpoint-500 is not a local folder and is not a valid model identifier'
    examples:
      - 'huggingface_hub.errors.RepositoryNotFoundError: 404 Client Error.'
      - 'Repository Not Found for url: https://huggingface.co/org/modle/resolve/main/config.json.'
      - 'OSError: org/modle is not a local folder and is not a valid model identifier listed on ''https://huggingface.co/models'''
      - 'DatasetNotFoundError: Dataset ''org/dta'' doesn''t exist on the Hub'
      - 'huggingface_hub.errors.RevisionNotFoundError: 404 Client Error.'
      - 'OSError: v9 is not a valid git identifier (branch name, tag name or commit id)'
    near_misses:
      - 'Downloading from repository org/model'

  - id: hf-local-path-missing
    cause: not_found
    patterns:
      - 'Repo id must (?:be in the form|use alphanumeric chars)'
      - 'Incorrect path_or_model_id'
    details:
      - '(?:repo_name''|path_or_model_id|length is 96): ''(?P<path>[^'']+)'''
    title: The model's path does not exist
    explanation: There is no folder at {path|the given path}, so the library tried it as a Hub name and rejected it.[[ The call is in {place}.]]
    fix:
      - {when: {path: '^~|\$'}, step: 'Expand the path with `os.path.expanduser` or `expandvars`, since Python takes `~` and `$` literally.'}
      - {when: {path: '\.(?:bin|pt|pth|safetensors|json|ckpt)$'}, step: 'Give the folder that holds `config.json`, not a file in it.'}
      - {when: {platform: '.'}, step: 'Check that the folder exists on the compute node, and inside the container if there is one. Use an absolute path.'}
      - {when: {not platform: '.'}, step: 'Check the path with `ls` where the job runs, inside its container if it has one. Use an absolute path.'}
      - {when: {path: 'checkpoint|global_step|final|merged'}, step: 'Check that the training run saved it, and that `save_total_limit` or a clean-up has not since removed it.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'length is 96: ''''|path_or_model_id: '''''}
        cause: config
        title: The model's name is not set
        explanation: The model's name or path is an empty string.
        fix: ['Set it in the job''s arguments, and check that any shell variable which should hold it is defined in the job.']
        example: "OSError: Incorrect path_or_model_id: ''."
    examples:
      - 'huggingface_hub.errors.HFValidationError: Repo id must be in the form ''repo_name'' or ''namespace/repo_name'': ''/scratch/run/final''. Use `repo_type` argument if needed.'
      - 'OSError: Incorrect path_or_model_id: ''/scratch/run/final''.'
    near_misses:
      - 'repo_id: org/model'

  - id: hf-files-missing
    cause: not_found
    patterns:
      - 'does not appear to have a file named'
      - 'Error no file named'
      - 'Can''t find ''adapter_config\.json'' at'
      - 'Couldn''t find (?:a dataset script|any data file) at'
      - 'FileNotFoundError: Unable to find '''
      - 'is neither a `Dataset` directory nor a `DatasetDict`'
      - 'No \(supported\) data files found'
    details:
      - '(?P<folder>\S+) does not appear to have a file named (?P<file>[\w.-]*\w)'
      - 'no file named (?P<file>[\w.-]*\w).* found in directory (?P<folder>\S*[^\s.])'
      - 'Can''t find ''(?P<file>adapter_config\.json)'' at ''(?P<folder>[^'']+)'
      - '(?:Unable to find ''|data file at |script at |Directory |data files found in )(?P<data>[^\s'']*[^\s''.])'
    title: The model or dataset lacks a needed file
    explanation: '`{folder|The model''s folder}` has no {file|file that the library needs}.[[ The call is in {place}.]]'
    fix:
      - {when: {file: 'processor|tokenizer'}, step: 'Load the processor from the base model, or copy `{file}` from there. Training often saves only the weights.'}
      - Point at the folder that holds the files themselves, such as a `checkpoint-N` subfolder, and check that the save or download finished.
      - {when: {folder: global_step, not file: 'processor|tokenizer'}, step: 'If this is a sharded training checkpoint, convert it first, with `python -m verl.model_merger merge` or DeepSpeed''s `zero_to_fp32.py`.'}
      - {when: {file: '^adapter_config'}, step: 'If it holds a full model and no adapter, load it with `from_pretrained`, without PEFT.'}
      - {when: {file: '^(?:config|pytorch_model|model)\.'}, step: 'If it holds only a LoRA adapter, load the base model first and the adapter with PEFT.'}
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: 'is neither a `Dataset`'}
        explanation: '`load_from_disk` reads only what `save_to_disk` wrote, and `{data|this folder}` is not such a folder.'
        fix: ['For Parquet, JSON or a download from the Hub, use `load_dataset`. Otherwise point at the folder that holds `state.json` or `dataset_dict.json`.']
        example: 'FileNotFoundError: Directory corpus is neither a `Dataset` directory nor a `DatasetDict` directory.'
      - when: {data: .}
        title: The dataset's files were not found
        explanation: The `datasets` library found no data file at `{data}`.
        fix:
          - Correct the path, or run the step that prepares this data. A relative path starts from the job's working directory.
          - {when: {line: 'data file'}, step: 'To load a single file, write `load_dataset("json", data_files=path)`, with the file''s own format.'}
        example: "FileNotFoundError: Unable to find '/data/chat/train.parquet'"
    examples:
      - 'OSError: out/final does not appear to have a file named config.json.'
      - 'OSError: Error no file named pytorch_model.bin, model.safetensors found in directory out/final.'
      - 'ValueError: Can''t find ''adapter_config.json'' at ''out/final'''
      - 'FileNotFoundError: Couldn''t find any data file at /work/data.'
      - 'FileNotFoundError: Unable to find ''/data/train.jsonl'''
      - 'FileNotFoundError: Directory data is neither a `Dataset` directory nor a `DatasetDict` directory.'
      - 'DataFilesNotFoundError: No (supported) data files found in data'
    near_misses:
      - 'loading configuration file config.json'

  - id: hf-cannot-load
    cause: not_found
    weight: generic
    patterns:
      - 'Can''t load (?:the )?(?:tokenizer|config|configuration|model|weights|image processor|feature extractor|processor) (?:for|of) '''
    details: ['Can''t load (?:the )?(?P<part>[a-z ]+) (?:for|of) ''(?P<name>[^'']+)']
    title: A model, config or tokenizer could not be loaded
    explanation: The library found no usable {part|model} files for `{name|that name}`, locally or on the Hub.[[ The call is in {place}.]]
    fix:
      - If it is a folder, check that it exists and has those files. A checkpoint often lacks the tokenizer, which you can load from the base model.
      - If it is a Hub name, check that the node can reach the Hub, and that no local folder has the same name.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: Can''t load tokenizer for ''out/final''.'
    near_misses:
      - 'Loading tokenizer for ''gpt2'''

  - id: hf-hub-unreachable
    cause: network
    weight: generic
    patterns:
      - 'We couldn''t connect to '''
      - 'LocalEntryNotFoundError: '
      - 'ConnectionError: Couldn''t reach '
      - 'OfflineModeIsEnabled: '
      - 'and we cannot find the requested files in the cached path'
    details:
      - '(?:it looks like|Couldn''t reach) ''?(?P<repo>[\w.-]+(?:/[\w.-]+)*)''? (?:is not the path|on the Hub)'
      - 'url: /(?:api/)?(?:models/|datasets/)?(?P<repo>[\w.-]+(?:/[\w.-]+)?)/resolve'
    title: The Hub is out of reach and the files are not cached
    explanation: The job needs {repo|files} from the Hugging Face Hub, but it is offline or could not connect, and its cache does not have them.
    fix:
      - Download them from a machine with internet access into the `HF_HOME` that the job uses, then set `HF_HUB_OFFLINE=1`.
      - If compute nodes reach the internet through a proxy, set `HTTPS_PROXY` in the job.
    fix_by: user
    situations:
      - when: {log: 'outgoing traffic has been disabled|[Oo]ffline mode is enabled|OfflineModeIsEnabled'}
        title: The job is offline and the files are not cached
        explanation: Downloads are switched off, by `HF_HUB_OFFLINE=1` or `local_files_only=True`, and the job's cache does not have {repo|the files}.
        fix:
          - Run `hf download {repo|NAME}` on a machine with internet access, with the same `HF_HOME` as the job.
          - If it is already downloaded, point the job's `HF_HOME` at that cache, or give the model's absolute path.
          - If the node can reach the Hub, unset `HF_HUB_OFFLINE`.
        example: 'huggingface_hub.errors.LocalEntryNotFoundError: Cannot find the requested files in the disk cache and outgoing traffic has been disabled.'
    examples:
      - 'OSError: We couldn''t connect to ''https://huggingface.co'' to load this file, couldn''t find it in the cached files'
      - 'huggingface_hub.errors.LocalEntryNotFoundError: An error happened while trying to locate the file on the Hub'
      - 'ConnectionError: Couldn''t reach ''squad'' on the Hub (ConnectionError)'
      - 'huggingface_hub.errors.OfflineModeIsEnabled: Cannot reach https://huggingface.co/api/models/gpt2'
      - 'ValueError: Connection error, and we cannot find the requested files in the cached path.'
    near_misses:
      - 'HF_HUB_OFFLINE=1'

  - id: hf-rate-limited
    cause: rate_limited
    patterns:
      - 'Too Many Requests for url: https://huggingface\.co'
      - 'We had to rate limit (?:you|your IP)'
    title: The Hugging Face Hub is limiting requests
    explanation: The Hub refused the job for making too many requests. Every rank and every job behind the same address counts.
    fix:
      - Download once to a shared `HF_HOME`, then run with `HF_HUB_OFFLINE=1`.
      - Set `HF_TOKEN`, since anonymous requests have a lower limit.
    retry: helps
    fix_by: user
    examples:
      - 'huggingface_hub.errors.HfHubHTTPError: 429 Client Error: Too Many Requests for url: https://huggingface.co/api/models/gpt2'
      - 'We had to rate limit your IP (10.0.0.1). To continue using our service, create a HF account'
    near_misses:
      - 'Fetching 429 files: 100%'

  - id: hf-cache-no-space
    cause: disk_full
    patterns:
      - 'Not enough disk space\. Needed'
    details:
      - 'Needed: (?P<needed>[\d.]+ \w+)'
    title: The dataset cache has too little space
    explanation: The datasets library needs {needed|more room} where its cache is, which by default is in the home folder.
    fix:
      - Point `HF_HOME` or `HF_DATASETS_CACHE` at a larger filesystem, or load with `streaming=True`.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: Not enough disk space. Needed: 120.41 GiB (download: 40 GiB, generated: 80 GiB)'
    near_misses:
      - 'Total amount of disk used: 120 GiB'

  - id: hf-download-backend-failed
    cause: network
    when: {exception: RuntimeError, message: 'CAS service error|while downloading using `(?P<backend>hf_transfer)`'}
    title: The Hub's fast download failed
    explanation: The download failed inside `{backend|hf_xet}`, which uses other hosts and many more connections than a plain download, and often fails behind a proxy or firewall.
    fix:
      - {when: {backend: .}, step: 'Set `HF_HUB_ENABLE_HF_TRANSFER=0`, and run again.'}
      - {when: {not backend: '.'}, step: 'Set `HF_HUB_DISABLE_XET=1`, and run again.'}
      - Check that the disk under `HF_HOME` has room, since a full disk can give the same error.
    retry: helps
    fix_by: user
    examples:
      - 'RuntimeError: Data processing error: CAS service error : ReqwestMiddleware Error: Request failed after 5 retries'
      - 'RuntimeError: An error occurred while downloading using `hf_transfer`. Consider disabling HF_HUB_ENABLE_HF_TRANSFER for better error handling.'
    near_misses: ["Xet Storage is enabled for this repo, but the 'hf_xet' package is not installed."]

  - id: hf-download-incomplete
    cause: network
    when: {exception: OSError, message: 'Consistency check failed: file should be of size (?P<expected>\d+) but has size (?P<got>\d+)(?: \((?P<file>[^)]+\.\w+)\))?'}
    title: A download from the Hub was cut short
    explanation: The download[[ of `{file}`]] has {got} bytes, where it should have {expected}.
    fix: ['Download it again with `force_download=True`, from one process, and check that the disk under `HF_HOME` has room.']
    retry: helps
    fix_by: user
    examples: ['OSError: Consistency check failed: file should be of size 4976698672 but has size 1048576 (model.safetensors).']
    near_misses: ['Consistency check passed']

  - id: hf-metric-not-loaded
    cause: not_found
    when: {exception: FileNotFoundError, message: 'Couldn.t find a module script at .* Module .(?P<metric>[\w/-]+). doesn.t exist'}
    title: The evaluate library could not fetch a metric
    explanation: '`evaluate.load` downloads the code of `{metric}` from the Hub. It says that the metric does not exist when it merely cannot reach the Hub.'
    fix:
      - Load it once on a machine with internet access, with the job's `HF_HOME`, or pass the path of a local copy of its script.
      - If the node is online, run `pip install -U evaluate`, and check the name.
    retry: after_fix
    fix_by: user
    examples: ["FileNotFoundError: Couldn't find a module script at /work/rouge/rouge.py. Module 'rouge' doesn't exist on the Hugging Face Hub either."]
    near_misses: ["FileNotFoundError: Couldn't find a script"]
