# Paths are relative to this file. To join an existing Prometheus, copy the rule file's line and
# the job into its configuration.
global:
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard find a daemon that is down by "zesd" in the name of its job.
  - job_name: zesd
    scrape_interval: 15s
    file_sd_configs:
      - files: [nodes.yml]
    # For daemons with --tls-cert and --token-file:
    # scheme: https
    # tls_config: {ca_file: zesd-ca.pem}
    # authorization: {credentials_file: zesd-token}
