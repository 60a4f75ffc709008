{{- if eq .Values.gpu.access "dra" }}
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: {{ include "zesd.name" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "zesd.labels" . | nindent 4 }}
spec:
  spec:
    devices:
      requests:
        - name: gpus
          # Admin access takes no card away from other pods.
          exactly: {deviceClassName: {{ quote .Values.gpu.deviceClass }}, allocationMode: All, adminAccess: true}
{{- end }}
