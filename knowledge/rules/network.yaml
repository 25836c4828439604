# Names, connections, TLS, proxies, HTTP statuses, git and ssh.
version: 1
clues:
  # The address that the job tried. A chained traceback can name it far from the first error.
  - when: {line: &pool 'ConnectionPool\(host=''(?P<remote_host>[^'']+)'', port=(?P<remote_port>\d+)'}
  - when: {line: '(?:[Cc]onnect to (?:host )?|dial tcp |ECONNREFUSED |to the server |ipv4:|call failed \('')(?P<remote_host>[\w.-]+)(?::| port |'', )(?P<remote_port>\d+)'}
  - when: {nearby: *pool}
  - when: {traceback: 'urllib3/', log: *pool}
  - when: {line: '(?:resolve host(?:name| address)?:? |Failed to resolve |lookup |host=)[''‘]?(?P<remote_host>[\w.-]*\w)'}
  - when: {line: 'https?://(?P<remote_host>[\w.-]*\w)'}
  - when: {traceback: 'urllib/request\.py', log: '(?s).*Downloading[^\n]{0,20}https?://(?P<remote_host>[\w.-]*\w)'}

  - when: {remote_host: '^(?:localhost|127\.|0\.0\.0\.0|::1$)'}
    set: {remote_is: local}
  - when: {remote_host: '\.(?:com|org|net|edu|gov|co|io|ai|dev|cn|de|uk|fr|ch|ca|jp)$'}
    set: {remote_is: outside}
  - when: {remote_host: '^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.|\.(?:svc|local|internal)$|^[\w-]+$'}
    set: {remote_is: inside}
  - when: {traceback: ' in _?(?:download\w*|\w+_download|urlretrieve|load_state_dict_from_url):'}
    set: {remote_is: outside}

  # How to give a library its files without a network.
  - when: {traceback: 'torch/hub\.py'}
    set: {offline_step: 'Load the model once on a login node, with `TORCH_HOME` set to a shared folder, and set the same in the job.'}
  - when: {traceback: 'torchvision/datasets/'}
    set: {offline_step: 'Download the dataset once on a login node, and give the job the same `root` with `download=False`.'}
  - when: {traceback: 'huggingface_hub/'}
    set: {offline_step: 'Download the files on a login node into the `HF_HOME` that the job uses, and set `HF_HUB_OFFLINE=1` in the job.'}
  - when: {traceback: 'tiktoken/'}
    set: {offline_step: 'Load the encoding once on a login node, with `TIKTOKEN_CACHE_DIR` set to a shared folder, and set the same in the job.'}
  - when: {traceback: 'clip/clip\.py'}
    set: {offline_step: 'Run `clip.load` once on a login node, so that the job finds the weights in `~/.cache/clip` or its `download_root`.'}
  - when: {traceback: 'keras/.* in get_file'}
    set: {offline_step: 'Download the file once on a login node, so that the job finds it in `~/.keras` or `KERAS_HOME`.'}

