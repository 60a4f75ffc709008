{{- $byHostPath := eq .Values.gpu.access "hostPath" }}
{{- $resources := deepCopy (.Values.resources | default dict) }}
{{- if eq .Values.gpu.access "resource" }}
{{- $resources = merge $resources (dict "limits" (dict .Values.gpu.resource 1)) }}
{{- end }}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ include "zesd.name" . }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "zesd.labels" . | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "zesd.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "zesd.labels" . | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      hostNetwork: {{ .Values.hostNetwork }}
      hostPID: {{ .Values.hostPID }}
      automountServiceAccountToken: false
      # A service named zesd would otherwise fill the environment with ZESD_ variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 10
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      containers:
        - name: zesd
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - "--listen={{ ternary "[$(POD_IP)]" "$(POD_IP)" .Values.ipv6 }}:{{ .Values.port }}"
            - --run-dir=/run/zesd
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ZESD_NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          ports:
            - name: http
              containerPort: {{ .Values.port }}
          startupProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ upper .Values.scheme }} }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ upper .Values.scheme }} }
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http, scheme: {{ upper .Values.scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml $resources | nindent 12 }}
          securityContext:
            # The driver tests for uid 0.
            runAsUser: 0
            readOnlyRootFilesystem: true
            {{- if $byHostPath }}
            privileged: true
            {{- else }}
            seccompProfile: {type: RuntimeDefault}
            capabilities:
              drop: [ALL]
              add: [SYS_ADMIN, PERFMON{{ if .Values.hostPID }}, SYS_PTRACE, DAC_READ_SEARCH{{ end }}]
            {{- end }}
          volumeMounts:
            - {name: run, mountPath: /run/zesd}
            {{- if $byHostPath }}
            - {name: gpus, mountPath: /dev/dri}
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: run
          hostPath: {path: {{ quote .Values.runDir }}, type: DirectoryOrCreate}
        {{- if $byHostPath }}
        - name: gpus
          hostPath: {path: {{ quote .Values.gpu.hostPath }}, type: Directory}
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
