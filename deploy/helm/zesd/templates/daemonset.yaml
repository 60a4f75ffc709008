{{- $byHostPath := eq .Values.gpu.access "hostPath" }}
{{- $byClaim := eq .Values.gpu.access "dra" }}
{{- $namesPods := and .Values.hostPID .Values.pods.enabled }}
{{- $image := printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) }}
{{- $probeResources := deepCopy (.Values.probeResources | default dict) }}
{{- if eq .Values.gpu.access "resource" }}
{{- $probeResources = merge $probeResources (dict "limits" (dict .Values.gpu.resource 1)) }}
{{- else if $byClaim }}
{{- $probeResources = merge $probeResources (dict "claims" (list (dict "name" "gpus"))) }}
{{- end }}
{{- /* These two flags of `zesd serve` belong to the probe when that runs apart. */}}
{{- $serverArgs := list }}
{{- $probeArgs := list }}
{{- $isValue := false }}
{{- range .Values.extraArgs }}
{{- if or $isValue (regexMatch "^--(simulate|loader)(=|$)" .) }}
{{- $probeArgs = append $probeArgs . }}
{{- else }}
{{- $serverArgs = append $serverArgs . }}
{{- end }}
{{- $isValue = regexMatch "^--(simulate|loader)$" . }}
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
      {{- if $byClaim }}
      resourceClaims:
        - {name: gpus, resourceClaimTemplateName: {{ include "zesd.name" . }} }
      {{- end }}
      containers:
        - name: zesd
          image: {{ quote $image }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - "--listen={{ ternary "[$(POD_IP)]" "$(POD_IP)" .Values.ipv6 }}:{{ .Values.port }}"
            - --run-dir=/run/zesd
            - --probe-socket=/run/zesd-probe/probe.sock
            {{- if .Values.pods.enabled }}
            - --kubelet-socket=/var/lib/kubelet/pod-resources/kubelet.sock
            - {{ prepend .Values.pods.ignore (printf "--ignore-pods=%s/$(POD_NAME)" .Release.Namespace) | join "," | quote }}
            {{- end }}
            {{- range $serverArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            # Both are for zesd doctor: the root is read-only, and the GPUs are the probe's.
            - {name: TMPDIR, value: /dev/shm}
            - {name: ZESD_PROBE_SOCKET, value: /run/zesd-probe/probe.sock}
            - {name: ZESD_DATA_DIR, value: /var/lib/zesd}
            - {name: ZESD_JOBS_LOG, value: /var/lib/zesd/jobs.jsonl}
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: ZESD_NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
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
          resources: {{ toJson .Values.resources }}
          securityContext:
            # Root owns the kubelet's socket and the run folder. It has no capability here.
            runAsUser: 0
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            seccompProfile: {type: RuntimeDefault}
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: run, mountPath: /run/zesd}
            - {name: data, mountPath: /var/lib/zesd}
            - {name: probe, mountPath: /run/zesd-probe, readOnly: true}
            {{- if .Values.pods.enabled }}
            # The folder, because the kubelet makes a new socket when it restarts.
            - {name: pods, mountPath: /var/lib/kubelet/pod-resources, readOnly: true}
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
        - name: probe
          image: {{ quote $image }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - probe
            - --listen
            - /run/zesd-probe/probe.sock
            - --state-dir=/run/zesd-probe/simulator
            {{- range $probeArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: TMPDIR, value: /dev/shm}
          resources: {{ toJson $probeResources }}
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
              add: [SYS_ADMIN, PERFMON{{ if .Values.hostPID }}, SYS_PTRACE, DAC_READ_SEARCH{{ end }}{{ if .Values.gpu.netAdmin }}, NET_ADMIN{{ end }}]
            {{- end }}
          volumeMounts:
            - {name: probe, mountPath: /run/zesd-probe}
            # For zesd doctor, which sees the GPUs only from here.
            - {name: run, mountPath: /run/zesd, readOnly: true}
            {{- if $namesPods }}
            - {name: pod-logs, mountPath: /var/log/pods, readOnly: true}
            {{- end }}
            {{- if $byHostPath }}
            - {name: gpus, mountPath: /dev/dri}
            {{- end }}
            {{- /* They may be secrets, so the probe gets them only if a flag of its own may name one. */}}
            {{- range ternary .Values.extraVolumeMounts list (not (empty $probeArgs)) }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: probe, emptyDir: {} }
        {{- if .Values.pods.enabled }}
        - name: pods
          hostPath: {path: {{ quote .Values.pods.hostPath }}, type: Directory}
        {{- end }}
        {{- if $namesPods }}
        - name: pod-logs
          hostPath: {path: {{ quote (.Values.pods.logsPath | default "/var/log/pods") }}, type: DirectoryOrCreate}
        {{- end }}
        - name: run
          hostPath: {path: {{ quote .Values.runDir }}, type: DirectoryOrCreate}
        - name: data
          hostPath: {path: {{ quote (.Values.dataDir | default "/var/lib/zesd") }}, type: DirectoryOrCreate}
        {{- if $byHostPath }}
        - name: gpus
          hostPath: {path: {{ quote .Values.gpu.hostPath }}, type: Directory}
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
