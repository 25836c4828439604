# What each kind of platform needs in its namespaces, to read and for each action.
# A test holds this equal to bot/platforms/kubernetes/rights.py.
kubernetes:
  read:
    - {apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [get, list]}
    - {apiGroups: [""], resources: [pods/log], verbs: [get]}
    - {apiGroups: [""], resources: [events, resourcequotas], verbs: [list]}
    - {apiGroups: [batch, batch.volcano.sh], resources: [jobs], verbs: [get, list]}
    - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [get, list]}
    - {apiGroups: [kubeflow.org], resources: [pytorchjobs, tfjobs, jaxjobs, xgboostjobs, paddlejobs, mpijobs], verbs: [get, list]}
    - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [get, list]}
    - {apiGroups: [ray.io], resources: [rayjobs, rayclusters], verbs: [get, list]}
    - {apiGroups: [scheduling.volcano.sh], resources: [podgroups], verbs: [list]}
    - {apiGroups: [kueue.x-k8s.io], resources: [workloads], verbs: [list]}
  retry:
    - {apiGroups: [""], resources: [pods], verbs: [create]}
    - {apiGroups: [batch, batch.volcano.sh], resources: [jobs], verbs: [create]}
    - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [create]}
    - {apiGroups: [kubeflow.org], resources: [pytorchjobs, tfjobs, jaxjobs, xgboostjobs, paddlejobs, mpijobs], verbs: [create]}
    - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [create]}
    - {apiGroups: [ray.io], resources: [rayjobs], verbs: [create]}
  cancel:
    - {apiGroups: [""], resources: [pods], verbs: [patch, delete]}
    - {apiGroups: [batch], resources: [jobs], verbs: [patch, delete]}
    - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [patch, delete]}
    - {apiGroups: [kubeflow.org], resources: [pytorchjobs, tfjobs, jaxjobs, xgboostjobs, paddlejobs, mpijobs], verbs: [patch, delete]}
    - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [patch, delete]}
    - {apiGroups: [ray.io], resources: [rayjobs], verbs: [patch, delete]}
    - {apiGroups: [kueue.x-k8s.io], resources: [workloads], verbs: [patch]}
    - {apiGroups: [bus.volcano.sh], resources: [commands], verbs: [create]}
  cleanup:
    - {apiGroups: [""], resources: [pods], verbs: [delete]}
    - {apiGroups: [batch, batch.volcano.sh], resources: [jobs], verbs: [delete]}
    - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [delete]}
    - {apiGroups: [kubeflow.org], resources: [pytorchjobs, tfjobs, jaxjobs, xgboostjobs, paddlejobs, mpijobs], verbs: [delete]}
    - {apiGroups: [trainer.kubeflow.org], resources: [trainjobs], verbs: [delete]}
    - {apiGroups: [ray.io], resources: [rayjobs], verbs: [delete]}
ray:
  restart:
    - {apiGroups: [""], resources: [pods], verbs: [delete]}
pharia:
  restart:
    - {apiGroups: [""], resources: [pods], verbs: [delete]}
nemo:
  read:
    - {apiGroups: [nvidia.com], resources: [nemotrainingjobs], verbs: [list]}
  cleanup:
    - {apiGroups: [nvidia.com], resources: [nemotrainingjobs], verbs: [get, delete]}
