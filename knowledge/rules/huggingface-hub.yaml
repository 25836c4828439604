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
    examples:
      - 'huggingface_hub.errors.LocalTokenNotFoundError: Token is required (`token=True`), but no token found.'
      - 'OSError: Token is required (`token=True`), but no token found.'
      - 'requests.exceptions.HTTPError: Invalid user token.'
      - 'ValueError: Invalid token passed!'
      - 'Invalid credentials in Authorization header'
      - 'User Access Token "train" is expired'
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
    title: The model or dataset was not found on the Hub
    explanation: The Hub shows nothing by the name {repo|or revision that the job gave}. It answers the same way for a private repository that the token cannot read.
    fix:
      - Check the spelling, the owner and the revision. If you meant a local folder, give its absolute path.
      - If the repository is private, give the job a token for it as `HF_TOKEN`.
    retry: after_fix
    fix_by: user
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
      - '(?:repo_name''|path_or_model_id): ''(?P<path>[^'']+)'''
    title: The model's path does not exist
    explanation: There is no folder at {path|the given path}, so the library tried it as a Hub name and rejected it.
    fix:
      - Check that the folder exists on the compute node, and inside the container if there is one. Use an absolute path.
    retry: after_fix
    fix_by: user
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
    title: The model or dataset lacks a needed file
    explanation: The folder or repository does not hold the file that the library needs.
    fix:
      - Point at the folder that holds the files themselves, such as a `checkpoint-N` subfolder, and check that the save or download finished.
      - If it holds only a LoRA adapter, load the base model first and the adapter with PEFT.
    retry: after_fix
    fix_by: user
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
    title: A model, config or tokenizer could not be loaded
    explanation: The library found no usable files under that name, locally or on the Hub.
    fix:
      - Check the name or path, and that the tokenizer and config were saved next to the weights.
      - Check that no local folder has the same name as the Hub model.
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
    title: The Hub is out of reach and the files are not cached
    explanation: The job needs files from the Hugging Face Hub, but it is offline or could not connect, and its cache does not have them.
    fix:
      - Download them from a machine with internet access into the `HF_HOME` that the job uses, then set `HF_HUB_OFFLINE=1`.
      - If compute nodes reach the internet through a proxy, set `HTTPS_PROXY` in the job.
    fix_by: user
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
