{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "zesd.name" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "zesd.labels" . | nindent 4 }}
    {{- with .Values.podMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels: {{- include "zesd.selector" . | nindent 6 }}
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - port: http
      path: /metrics
      # Or the namespace and container of ze_pod_info would give way to those of zesd's own pod.
      honorLabels: true
      interval: {{ .Values.podMonitor.interval }}
      scheme: {{ .Values.scheme }}
      {{- with .Values.podMonitor.endpoint }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      relabelings:
        # A node's series must go on when its pod is replaced.
        - sourceLabels: [__meta_kubernetes_pod_node_name]
          targetLabel: instance
        - action: labeldrop
          regex: pod
{{- end }}
