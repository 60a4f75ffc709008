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
          exactly:
            deviceClassName: {{ quote .Values.gpu.deviceClass }}
            allocationMode: All
            # It takes no card away from other pods.
            adminAccess: true
            # Intel's driver taints a card that has failed, which is when zesd is needed most.
            # Eviction heeds only a toleration that names its effect.
            tolerations: [{operator: Exists}, {operator: Exists, effect: NoExecute}]
{{- end }}
