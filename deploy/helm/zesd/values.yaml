image:
  # No image is published: build deploy/container/Containerfile, and name your copy here.
  repository: zesd
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

gpu:
  # resource: ask Intel's device plugin for the resource below, which holds all of a node's GPUs.
  # dra: claim them from Intel's DRA driver. It needs Kubernetes 1.34.
  # hostPath: mount the folder below. The pod is then privileged, or it could not open the devices.
  # none: for a simulated node.
  access: resource
  # Before device plugin 0.36: gpu.intel.com/i915_monitoring or gpu.intel.com/xe_monitoring.
  resource: gpu.intel.com/monitoring
  deviceClass: gpu.intel.com
  hostPath: /dev/dri
  # Gives the probe NET_ADMIN, without which Crescent Island cards report no errors.
  netAdmin: false

pods:
  # Ask the kubelet which pods hold which GPUs.
  enabled: true
  hostPath: /var/lib/kubelet/pod-resources
  # The kubelet's podLogsDir. With hostPID, the names of its folders tell whose each process is.
  logsPath: /var/log/pods
  # Other monitors that claim every GPU, as NAMESPACE/NAME. A name may end in *.
  ignore: []

# Served on the pod's address.
port: 19836
# Whether that address is IPv6.
ipv6: false
# https if extraArgs has --tls-cert, for the probes and the PodMonitor.
scheme: http

# The host's folder for zesd.sock, topology.xml and the energy ledger.
runDir: /run/zesd
# The host's folder for what outlasts a reboot: the running pods, the events, the history and jobs.jsonl.
dataDir: /var/lib/zesd

# Xe Link ports can be read only from the host's network namespace.
hostNetwork: false

# Lets zesd name the processes that use a GPU, and divide a shared card by their work.
hostPID: false

# Further flags of `zesd serve`, such as --metrics=full.
extraArgs: []
# Further variables of the server, such as OTEL_EXPORTER_OTLP_ENDPOINT.
extraEnv: []
# For what those flags name, such as a token file.
extraVolumes: []
extraVolumeMounts: []

# Of the server, and of the probe, which alone has the GPUs and capabilities.
resources:
  requests: {cpu: 25m, memory: 96Mi}
  limits: {cpu: "1", memory: 384Mi}
probeResources:
  requests: {cpu: 25m, memory: 96Mi}
  limits: {cpu: "1", memory: 384Mi}

podMonitor:
  # Needs the Prometheus operator.
  enabled: false
  interval: 15s
  labels: {}
  # Further fields of its endpoint, such as authorization and tlsConfig.
  endpoint: {}

nodeSelector: {}
tolerations: []
priorityClassName: ""
podAnnotations: {}
