# Pods that get GPUs from the device plugin and by DRA, and two monitors that hold none.
{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.intel.com}, spec: {}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node1}
spec:
  driver: gpu.intel.com
  nodeName: node1
  pool: {name: node1, generation: 1, resourceSliceCount: 1}
  devices: [{name: 0001-42-00-0-0x0bd6}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: one}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.intel.com}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: watch}
spec:
  devices:
    requests:
      - {name: gpu, exactly: {deviceClassName: gpu.intel.com, allocationMode: All, adminAccess: true}}
---
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  containers: [{name: main, image: "localhost/pause:1", resources: {limits: {gpu.intel.com/i915: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: share-a}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  containers: [{name: main, image: "localhost/pause:1", resources: {limits: {gpu.intel.com/xe: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: share-b}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  containers: [{name: main, image: "localhost/pause:1", resources: {limits: {gpu.intel.com/xe: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: watcher}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  containers: [{name: main, image: "localhost/pause:1", resources: {limits: {gpu.intel.com/monitoring: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: claimer}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  resourceClaims: [{name: gpu, resourceClaimName: one}]
  containers: [{name: main, image: "localhost/pause:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: zesd-x}
spec:
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 0
  resourceClaims: [{name: gpu, resourceClaimName: watch}]
  containers: [{name: main, image: "localhost/pause:1", resources: {claims: [{name: gpu}]}}]
