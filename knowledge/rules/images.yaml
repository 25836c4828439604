# Pulling container images. A full disk during a pull is in containers.yaml.
version: 1
rules:
  - id: image-not-found
    cause: image
    patterns:
      - 'manifest unknown'
      - 'MANIFEST_UNKNOWN'
      - 'manifest for \S+ not found'
      - 'failed to resolve (reference|image) \S+ \S+ not found'
      - 'code = NotFound desc = failed to pull'
      - '/manifests/\S+ returned error code: 404'
      - 'name unknown: '
      - 'No such image: '
    details: &image ['(?:[Ii]mage \\?"|docker://|manifest for |No such image: )(?P<image>[^"\s\\]*\w)']
    title: The image or its tag does not exist
    explanation: The registry answered, but it does not have {image|that image}.
    fix: ['Check the name and tag for typos, and that the build pushed it to this registry.']
    retry: after_fix
    fix_by: user
    examples:
      - 'FATAL:   Unable to handle docker://ubuntu:99 uri: reading manifest 99 in docker.io/library/ubuntu: manifest unknown'
      - 'GET https://ghcr.io/v2/a/b/manifests/v9: MANIFEST_UNKNOWN'
      - 'Error response from daemon: manifest for team/trainer:v9 not found'
      - 'Failed to pull image "r.example/t:v9": rpc error: code = NotFound desc = failed to pull and unpack image "r.example/t:v9": failed to resolve reference "r.example/t:v9": r.example/t:v9: not found'
      - '[ERROR] URL https://nvcr.io/v2/nvidia/pytorch/manifests/99.01 returned error code: 404 Not Found'
      - 'Error response from daemon: name unknown: The repository does not exist in the registry'
      - 'Error response from daemon: No such image: trainer:latest'
    near_misses: ['Writing manifest to image destination']

  - id: image-denied-or-missing
    cause: image
    weight: decisive
    patterns:
      - 'repository does not exist or may require'
      - 'requested access to the resource is denied'
    details: *image
    title: The image is private or does not exist
    explanation: The registry refused {image|the image}. It gives the same answer for a wrong name as for a private image pulled without a login.
    fix:
      - Check the full name, including the registry's host. A locally built image must be pushed first.
      - If it is private, log in to the registry, or on Kubernetes set `imagePullSecrets`.
    retry: after_fix
    fix_by: user
    examples:
      - 'Failed to pull image "trainer:v1": pull access denied, repository does not exist or may require authorization: server message: insufficient_scope: authorization failed'
      - 'FATAL:   While making image from oci registry: reading manifest v1: denied: requested access to the resource is denied'
      - "denied: requested access to the resource is denied\nunauthorized: authentication required"
    near_misses: ['Normal Pulling pod/x: Pulling image "trainer:v1"']

  - id: image-pull-unauthorized
    cause: credentials
    weight: decisive
    patterns:
      - 'unauthorized: (authentication required|incorrect username or password)'
      - 'failed to authorize: failed to fetch (anonymous|oauth) token.*\b40[13]\b'
      - '(?i)(failed|unable) to pull .*(401 Unauthorized|403 Forbidden|unauthorized:)'
      - 'no basic auth credentials'
      - 'unable to retrieve auth token: invalid username/password'
      - '(/manifests/|proxy_auth)\S* returned error code: 40[13]'
      - 'denied: Your authorization token has expired'
    details: *image
    unless:
      - 'requested access to the resource is denied'
    title: The registry rejected the login
    explanation: Pulling {image|the image} needs credentials that are missing, expired or not valid for it.
    fix:
      - Renew the registry login, and check that the account may read this image. For NGC the user name is `$oauthtoken`.
      - Put it where the runtime looks, in `imagePullSecrets`, `apptainer registry login` or `~/.config/enroot/.credentials`.
    retry: after_fix
    fix_by: user
    advice:
      kubernetes:
        fix:
          - Check that `imagePullSecrets` names a Secret in the job's own namespace.
          - Renew the token in it, and check that the account may read this image.
      determined:
        fix: ['Set a valid `username` and `password` under `environment.registry_auth`.']
    examples:
      - 'Error response from daemon: unauthorized: authentication required'
      - 'Failed to pull image "nvcr.io/a/b:1": failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized'
      - 'Error response from daemon: Head "https://r.example/v2/t/manifests/1": no basic auth credentials'
      - 'FATAL:   While performing build: unable to retrieve auth token: invalid username/password'
      - '[ERROR] URL https://nvcr.io/v2/a/b/manifests/1 returned error code: 401 Unauthorized'
      - 'denied: Your authorization token has expired. Reauthenticate and try again.'
    near_misses: ['[INFO] Authenticating with user: <anonymous>']

  - id: image-pull-rate-limit
    cause: rate_limited
    weight: decisive
    patterns:
      - '(?i)toomanyrequests: '
      - 'reached your (unauthenticated )?pull rate limit'
      - '(?i)failed to pull .*429 Too Many Requests'
      - 'pull QPS exceeded'
    details: *image
    title: The registry's pull limit was reached
    explanation: Too many images were pulled in a short time[[, so the registry refused {image}]]. A cluster's nodes often share one address, and so one anonymous allowance.
    fix:
      - Pull with a registry login, or from your site's mirror.
      - Or keep a copy of the image on shared storage. Otherwise wait, which can take hours.
    retry: helps
    examples:
      - 'Failed to pull image "python:3.12": 429 Too Many Requests - Server message: toomanyrequests: You have reached your pull rate limit.'
      - 'Failed to pull image "t:1": pull QPS exceeded'
    near_misses: ['ratelimit-remaining: 76;w=21600']

  - id: image-registry-unreachable
    cause: image
    weight: decisive
    patterns:
      - '(?i)(failed|unable) to pull .*(dial tcp|i/o timeout|no such host|x509: |TLS handshake timeout|HTTP response to HTTPS)'
      - 'Back-off pulling image .*(dial tcp|i/o timeout|no such host|x509: )'
      - '(pinging (container|docker) registry|Unable to handle docker://).*(dial tcp|x509: |timeout)'
    details: *image
    title: The image's registry cannot be reached
    explanation: The node could not make a working connection to the registry for {image|the image}.
    fix:
      - Check the registry's host and port in the image name.
      - If they are right, ask an administrator about the node's DNS, proxy and trusted certificates, or use a local mirror.
    retry: after_fix
    examples:
      - {log: 'Warning Failed pod/x: Failed to pull image "127.0.0.1:1/t:v9": failed to do request: Head "http://127.0.0.1:1/v2/t/manifests/v9": dial tcp 127.0.0.1:1: connect: connection refused', facts: {reason: ImagePullBackOff}, state: pending}
      - 'Back-off pulling image "r.example/t:1": ErrImagePull: dial tcp: lookup r.example: no such host'
      - 'FATAL:   While making image from oci registry: pinging container registry r.example: dial tcp 10.0.0.3:443: i/o timeout'
    near_misses: ['Successfully pulled image "r.example/t:1" in 41s']

  - id: image-bad-name
    cause: image
    patterns: ['invalid reference format', 'InvalidImageName', 'Invalid image reference', 'short-name \S+ did not resolve', 'is not present with pull policy of Never']
    details: ['(?:[Ii]mage|short-name|image tag) \\?"(?P<image>[^"\\]+)', 'Invalid image reference: (?P<image>.+)']
    title: The image name cannot be used
    explanation: The image reference[[ `{image}`]] is malformed, incomplete, or names a local image that the node lacks. An unset variable often leaves a gap in it.
    fix: ['Write it in full and in lower case, as `registry/repository:tag`, and let the runtime pull it.']
    retry: after_fix
    fix_by: user
    examples:
      - 'docker: invalid reference format.'
      - 'Warning Failed pod/x: Error: InvalidImageName'
      - '[ERROR] Invalid image reference: docker://a b'
      - 'Error: short-name "trainer" did not resolve to an alias'
      - 'Container image "t:1" is not present with pull policy of Never'
    near_misses: ['Container image "t:1" already present on machine']

  - id: image-wrong-architecture
    cause: image
    patterns: ['no matching manifest for \S+ in the manifest list', 'no match for platform in manifest', 'no image found in (manifest list|image index) for architecture']
    details:
      - '(?:no matching manifest for|for architecture) (?P<architecture>[\w/]+)'
      - '[Ii]mage \\?"(?P<image>[^"\s\\]*\w)'
    title: The image is not built for this CPU
    explanation: The registry has {image|the image}, but not for this node's architecture[[, {architecture}]].
    fix: ['Use a multi-architecture tag, or rebuild with `--platform` set to the node''s, such as `linux/amd64`.']
    retry: after_fix
    fix_by: user
    examples:
      - 'no matching manifest for linux/arm64/v8 in the manifest list entries'
      - 'Failed to pull image "t:1": no match for platform in manifest: not found'
      - 'no image found in manifest list for architecture arm64, variant "v8", OS linux'
    near_misses: ['Platform: linux/amd64']

  - id: image-pull-failed
    cause: image
    role: symptom
    patterns:
      - 'Failed to pull image'
      - 'Back-off pulling image'
      - 'ImagePullBackOff'
      - 'ErrImagePull'
      - 'Unable to (pull|handle) (docker|library|oras|shub)://'
      - 'While making image from oci registry'
      - 'pyxis: failed to import docker image'
      - 'CannotPullContainerError'
    details: *image
    title: The image could not be pulled
    explanation: The node could not fetch {image|the job's image}, and the reason is not shown.
    fix: &pull-fix ['Pull it by hand to see why. Check the name and tag first, then the registry login.']
    retry: after_fix
    examples:
      - 'Warning Failed pod/x: Failed to pull image "t:1": context canceled'
      - 'Normal BackOff pod/x: Back-off pulling image "t:1"'
      - 'train-czf5z   0/1   ImagePullBackOff   0   3m'
      - 'Warning Failed pod/x: Error: ErrImagePull'
      - 'FATAL:   Unable to pull docker://t:1: unexpected end of stream'
      - 'FATAL:   While making image from oci registry: error fetching image to cache'
      - 'slurmstepd: error: pyxis: failed to import docker image'
      - 'CannotPullContainerError: pull image manifest has been retried 5 time(s)'
    near_misses: ['Normal Pulling pod/x: Pulling image "t:1"']

  - id: image-pull-status
    cause: image
    role: symptom
    facts: {reason: 'ImagePullBackOff|ErrImagePull|ErrImageNeverPull|InvalidImageName'}
    title: The image could not be pulled
    explanation: The node could not fetch {image|the job's image}, and the reason is no longer on record.
    fix: *pull-fix
    retry: after_fix
    examples: [{facts: {reason: ImagePullBackOff, image: 't:1'}, state: pending}]
    near_misses: [{facts: {reason: ContainerCreating, image: 't:1'}, state: pending}]
