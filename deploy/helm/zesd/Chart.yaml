apiVersion: v2
name: zesd
description: Topology and telemetry of the Intel GPUs on every node
type: application
version: 0.3.0
appVersion: "0.3.0"
