{{- define "zesd.name" -}}
{{- ternary .Release.Name (printf "%s-zesd" .Release.Name) (contains "zesd" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end -}}

{{- define "zesd.selector" -}}
app.kubernetes.io/name: zesd
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "zesd.labels" -}}
{{ include "zesd.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}
