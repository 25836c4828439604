version: 1
rules:
  - id: cloud-no-capacity
    cause: capacity
    patterns:
      - 'InsufficientInstanceCapacity'
      - 'ZONE_RESOURCE_POOL_EXHAUSTED'
      - 'does not have enough resources available to fulfill'
      - 'Unable to provision requested ML compute capacity'
      - 'Failed to provision all possible launchable resources'
      - 'There is no more capacity in the zone'
    details:
      - '(?:\bzone ["''](?:projects/\S+/zones/)?|Availability Zone you requested \()(?P<zone>[\w-]+)'
      - 'sufficient (?P<machine>\w+\.\w+) capacity'
    title: The cloud has no such machines free
    explanation: The provider could not supply {machine|the machine type} in {zone|that zone}.
    fix:
      - Try another zone or machine type, or reserve capacity. It may also be free later.
    retry: helps
    examples:
      - 'An error occurred (InsufficientInstanceCapacity) when calling the RunInstances operation'
      - 'Code: ZONE_RESOURCE_POOL_EXHAUSTED'
      - 'The zone does not have enough resources available to fulfill the request.'
      - 'CapacityError: Unable to provision requested ML compute capacity.'
      - 'sky.exceptions.ResourcesUnavailableError: Failed to provision all possible launchable resources.'
      - 'There is no more capacity in the zone "europe-west4-a"'
    near_misses:
      - 'Provisioning 2 instances in zone a'

  - id: cloud-quota
    cause: quota
    patterns:
      - 'The account-level service limit'
      - 'Quota ''\w+'' exceeded'
      - 'quota metrics exceed quota limits'
      - '\((Vcpu|Instance)LimitExceeded\)'
      - 'results in exceeding approved \S+ .*quota'
    details:
      - '(?:Quota ''|service limit ''|exceed quota limits: |exceeding approved )(?P<quota>[^'']+?)(?:''| quota|$)'
      - '(?:Limit: |'' is )(?P<limit>\d+)'
      - 'in region (?P<region>[\w-]+)'
    title: The cloud account's quota is used up
    explanation: 'The request would take the account over its limit[[ of {limit}]] for {quota|that kind of machine} in {region|this region}.'
    fix:
      - Stop machines that are idle, use another region, or ask the provider to raise the quota.
    retry: after_fix
    fix_by: admin
    examples:
      - 'ResourceLimitExceeded: The account-level service limit ''ml.g5.xlarge for training job usage'' is 0 Instances'
      - 'Quota ''NVIDIA_A100_GPUS'' exceeded. Limit: 0.0 in region us-central1.'
      - 'The following quota metrics exceed quota limits: custom_model_training_nvidia_t4_gpus'
      - 'An error occurred (VcpuLimitExceeded) when calling the RunInstances operation'
      - 'Operation could not be completed as it results in exceeding approved standardNCFamily Cores quota.'
    near_misses:
      - 'Quota ''CPUS'': 8 of 24 in use'
