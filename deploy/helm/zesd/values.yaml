image:
  # No image is published: build deploy/container/Containerfile, and name your copy here.
  repository: zesd
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

gpu:
  # resource: ask Intel's device plugin for the resource below, which holds all of a node's GPUs.
  # hostPath: mount the folder below. The pod is then privileged, or it could not open the devices.
  # none: for a simulated node.
  access: resource
  resource: gpu.intel.com/monitoring
  hostPath: /dev/dri

# Served on the pod's address.
port: 19836
# Whether that address is IPv6.
ipv6: false
# https if extraArgs has --tls-cert, for the probes and the PodMonitor.
scheme: http

# The host's folder for zesd.sock, topology.xml and the energy ledger.
runDir: /run/zesd

# Xe Link ports can be read only from the host's network namespace.
hostNetwork: false

# Lets zesd name the processes that use a GPU.
hostPID: false

# Further flags of `zesd serve`, such as --metrics=full.
extraArgs: []
# For what those flags name, such as a token file.
extraVolumes: []
extraVolumeMounts: []

resources:
  requests:
    cpu: 50m
    memory: 192Mi
  limits:
    cpu: "1"
    memory: 512Mi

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
