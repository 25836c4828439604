{{- $rules := include "jobdoctor.rules" . | fromYaml -}}
{{- define "jobdoctor.subjects" -}}
subjects:
  - kind: ServiceAccount
    name: {{ include "jobdoctor.name" . }}
    namespace: {{ .Release.Namespace | quote }}
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "jobdoctor.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "jobdoctor.labels" . | nindent 4 }}
automountServiceAccountToken: {{ not (empty $rules) }}
{{- if and .Values.rbac.create $rules }}
{{- range $namespace, $granted := $rules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "jobdoctor.longName" $ }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
rules: {{- toYaml $granted | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "jobdoctor.longName" $ }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "jobdoctor.longName" $ }}
{{ include "jobdoctor.subjects" $ }}
{{- end }}
{{- if .Values.rbac.listNodeEvents }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "jobdoctor.longName" $ }}-nodes
  namespace: default
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [events], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "jobdoctor.longName" $ }}-nodes
  namespace: default
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "jobdoctor.longName" $ }}-nodes
{{ include "jobdoctor.subjects" $ }}
{{- end }}
{{- with compact (list (ternary "nodes" "" .Values.rbac.listNodes) (ternary "pods" "" .Values.rbac.listAllPods)) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "jobdoctor.longName" $ }}
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
rules:
  - {apiGroups: [""], resources: {{ toJson . }}, verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "jobdoctor.longName" $ }}
  labels: {{- include "jobdoctor.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "jobdoctor.longName" $ }}
{{ include "jobdoctor.subjects" $ }}
{{- end }}
{{- end }}