rules:
  - id: dns-failure
    cause: network
    patterns:
      - 'Name or service not known'
      - 'Temporary failure in name resolution'
      - 'nodename nor servname provided'
      - 'No address associated with hostname'
      - 'Could not resolve host'
      - 'getaddrinfo (failed|ENOTFOUND|EAI_AGAIN)'
      - 'unable to resolve host address'
      - 'lookup \S+.*: (no such host|server misbehaving)'
    unless: ['network addresses of .* cannot be retrieved']
    title: A host name could not be resolved
    explanation: The job could not look up {remote_host|a host name}. The name is wrong, or this node has no DNS for it. Compute nodes often have no internet access.
    fix:
      - when: {not remote_is: 'outside'}
        step: Check the name from the node with `getent hosts {remote_host|HOST}`.
      - &offline
        when: {not remote_is: 'inside|local'}
        step: '{offline_step|Download what the job needs beforehand on a login node, and read it from disk.}'
      - &proxy
        when: {not remote_is: 'inside|local'}
        step: If your site has a proxy for compute nodes, set `https_proxy` and `http_proxy` in the job.
    advice:
      determined:
        fix:
          - If the cluster relies on `/etc/hosts`, mount it with `task_container_defaults.bind_mounts`. Podman 4 and later do not pass it in.
          - Check that every node's copy lists the master, login and compute nodes.
          - For an outside site, set your site's `https_proxy`.
      kubernetes:
        fix:
          - Check the name. Pods find each other only through a Service, once the other pod is ready.
          - If it is right, ask an administrator about cluster DNS and network policies.
    situations:
      - when: {last_code: 'gethostbyname\((?:socket\.)?(?:gethostname|getfqdn)\(', not platform: 'determined'}
        explanation: The node could not look up its own host name, which the job needs in order to tell its peers where it is.
        fix: ['Add the name that `hostname` prints to `/etc/hosts`, with the node''s address. In Docker, use `--add-host`.']
        example: |
          Traceback (most recent call last):
            File "/home/ana/tune.py", line 12, in <module>
              address = socket.gethostbyname(socket.gethostname())
          socket.gaierror: [Errno -2] Name or service not known
    examples:
      - 'socket.gaierror: [Errno -2] Name or service not known'
      - 'urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name resolution>'
      - 'socket.gaierror: [Errno 8] nodename nor servname provided, or not known'
      - 'socket.gaierror: [Errno -5] No address associated with hostname'
      - 'curl: (6) Could not resolve host: data.example.org'
      - 'socket.gaierror: [Errno 11001] getaddrinfo failed'
      - "wget: unable to resolve host address 'data.example.org'"
      - 'dial tcp: lookup minio on 10.96.0.10:53: no such host'
    near_misses: ['Resolving data.example.org... 192.0.2.4']

  - id: network-unreachable
    cause: network
    weight: generic
    patterns:
      - '[Nn]etwork is unreachable'
      - '[Nn]o route to host'
      - '\[Errno 99\] Cannot assign requested address'
    title: No network route from this node
    explanation: The node has no route to {remote_host|the address that the job tried}[[ on port {remote_port}]]. Compute nodes are often cut off from the internet.
    fix:
      - *offline
      - *proxy
      - when: {not remote_is: 'outside'}
        step: If the address is inside the cluster, check that it is up and not behind a firewall.
    retry: after_fix
    situations:
      - when: {line: 'Errno 99', traceback: '\.bind\(| in (?:server_bind|create_server)'}
        title: The job tried to listen on an address it does not have
        explanation: The code[[ at {place}]] tried to listen on an address that belongs to none of this node's interfaces.
        fix: ['Listen on `127.0.0.1`, or on this node''s own address if other nodes must connect. In a container without IPv6, avoid `localhost` and `::1`.']
        fix_by: user
        example: |
          Traceback (most recent call last):
            File "/home/ana/serve.py", line 9, in <module>
              server.bind((address, 7000))
          OSError: [Errno 99] Cannot assign requested address
      - when: {remote_is: 'inside|local'}
        explanation: The node has no route to {remote_host|the address that the job tried}[[ on port {remote_port}]], which is inside the cluster. That host is down, or a firewall blocks it.
        example: 'ssh: connect to host 10.0.4.2 port 22: No route to host'
    examples:
      - 'OSError: [Errno 101] Network is unreachable'
      - 'ssh: connect to host n2 port 22: No route to host'
      - 'OSError: [Errno 99] Cannot assign requested address'
    near_misses: ['Network interface: ib0']

  - id: connection-refused
    cause: network
    weight: generic
    patterns:
      - '[Cc]onnection refused'
      - 'ECONNREFUSED'
      - 'curl: \(7\) Failed'
      - 'The connection to the server \S+ was refused'
      - 'failed to connect to all addresses'
    title: A connection was refused
    explanation: Nothing was listening at {remote_host|the address that the job tried}[[, port {remote_port}]]. The service is down or not up yet, or the host or port is wrong.
    fix: ['Check the address, and read that service''s own log. If the job starts it, wait until it is ready before connecting.', 'If the service was only down for a while, a retry will work once it is back.']
    situations:
      - when: {traceback: 'multiprocessing/(?:resource_sharer|managers)\.py'}
        title: A helper process of the job had died
        explanation: The job could not reach one of its own processes, such as a data loader worker. That process had already exited, so the network is not at fault.
        fix: ['Look for that process''s error, or for a kill for lack of memory. With `num_workers=0`, a data loader raises its error directly.']
        example: |
          Traceback (most recent call last):
            File "/usr/lib/python3.11/multiprocessing/resource_sharer.py", line 86, in get_connection
              c = Client(address, authkey=process.current_process().authkey)
          ConnectionRefusedError: [Errno 111] Connection refused
      - when: {line: 'to the server localhost:8080 was refused'}
        explanation: '`kubectl` tried localhost:8080, which it does when it finds no kubeconfig.'
        fix: ['Point `KUBECONFIG` at the cluster''s config file, and check that the job can read it.']
        example: 'The connection to the server localhost:8080 was refused - did you specify the right host or port?'
      - when: {remote_is: local}
        explanation: Nothing was listening on this node at {remote_host|localhost}[[, port {remote_port}]]. The server that the job expects there has crashed, is still starting or runs on another machine.
        fix:
          - If the job starts that server, read its log, and wait until it answers[[ on port {remote_port}]] before connecting. Loading a model can take minutes.
          - If it runs elsewhere, such as on the login node, use that machine's name instead of {remote_host|localhost}.
        fix_by: user
        example: 'requests.exceptions.ConnectionError: HTTPConnectionPool(host=''localhost'', port=8000): Max retries exceeded with url: /v1/models (Caused by NewConnectionError(''[Errno 111] Connection refused''))'
      - when: {remote_is: outside}
        explanation: The connection to {remote_host|an outside site}[[ on port {remote_port}]] was refused. Either that service is down, or a firewall keeps this node off the internet.
        fix: [*offline, *proxy]
        example: 'curl: (7) Failed to connect to data.example.org port 443: Connection refused'
    examples:
      - 'ConnectionRefusedError: [Errno 111] Connection refused'
      - 'Error: connect ECONNREFUSED 127.0.0.1:5000'
      - 'curl: (7) Failed to connect to db port 80'
      - 'The connection to the server localhost:8080 was refused - did you specify the right host or port?'
      - 'status = StatusCode.UNAVAILABLE details = "failed to connect to all addresses"'
    near_misses: ['Connection established to db:5432']

  - id: connection-timeout
    cause: network
    weight: generic
    patterns:
      - '[Cc]onnection timed out'
      - 'Read timed out'
      - '\b(Connect|Read)Timeout(Error)?[:(]'
      - 'dial tcp \S+ i/o timeout'
      - 'urlopen error timed out'
      - 'handshake (operation timed out|timeout)'
      - 'curl: \(28\)'
      - 'Could not connect to the endpoint URL'
      - 'Failed to establish a new connection'
      - 'CondaHTTPError: HTTP 000'
      - '\b(API|FS)TimeoutError\b'
    unless: ['[Cc]onnection refused|[Nn]etwork is unreachable|[Nn]o route to host']
    title: A connection timed out or could not be made
    explanation: The job got no answer from {remote_host|a server}[[ on port {remote_port}]]. It may be slow or down, or a firewall may block this node.
    fix:
      - Retry once. If it fails again, test the address from a compute node, which may have no internet access.
      - *offline
      - *proxy
    situations:
      - when: {line: 'Read timed out|ReadTimeout'}
        title: A server was too slow to answer
        explanation: The job connected to {remote_host|a server}[[ on port {remote_port}]], but the answer did not come in time. The server is slow or overloaded.
        fix:
          - when: {remote_host: 'huggingface\.co|hf\.co'}
            step: Set `HF_HUB_DOWNLOAD_TIMEOUT=120` and `HF_HUB_ETAG_TIMEOUT=60`, or download the files before the job.
          - Retry, with a longer timeout on the request. If many ranks ask at once, let one fetch for all.
          - when: {remote_is: 'inside|local'}
            step: Read that server's log, to see whether it was stuck or had too many requests.
        example: 'requests.exceptions.ReadTimeout: HTTPConnectionPool(host=''localhost'', port=8000): Read timed out. (read timeout=60)'
    examples:
      - 'TimeoutError: [Errno 110] Connection timed out'
      - "requests.exceptions.ReadTimeout: HTTPSConnectionPool(host='data.example.org', port=443): Read timed out. (read timeout=10)"
      - 'Error: dial tcp 10.0.0.3:443: i/o timeout'
      - 'urllib.error.URLError: <urlopen error timed out>'
      - 'Error: net/http: TLS handshake timeout'
      - 'curl: (28) Operation too slow'
      - 'botocore.exceptions.EndpointConnectionError: Could not connect to the endpoint URL: "https://s3.example.org/b"'
      - 'NewConnectionError: Failed to establish a new connection: [Errno 16] Device or resource busy'
      - 'CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://mirror.example.org/repodata.json>'
    near_misses: ['connect_timeout=60, read_timeout=600']

  - id: connection-dropped
    cause: network
    role: symptom
    weight: generic
    patterns:
      - '[Cc]onnection reset by peer'
      - 'Remote end closed connection without response'
      - 'Connection broken: '
      - 'ContentTooShortError'
      - 'RPC failed; curl'
      - 'EOF occurred in violation of protocol'
      - 'Consistency check failed: file should be of size'
    title: A connection was cut
    explanation: The other end[[, {remote_host},]] closed the connection partway. If it was another process of this job, that process failed first.
    fix: ['For a download, retry. Otherwise read the other process''s log for the first error.']
    examples:
      - 'ConnectionResetError: [Errno 104] Connection reset by peer'
      - 'http.client.RemoteDisconnected: Remote end closed connection without response'
      - "requests.exceptions.ChunkedEncodingError: ('Connection broken: IncompleteRead(41 bytes read)')"
      - 'urllib.error.ContentTooShortError: <urlopen error retrieval incomplete>'
      - 'error: RPC failed; curl 18 transfer closed with outstanding read data remaining'
      - 'ssl.SSLEOFError: EOF occurred in violation of protocol (_ssl.c:1129)'
    near_misses: ['Connection to n2 closed.']

  - id: port-in-use
    cause: network
    weight: generic
    patterns: ['[Aa]ddress already in use', 'port is already allocated']
    details: ['(?:on address \(''[^'']*'', |Bind for [\d.]+:|addr=''tcp://[^'']*:|listen tcp [\d.]*:)(?P<port>\d+)']
    title: The port is already in use
    explanation: Another process on the node is listening on the port that the job wants[[, {port}]].
    fix: ['Use a port of the job''s own, derived from its id, and check for processes left by an earlier run.']
    retry: after_fix
    fix_by: user
    examples: ['OSError: [Errno 98] Address already in use', 'Bind for 0.0.0.0:8888 failed: port is already allocated']
    near_misses: ['Listening on 0.0.0.0:8888']

  - id: tls-failure
    cause: network
    patterns:
      - '(?i)certificate.verify.failed'
      - 'x509: certificate '
      - 'SSL certificate problem'
      - 'server certificate verification failed'
      - 'ERROR: cannot verify \S+ certificate'
      - 'SSL: WRONG_VERSION_NUMBER'
    title: A secure connection could not be verified
    explanation: The certificate of {remote_host|the server} could not be verified. The job's CA certificates may be missing or out of date, or a proxy may intercept the traffic.
    fix:
      - &certificates Update `ca-certificates` and `certifi`, or point `SSL_CERT_FILE` and `REQUESTS_CA_BUNDLE` at your site's bundle. Do not turn verification off.
    retry: after_fix
    situations:
      - when: {line: WRONG_VERSION_NUMBER}
        explanation: The job spoke TLS to {remote_host|a server} or its proxy, which answered in plain HTTP.
        fix: ['Check the scheme and port. The address in `https_proxy` normally starts with `http://`, and so does that of a local server.']
        example: 'ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version number (_ssl.c:1006)'
      - when: {line: 'has expired'}
        explanation: The certificate of {remote_host|the server}, or a root certificate that the job checks it with, has expired.
        fix:
          - If a browser refuses the site too, only its owner can renew it. Get the file from a mirror meanwhile.
          - *certificates
        example: 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: certificate has expired'
    examples:
      - 'ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate'
      - 'Unable to connect to the server: x509: certificate signed by unknown authority'
      - 'curl: (60) SSL certificate problem: certificate has expired'
      - 'fatal: unable to access: server certificate verification failed. CAfile: none'
      - "ERROR: cannot verify data.example.org's certificate"
      - 'ssl.SSLError: [SSL: WRONG_VERSION_NUMBER] wrong version number'
    near_misses: ['InsecureRequestWarning: Adding certificate verification is strongly advised.']

  - id: proxy-failure
    cause: network
    weight: decisive
    patterns: ['(Cannot|Unable to) connect to proxy', 'Tunnel connection failed: \d+', 'Proxy Authentication Required', 'proxyconnect tcp: ', 'from proxy after CONNECT', 'CONNECT tunnel failed', 'Could not resolve proxy']
    unless: ['Retrying|(?i:failed to pull)']
    title: The proxy did not pass the request on
    explanation: The job's proxy did not pass on a request[[ for {remote_host}]]. It is unreachable, wants a login or blocks this site.
    fix: ['Check `http_proxy` and `https_proxy` inside the job, and list internal hosts in `no_proxy`. If the site is blocked, ask an administrator.']
    retry: after_fix
    situations:
      - when: {line: '\b407\b'}
        explanation: The job's proxy wants a login (407) before it passes on requests[[ for {remote_host}]].
        fix: ['Set `https_proxy` to the address that your site gives for jobs, with its login, and list internal hosts in `no_proxy`.']
        example: 'OSError: Tunnel connection failed: 407 Proxy Authentication Required'
      - when: {line: '(?:failed:|code|response) 403\b'}
        explanation: The job's proxy answered, but does not allow {remote_host|this site} (403).
        fix: ['Ask an administrator to allow it, or download beforehand on a login node. If the host is internal, list it in `no_proxy`.']
        example: 'curl: (56) CONNECT tunnel failed, response 403'
    examples:
      - "requests.exceptions.ProxyError: Max retries exceeded (Caused by ProxyError('Cannot connect to proxy.'))"
      - 'OSError: Tunnel connection failed: 403 Forbidden'
      - 'HTTP Error 407: Proxy Authentication Required'
      - 'Error: proxyconnect tcp: dial tcp 10.0.0.1:3128: connect: connection refused'
      - 'curl: (56) Received HTTP code 403 from proxy after CONNECT'
      - 'curl: (56) CONNECT tunnel failed, response 403'
      - 'curl: (5) Could not resolve proxy: proxy'
    near_misses: ['https_proxy=http://proxy:3128']

  - id: http-unauthorized
    cause: credentials
    weight: generic
    patterns:
      - '\b40[13] Client Error'
      - '(HTTP Error|ERROR|returned error:|Error code:) 40[13]\b'
      - '\b401:? Unauthorized'
      - '\b403:? Forbidden'
      - 'You must be logged in to the server'
      - 'failed with error code 40[13]\b'
    unless: ['HTTP/[\d.]+" 40']
    details: &url ['for url:? \W?(?P<url>https?://[^\s?''"]*[\w/])']
    title: A server refused the job's credentials
    explanation: The request[[ to {url}]] was refused because its token is missing, expired or lacks access.
    fix: ['Check that the token reaches the job''s environment, is still valid and may use that resource. A signed link may have expired.']
    retry: after_fix
    fix_by: user
    situations:
      - when:
          line: '\b403\b'
          <<: &public-download
            traceback: '(?:/(?P<downloader>torchvision|torchaudio|torchtext|torch_geometric|torch|timm|keras|sklearn|tensorflow_datasets|ogb|dgl|clip|whisper)/(?:\S*/)?(?:hub|\w*download\w*|utils|url|_base|\w+_utils|clip|__init__)\.py in \w*(?:download|retrieve|fetch|get_file)| in urlretrieve:)'
            not nearby: '(?i)Signature=|token=|huggingface\.co'
        title: A public download is no longer served
        cause: network
        explanation: The server answered 403 when {downloader|the job} tried to download a dataset or weights[[, for {place}]]. No token is involved. The file has moved, or the server or a proxy refuses this client.
        fix: &fetch-it-yourself
          - when: {downloader: '.'}
            step: Upgrade {downloader}, since newer releases often have a working address or mirror.
          - Download the files by hand or from a mirror, and put them in the folder or cache that the code reads, so that it skips the download.
          - when: {not downloader: '.'}
            step: If the address works in a browser, send a `User-Agent` header, since some servers refuse Python's. Otherwise correct the address.
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              digits = USPS("data", download=True)
            File "/env/lib/python3.11/site-packages/torchvision/datasets/utils.py", line 12, in download_url
              _urlretrieve(url, fpath)
          urllib.error.HTTPError: HTTP Error 403: Forbidden
    examples:
      - 'requests.exceptions.HTTPError: 401 Client Error: Unauthorized for url: https://api.example.org/v1/data'
      - 'urllib.error.HTTPError: HTTP Error 403: Forbidden'
      - 'Error: unexpected status 401 Unauthorized'
      - 'Error: unexpected status 403 Forbidden'
      - 'error: You must be logged in to the server (Unauthorized)'
      - 'MlflowException: API request to endpoint /api/2.0/runs failed with error code 401 != 200.'
    near_misses: ['step 401 loss 2.03', '10.0.0.4 - "GET /metrics HTTP/1.1" 401 Unauthorized']

  - id: http-not-found
    cause: not_found
    weight: generic
    patterns:
      - '\b404 Client Error'
      - '(HTTP Error|ERROR|returned error:|Error code:) (404|410)\b'
      - '[Cc]lient error [(''](404|410) '
    details: *url
    title: The server does not have that address
    explanation: The server has nothing at {url|the address that the job asked for}. It may have moved, or be private.[[ The call is in {place}.]]
    fix: ['Check the address, name and version. If the resource is private, supply a token.']
    retry: after_fix
    fix_by: user
    situations:
      - when: *public-download
        title: A public download is no longer served
        cause: not_found
        explanation: The server found nothing when {downloader|the job} tried to download a dataset or weights[[, for {place}]]. No token is involved. The file has moved or been withdrawn.
        fix: *fetch-it-yourself
        example: |
          Traceback (most recent call last):
            File "/home/ana/lab/train.py", line 12, in <module>
              digits = USPS("data", download=True)
            File "/env/lib/python3.11/site-packages/torchvision/datasets/utils.py", line 12, in download_url
              _urlretrieve(url, fpath)
          urllib.error.HTTPError: HTTP Error 404: Not Found
    examples:
      - 'requests.exceptions.HTTPError: 404 Client Error: Not Found for url: https://data.example.org/a.tar'
      - 'urllib.error.HTTPError: HTTP Error 404: Not Found'
      - 'httpx.HTTPStatusError: Client error ''404 Not Found'' for url ''https://a.example'''
    near_misses: ['10.0.0.4 - "GET /favicon.ico HTTP/1.1" 404 Not Found']

  - id: http-rate-limited
    cause: rate_limited
    weight: generic
    patterns:
      - '\b429 Client Error'
      - '(HTTP Error|ERROR|returned error:|Error code:) 429\b'
      - '\b429:? Too Many Requests'
      - 'API rate limit exceeded'
      - 'Too many users have viewed or downloaded this file'
    details: *url
    title: A server is limiting the job's requests
    explanation: The job sent too many requests[[ to {url}]]. Ranks and array tasks often share one allowance.
    fix: ['Wait and retry with backoff. Download once and share the copy, and use a token for a higher limit.']
    retry: helps
    examples:
      - 'requests.exceptions.HTTPError: 429 Client Error: Too Many Requests for url: https://api.example.org/v1'
      - 'urllib.error.HTTPError: HTTP Error 429: Too Many Requests'
      - 'Error: unexpected status 429 Too Many Requests'
      - 'Error: API rate limit exceeded for 192.0.2.4'
      - 'Too many users have viewed or downloaded this file recently.'
    near_misses: ['step 429 loss 2.03']

  - id: http-server-error
    cause: network
    weight: generic
    patterns:
      - '\b50[0234] Server Error'
      - '(HTTP Error|ERROR|returned error:) 50[0234]:'
      - '[Ss]erver error [(''](500|502|503|504) '
    details: *url
    title: A server that the job uses is failing
    explanation: The server[[ at {url}]] answered with an error of its own. This is usually temporary.
    fix: ['Retry later. If it persists, check that service''s status or log.']
    retry: helps
    examples:
      - 'requests.exceptions.HTTPError: 503 Server Error: Service Unavailable for url: https://api.example.org/v1'
      - 'urllib.error.HTTPError: HTTP Error 502: Bad Gateway'
      - 'httpx.HTTPStatusError: Server error ''503 Service Unavailable'' for url ''https://a.example'''
    near_misses: ['step 503 loss 2.03']

  - id: git-ssh-login
    cause: credentials
    patterns:
      - 'Permission denied \((publickey|gssapi|password|keyboard)'
      - 'fatal: Authentication failed for'
      - 'fatal: could not read (Username|Password) for'
      - 'HTTP Basic: Access denied'
      - 'Host key verification failed'
    details:
      - '(?:\w+@)(?P<host>[\w.-]+): Permission denied'
      - '(?:failed|Username|Password) for ''https?://(?:[^/@'']*@)?(?P<host>[\w.-]+)'
    title: git or ssh could not log in
    explanation: The job has no accepted key or token for {host|that host}, or does not trust the host's key. A batch job cannot answer a prompt.
    fix: ['Give the job a deploy key or token, and add the host''s verified key to `known_hosts`. Or clone before you submit.']
    retry: after_fix
    fix_by: user
    examples:
      - 'git@git.example.org: Permission denied (publickey).'
      - "fatal: Authentication failed for 'https://git.example.org/a/b.git/'"
      - "fatal: could not read Username for 'https://git.example.org': No such device or address"
      - 'remote: HTTP Basic: Access denied'
      - 'Host key verification failed.'
    near_misses: ["Warning: Permanently added 'n2' (ED25519) to the list of known hosts."]

  - id: git-not-found
    cause: not_found
    patterns: ['fatal: repository \S+ (not found|does not exist)', '(ERROR|remote): Repository not found', 'Remote branch \S+ not found in upstream', 'fatal: couldn''t find remote ref']
    details:
      - 'fatal: repository ''(?:\w+://(?:[^/@'']*@)?)?(?P<repository>[^'']+)'''
      - '(?:Remote branch|find remote ref) (?P<revision>\S+)'
    title: The git repository or branch was not found
    explanation: 'The repository[[ `{repository}`]] or the revision[[ `{revision}`]] does not exist, or is private to this login.'
    fix: ['Check the address, that the branch was pushed, and that the job''s login may read it.']
    retry: after_fix
    fix_by: user
    examples: ["fatal: repository 'https://git.example.org/a/b/' not found", 'ERROR: Repository not found.', 'fatal: Remote branch dev not found in upstream origin', "fatal: couldn't find remote ref dev"]
    near_misses: ['fatal: not a git repository (or any of the parent directories): .git']
