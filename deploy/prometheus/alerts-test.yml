# promtool test rules alerts-test.yml
# Each case is named for its alert, and looks three times: too early, while it fires, and after.
# It asks for all firing alerts, so it also shows that no other one fires.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: ZesdDown
    interval: 1m
    input_series:
      - series: 'up{instance="n1", job="zesd"}'
        values: 1x9 0x9 1x9
      - series: 'up{instance="n1", job="other"}'
        values: 0x29
    promql_expr_test:
      - {eval_time: 14m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 15m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDown", alertstate="firing", severity="warning",
              instance="n1", job="zesd"}'
      - {eval_time: 20m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdProblem
    interval: 1m
    input_series:
      - series: 'zesd_problems{instance="n1"}'
        values: 0x9 1x19 0x9
    promql_expr_test:
      - {eval_time: 19m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 20m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdProblem", alertstate="firing", severity="warning",
              instance="n1"}'
      - {eval_time: 30m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdProbeRestarting
    interval: 1m
    input_series:
      - series: 'zesd_probe_restarts_total{instance="n1"}'
        values: 0x19 1x19 2+1x4 6x19
    promql_expr_test:
      - {eval_time: 25m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 44m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdProbeRestarting", alertstate="firing", severity="warning",
              instance="n1"}'
      - {eval_time: 60m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdDeviceLost
    interval: 1m
    input_series:
      - series: 'ze_device_up{instance="n1", device="ze0", bdf="0000:18:00.0"}'
        values: 1x9 0x9 1x9
      - series: 'ze_device_health{instance="n1", device="ze0", bdf="0000:18:00.0", state="critical"}'
        values: 0x9 1x9 0x9
    promql_expr_test:
      - {eval_time: 10m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 19m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDeviceLost", alertstate="firing", severity="critical",
              instance="n1", device="ze0", bdf="0000:18:00.0"}'
      - {eval_time: 20m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdDeviceCritical
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="critical", reason="overheated"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 11m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 12m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDeviceCritical", alertstate="firing", severity="critical",
              instance="n1", device="ze0", state="critical", reason="overheated"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdReadingsStale
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="stale"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 11m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 12m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdReadingsStale", alertstate="firing", severity="warning",
              instance="n1", device="ze0", state="warning", reason="stale"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdDeviceHot
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="hot"}'
        values: _x10 1x14 stale
      - series: 'ze_temperature_celsius{instance="n1", device="ze0"}'
        values: 94x9 95x14 94x9
    promql_expr_test:
      - {eval_time: 14m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 15m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDeviceHot", alertstate="firing", severity="warning",
              instance="n1", device="ze0"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdDeviceThrottled
    interval: 1m
    input_series:
      - series: 'ze_throttled{instance="n1", device="ze0", bdf="0000:18:00.0"}'
        values: 0x9 1x4 0x14 1x29 0x9
    promql_expr_test:
      - {eval_time: 25m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 55m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDeviceThrottled", alertstate="firing", severity="info",
              instance="n1", device="ze0", bdf="0000:18:00.0"}'
      - {eval_time: 65m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdMemoryFull
    interval: 1m
    input_series:
      - series: 'ze_memory_used_bytes{instance="n1", device="ze0", bdf="0000:18:00.0"}'
        values: 95x9 96x19 95x9
      - series: 'ze_memory_size_bytes{instance="n1", device="ze0", bdf="0000:18:00.0"}'
        values: 100x39
    promql_expr_test:
      - {eval_time: 24m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 25m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdMemoryFull", alertstate="firing", severity="info",
              instance="n1", device="ze0", bdf="0000:18:00.0"}'
      - {eval_time: 30m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdUncorrectableErrors
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="critical", reason="uncorrectable_errors"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 10m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdUncorrectableErrors", alertstate="firing", severity="critical",
              instance="n1", device="ze0", state="critical", reason="uncorrectable_errors"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdCorrectableErrors
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="correctable_errors"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 9m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 10m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdCorrectableErrors", alertstate="firing", severity="warning",
              instance="n1", device="ze0", state="warning", reason="correctable_errors"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdLinkDown
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="critical", reason="link_failed"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 11m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 12m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdLinkDown", alertstate="firing", severity="critical",
              instance="n1", device="ze0", state="critical", reason="link_failed"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdLinkDegraded
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="link_degraded"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 19m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 20m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdLinkDegraded", alertstate="firing", severity="warning",
              instance="n1", device="ze0", state="warning", reason="link_degraded"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdPcieDegraded
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="pcie_degraded"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 19m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 20m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdPcieDegraded", alertstate="firing", severity="warning",
              instance="n1", device="ze0", state="warning", reason="pcie_degraded"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdDeviceWarning
    interval: 1m
    input_series:
      - series: 'ze_device_health_reason{instance="n1", device="ze0", state="warning", reason="memory_degraded"}'
        values: _x10 1x14 stale
    promql_expr_test:
      - {eval_time: 19m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 20m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdDeviceWarning", alertstate="firing", severity="warning",
              instance="n1", device="ze0", state="warning", reason="memory_degraded"}'
      - {eval_time: 26m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdNodeUnhealthy
    interval: 1m
    input_series:
      - series: 'zesd_healthy{instance="n1"}'
        values: 1x9 0x9 1x9
    promql_expr_test:
      - {eval_time: 14m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 15m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdNodeUnhealthy", alertstate="firing", severity="critical",
              instance="n1"}'
      - {eval_time: 20m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdPcieLanesDiffer
    interval: 1m
    input_series:
      - series: 'ze_device_info{instance="n1", device="ze0", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze1", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze2", model="Max"}'
        values: 1x59
      - series: 'ze_pcie_lanes{instance="n1", device="ze0"}'
        values: 16x9 4x39 16x9
      - series: 'ze_pcie_lanes{instance="n1", device="ze1"}'
        values: 16x59
      - series: 'ze_pcie_lanes{instance="n1", device="ze2"}'
        values: 16x59
    promql_expr_test:
      - {eval_time: 39m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 40m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdPcieLanesDiffer", alertstate="firing", severity="info",
              instance="n1", device="ze0", model="Max"}'
      - {eval_time: 51m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdEccDiffers
    interval: 1m
    input_series:
      - series: 'ze_device_info{instance="n1", device="ze0", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze1", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze2", model="Max"}'
        values: 1x59
      - series: 'ze_ecc_enabled{instance="n1", device="ze0"}'
        values: 1x9 0x39 1x9
      - series: 'ze_ecc_enabled{instance="n1", device="ze1"}'
        values: 1x59
      - series: 'ze_ecc_enabled{instance="n1", device="ze2"}'
        values: 1x59
    promql_expr_test:
      - {eval_time: 39m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 40m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdEccDiffers", alertstate="firing", severity="info",
              instance="n1", device="ze0", model="Max"}'
      - {eval_time: 51m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  - name: ZesdFirmwareDiffers
    interval: 1m
    input_series:
      - series: 'ze_device_info{instance="n1", device="ze0", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze1", model="Max"}'
        values: 1x59
      - series: 'ze_device_info{instance="n1", device="ze2", model="Max"}'
        values: 1x59
      - series: 'ze_firmware_info{instance="n1", device="ze0", name="GFX", version="1"}'
        values: _x10 1x39 stale
      - series: 'ze_firmware_info{instance="n1", device="ze1", name="GFX", version="2"}'
        values: 1x59
      - series: 'ze_firmware_info{instance="n1", device="ze2", name="GFX", version="2"}'
        values: 1x59
    promql_expr_test:
      - {eval_time: 39m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 40m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdFirmwareDiffers", alertstate="firing", severity="info",
              instance="n1", device="ze0", model="Max", name="GFX", version="1"}'
      - {eval_time: 51m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}

  # A job leaves one of its two cards idle for a while.
  - name: ZesdJobIdle
    interval: 1m
    input_series:
      - {series: 'ze_job_utilization_ratio{instance="n1", device="ze0", tile="0", job_id="1"}', values: 1x9 0x39 1x9}
      - {series: 'ze_job_utilization_ratio{instance="n1", device="ze1", job_id="1"}', values: 1x59}
    promql_expr_test:
      - {eval_time: 39m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
      - eval_time: 40m
        expr: 'ALERTS{alertstate="firing"}'
        exp_samples:
          - value: 1
            labels: 'ALERTS{alertname="ZesdJobIdle", alertstate="firing", severity="info",
              instance="n1", job_id="1", device="ze0"}'
      - {eval_time: 50m, expr: 'ALERTS{alertstate="firing"}', exp_samples: []}
