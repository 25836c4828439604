image:
  # Build the Dockerfile and push it to a registry of yours. No image is published.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# A Secret that you create. Each key becomes an environment variable: SLACK_BOT_TOKEN,
# SLACK_APP_TOKEN, JOBDOCTOR_WEBHOOK_TOKEN, and each ${NAME} in the config.
existingSecret: jobdoctor

# The bot's config, as `jobdoctor init` writes it. The chart sets `listen`.
# A kubernetes platform without a `kubeconfig` is this cluster, and gets a Role in each of its
# `namespaces`. For PostgreSQL, set `database: ${DATABASE_URL}` and put that in the Secret.
config: {}

actions:
  # While false, the Roles are read-only and no platform offers an action.
  # True needs `config.on_call`, and grants what each platform's `disabled_actions` leaves on.
  enabled: false

rbac:
  create: true
  # A ClusterRole to list nodes, which tells a busy cluster from a job that fits no node, and shows their faults.
  listNodes: true
  # A Role to list events in the namespace default, where Kubernetes keeps those of nodes.
  listNodeEvents: true
  # Shows free GPUs, but lets the bot read the spec of every pod in the cluster.
  listAllPods: false

# More than one needs PostgreSQL.
replicas: 1

# The volume for SQLite. It is kept when the release is uninstalled.
persistence:
  size: 5Gi
  storageClass: ""
  existingClaim: ""

resources:
  requests: {cpu: 100m, memory: 512Mi}
  limits: {memory: 1Gi}

# For a kubeconfig, an ssh key, certificates or your own rules.
extraVolumes: []
extraVolumeMounts: []

podAnnotations: {}
# OpenShift assigns these ids itself: set runAsUser, runAsGroup and fsGroup to null there.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
nodeSelector: {}
tolerations: []
affinity: {}
