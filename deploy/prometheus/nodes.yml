# One line for each node. Prometheus notices changes to this file without a reload.
- targets:
    - localhost:19836
