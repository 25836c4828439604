# Quotas, shared filesystems and object stores.
version: 1
rules:
  - id: disk-quota
    cause: disk_full
    patterns:
      - '[Dd]is[kc] quota exceeded'
      - '\[Errno 122\] '
    title: Your disk quota is used up
    explanation: The job could not write {failed_path|a file} because you or your project reached a quota on space or on the number of files.
    fix:
      - when: {cache_variable: '.'}
        step: Point {cache_variable} at scratch or project space in the job script, and delete the old cache.
      - Free up space, for instance old checkpoints and logs. `quota -s`, `lfs quota` or your site's tool shows whether size or the file count ran out.
      - when: {not cache_variable: '.'}
        step: Move outputs and caches (`HF_HOME`, `PIP_CACHE_DIR`, conda environments) from your home folder to scratch or project space.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: [Errno 122] Disk quota exceeded: ''/home/ana/.cache/x'''
      - 'OSError: [Errno 122] Quota exceeded'
    near_misses: ['Disk quotas for user ana (uid 1042):']

  - id: stale-file-handle
    cause: volume
    patterns: ['[Ss]tale (NFS )?file handle']
    title: A file went stale on the shared filesystem
    explanation: '{failed_path|A file} was replaced or deleted from another node while the job had it open, or the file server restarted.'
    fix:
      - when: {cache_variable: '.'}
        step: Point {cache_variable} at a node-local folder, so that nodes do not replace each other's files, and retry.
      - when: {not cache_variable: '.'}
        step: Retry. Give each job its own cache and output folder, ideally on local disk.
      - If nothing else touches the file, tell an administrator.
    retry: helps
    examples: ['OSError: [Errno 116] Stale file handle']
    near_misses: ['Removing stale lock file']

  - id: filesystem-ticket-expired
    cause: credentials
    patterns:
      - '(\]|:) Key has expired'
    title: The job's ticket for the filesystem has expired
    explanation: The Kerberos ticket that gives access to {failed_path|the files} ran out while the job was running.
    fix:
      - Renew it with `kinit`, and keep it alive during long jobs with `krenew`.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: [Errno 127] Key has expired: ''/afs/data'''
    near_misses:
      - 'The cache key has changed'

  - id: filesystem-fault
    cause: volume
    patterns:
      - 'Cannot send after transport endpoint shutdown'
      - '(Errno 107\]|[''’]:) Transport endpoint is not connected'
      - 'nfs: server \S+ not responding'
      - 'LustreError: .*evicted'
      - 'Remote I/O error'
      - 'Structure needs cleaning'
      - 'mount\.nfs4?: (access denied|Connection timed out|Connection refused)'
      - 'Communication error on send'
      - '(\[Errno 112\]|[''’]:) Host is down'
    title: The shared filesystem is failing
    explanation: The node lost its connection to a filesystem such as Lustre, GPFS, NFS or a FUSE mount, or the filesystem reported damage.[[ The job was using {failed_path}.]]
    fix: ['Tell an administrator the node, path and time. Retry once it is back, and check the files written last.']
    retry: helps
    fix_by: admin
    examples:
      - 'BrokenPipeError: [Errno 108] Cannot send after transport endpoint shutdown'
      - "OSError: [Errno 107] Transport endpoint is not connected: '/mnt/bucket/a'"
      - 'kernel: nfs: server fs1 not responding, timed out'
      - 'LustreError: 167-0: scratch-OST0004: This client was evicted by scratch-OST0004'
      - 'OSError: [Errno 121] Remote I/O error'
      - 'OSError: [Errno 117] Structure needs cleaning'
      - 'mount.nfs: access denied by server while mounting fs1:/data'
      - 'OSError: [Errno 70] Communication error on send: ''/data'''
      - 'OSError: [Errno 112] Host is down: ''/data'''
    near_misses: ['nfs: server fs1 OK']

  - id: errno-io-error
    cause: volume
    weight: generic
    patterns: ['Input/output error']
    title: The filesystem returned an I/O error
    explanation: A read or write[[ of {failed_path}]] failed below the job, usually on a shared filesystem. Output to a terminal that has closed fails in the same way.
    fix: ['Retry. If the same file or node fails again, tell an administrator the path and time.']
    retry: helps
    fix_by: admin
    situations:
      - when: {last_code: '\bprint\(|\b(?:stdout|stderr|fp|stream)\.(?:write|flush)\('}
        explanation: Printing failed[[ in {place}]]. The terminal that started the job has closed, or the filesystem that holds its log failed.
        fix:
          - If you started it over SSH, run it in `tmux` or as a batch job, with its output sent to a file. Otherwise retry, and report the time to an administrator.
        fix_by: user
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in fit
              print(step, loss)
          OSError: [Errno 5] Input/output error
    examples: ["OSError: [Errno 5] Input/output error: '/scratch/a.bin'"]
    near_misses: ['Input/output shapes: (8, 512) (8, 10)']

  - id: file-locking
    cause: volume
    patterns:
      - 'No locks available'
      - '(?i)unable to lock file, errno = (11|37|38|524)'
      - 'FileSystem does not appear to support flock'
      - 'OperationalError\)?:? (database is locked|disk I/O error|locking protocol)'
      - 'The file lock ''\S+'' could not be acquired'
    details:
      - 'The file lock ''(?P<lock_file>\S+)'' could'
    title: A file could not be locked
    explanation: Another process holds the lock on {lock_file|the file}, or this shared filesystem does not support locking.
    fix:
      - when: {line: '(?i)unable to lock file'}
        step: Close the file in any other process that writes to it. If nobody is writing, set `HDF5_USE_FILE_LOCKING=FALSE`.
      - when: {line: 'OperationalError'}
        step: SQLite is not safe to share across nodes. Give each job its own database on local disk, or use a database server.
      - when: {lock_file: '.'}
        step: If no other job is using it, delete `{lock_file}` and run again.
      - when: {line: 'No locks available|support flock'}
        step: Move {cache_variable|the cache or file} to a local disk or another filesystem that supports locks.
    retry: after_fix
    fix_by: user
    examples:
      - 'OSError: [Errno 37] No locks available'
      - "BlockingIOError: [Errno 11] Unable to open file (unable to lock file, errno = 11, error message = 'Resource temporarily unavailable')"
      - 'NotImplementedError: FileSystem does not appear to support flock; use SoftFileLock instead'
      - 'sqlite3.OperationalError: database is locked'
      - 'filelock._error.Timeout: The file lock ''/cache/rows.lock'' could not be acquired.'
    near_misses: ['Lock 1401 acquired on /cache/a.lock']

  - id: cloud-credentials
    cause: credentials
    patterns:
      - 'Unable to locate credentials'
      - '\b(InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken|InvalidClientTokenId)\b'
      - 'security token included in the request is (expired|invalid)'
      - 'The provided token has expired'
      - 'DefaultCredentialsError: '
      - 'RefreshError: .*(invalid_grant|Reauthentication)'
      - 'Anonymous caller does not have'
      - 'DefaultAzureCredential failed to retrieve a token'
      - 'Server failed to authenticate the request'
    title: Cloud credentials are missing or expired
    explanation: The job has no valid credentials for its cloud storage.
    fix:
      - Give the job a role or service account, or pass current keys into its environment.
      - A short-lived token can expire during a long job, so use credentials that renew themselves.
    retry: after_fix
    fix_by: user
    situations:
      - when: {line: '(?i)expired|invalid_grant|Reauthentication'}
        explanation: The job's credentials for its cloud storage have expired or been revoked.
        fix:
          - Log in again and restart the job. For long jobs, use a role or service account, whose credentials renew themselves.
        example: 'An error occurred (ExpiredToken) when calling the GetObject operation'
      - when: {line: 'Unable to locate credentials'}
        explanation: The job found no AWS credentials.
        fix:
          - Give it a role, or pass `AWS_PROFILE` or the access keys into its environment. A container does not see your `~/.aws`.
          - 'For a public bucket, use unsigned requests: `--no-sign-request`, or `anon=True` in s3fs.'
        example: 'fatal error: Unable to locate credentials'
      - when: {line: 'DefaultCredentialsError|Anonymous caller'}
        explanation: The job found no Google Cloud credentials.
        fix:
          - Give it a service account, or point `GOOGLE_APPLICATION_CREDENTIALS` at a credentials file that it can read.
        example: 'google.auth.exceptions.DefaultCredentialsError: Could not automatically determine credentials.'
    examples:
      - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
      - 'An error occurred (ExpiredToken) when calling the PutObject operation'
      - 'Error: The security token included in the request is expired'
      - 'PermissionError: The provided token has expired.'
      - 'google.auth.exceptions.DefaultCredentialsError: Your default credentials were not found.'
      - "google.auth.exceptions.RefreshError: ('invalid_grant: Bad Request')"
      - 'ServiceException: 401 Anonymous caller does not have storage.objects.list access'
      - 'ClientAuthenticationError: DefaultAzureCredential failed to retrieve a token from the included credentials.'
      - 'azure.core.exceptions.ClientAuthenticationError: Server failed to authenticate the request.'
    near_misses: ['Found credentials in environment variables.']

  - id: bucket-access-denied
    cause: credentials
    patterns:
      - 'An error occurred \((AccessDenied\w*|403|Forbidden)\)'
      - 'AWS Error ACCESS_DENIED'
      - 'PermissionError: (Access Denied|Forbidden)'
      - 'does not have storage\.\w+\.\w+ access'
      - 'AuthorizationPermissionMismatch'
    unless: ['Anonymous caller']
    details:
      - 'when calling the (?P<operation>\w+) operation'
      - '(?P<identity>\S+) does not have (?P<operation>storage\.\w+\.\w+) access'
    title: The job's identity may not use this bucket
    explanation: The storage service denied the request[[ for `{operation}`]]. The job's role or key[[, {identity},]] lacks that right, or is not the one that you expect.
    fix: ['Check which identity the job uses, and have it granted access to that path. Without the right to list, S3 answers so for a missing object too.']
    retry: after_fix
    examples:
      - 'botocore.exceptions.ClientError: An error occurred (403) when calling the HeadObject operation: Forbidden'
      - 'OSError: AWS Error ACCESS_DENIED during HeadObject operation'
      - 'PermissionError: Access Denied'
      - 'google.api_core.exceptions.Forbidden: 403 GET: sa@p.example does not have storage.objects.get access to the object.'
      - 'ErrorCode:AuthorizationPermissionMismatch'
    near_misses: ['download: s3://data/a.tar to ./a.tar']

  - id: object-not-found
    cause: not_found
    patterns: ['An error occurred \((NoSuchKey|NoSuchBucket|404)\)', 'The specified (key|bucket|blob|container) does not exist', 'No such object: ', 'No URLs matched', 'URLs matched no objects']
    details:
      - '(?:No such object: |No URLs matched: )(?P<object>[^\s:]+(?:://\S+)?)'
      - '(?P<object>(?:s3|gs|az)://[^\s''"]+)'
    title: The bucket or object does not exist
    explanation: The storage service has nothing under {object|that name}.[[ The call is in {place}.]]
    fix: ['List the path to check its spelling and case, and check the endpoint and region.']
    retry: after_fix
    fix_by: user
    examples:
      - 'botocore.exceptions.ClientError: An error occurred (404) when calling the HeadObject operation: Not Found'
      - 'azure.core.exceptions.ResourceNotFoundError: The specified blob does not exist.'
      - 'google.api_core.exceptions.NotFound: 404 GET: No such object: data/a.tar'
      - 'CommandException: No URLs matched: gs://data/a.tar'
      - 'ERROR: (gcloud.storage.ls) One or more URLs matched no objects.'
    near_misses: ['Listed 404 objects']

  - id: bucket-throttled
    cause: rate_limited
    patterns: ['An error occurred \((SlowDown|Throttling\w*|RequestLimitExceeded)\)', 'Please reduce your request rate', 'AWS Error SLOW_DOWN', 'exceeded the rate limit for object', 'is over the account limit']
    title: The storage service is throttling the job
    explanation: The job sends requests faster than the bucket allows.
    fix: ['Use fewer parallel requests and larger files, and turn on retries with backoff (`AWS_RETRY_MODE=adaptive` for S3).']
    retry: helps
    examples:
      - 'ClientError: An error occurred (SlowDown) when calling the PutObject operation: Please reduce your request rate.'
      - 'OSError: AWS Error SLOW_DOWN during GetObject operation'
      - 'Error: The object a exceeded the rate limit for object mutation operations'
      - 'HttpResponseError: Egress is over the account limit.'
    near_misses: ['max_concurrent_requests = 10']

  - id: extension-lock-stale
    cause: config
    patterns:
      - 'Using (?P<folder>\S+) as PyTorch extensions root'
    when: {not nearby: '(?:Building extension module|Emitting ninja build|Creating extension directory).*(?:\n.*(?:extensions root|Allowing ninja|TORCH_CUDA_ARCH_LIST|warnings\.warn).*)*\s*$'}
    only_at_end: true
    title: The job seems to be waiting for a stale build lock
    explanation: The log ends where PyTorch takes the lock on an extension's build, and no rank went on to build or load it. A build that was killed leaves its lock file behind, and later jobs wait for ever.
    fix:
      - Stop the job. When nothing else is compiling, delete the file named `lock` in the extension's folder under `{folder}`, and start again.
      - Give each job its own `TORCH_EXTENSIONS_DIR` to prevent it.
    retry: after_fix
    fix_by: user
    examples:
      - |
        Loaded 4 shards
        Using /home/ana/.cache/torch_extensions/py311_cu121 as PyTorch extensions root...
    near_misses:
      - |
        Using /home/ana/.cache/torch_extensions/py311_cu121 as PyTorch extensions root...
        Loading extension module cpu_adam...
      - |
        Building extension module cpu_adam...
        Using /home/ana/.cache/torch_extensions/py311_cu121 as PyTorch extensions root...

  - id: download-lock-stale
    cause: config
    patterns:
      - 'Still waiting to acquire lock on (?P<lock_file>\S+) \(elapsed: (?P<seconds>\d+)'
    when: {seconds: '>= 900', not nearby: '\dB/s|[kMG]B/s'}
    only_at_end: true
    title: The job is waiting for a download's lock
    explanation: The job has waited {seconds} seconds for `{lock_file}`. Another process is downloading the same file, or a killed one left the lock behind.
    fix:
      - If no other job is downloading it, stop this one, delete that lock file and start again.
      - Download the model once before you submit, so that jobs only read the cache.
    retry: after_fix
    fix_by: user
    examples:
      - 'Still waiting to acquire lock on /cache/hub/.locks/models--lab--base/41ab.lock (elapsed: 1800.2 seconds)'
    near_misses:
      - 'Still waiting to acquire lock on /cache/hub/.locks/models--lab--base/41ab.lock (elapsed: 10.0 seconds)'
