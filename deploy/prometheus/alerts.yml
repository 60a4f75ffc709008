# Every rule works with --metrics basic, and has a case in alerts-test.yml. The daemon judges
# the cards: a critical alert fires when `zesd health` fails, and the others when it passes.
groups:
  - name: zesd-daemon
    rules:
      - alert: ZesdDown
        expr: up{job=~".*zesd.*"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "zesd on {{ $labels.instance }} cannot be scraped"
          description: >-
            The node's GPUs are not being watched. Read the error on Prometheus's Targets page, and
            run `zesd doctor` on the node. zesd listens only on loopback unless ZESD_LISTEN is set.

      - alert: ZesdProblem
        expr: zesd_problems > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "zesd on {{ $labels.instance }} reports a problem"
          description: >-
            A card may be missing, or the driver unusable. /v1/status names the problem, and
            `zesd doctor` on the node suggests a fix.

      - alert: ZesdNodeUnhealthy
        expr: zesd_healthy == 0 unless on (instance) ze_device_health{state="critical"} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has no GPU, or fewer than it should"
          description: Drain the node. `zesd doctor` there says where the card is lost.

      - alert: ZesdProbeRestarting
        expr: increase(zesd_probe_restarts_total[15m]) > 3
        labels: {severity: warning}
        annotations:
          summary: "The probe on {{ $labels.instance }} keeps restarting"
          description: >-
            The Level Zero driver is probably crashing or hanging. Look for the call in /v1/status
            and in zesd's log, then update the driver or name that domain in ZESD_DISABLE.

  - name: zesd-devices
    rules:
      - alert: ZesdDeviceLost
        expr: ze_device_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.device }} ({{ $labels.bdf }}) on {{ $labels.instance }} is lost"
          description: >-
            Drain the node, since the other cards' affinity masks may have shifted. Search the
            kernel log for the card's address, then reset the card or reboot.

      # The reasons that are left out have alerts of their own.
      - alert: ZesdDeviceCritical
        expr: ze_device_health_reason{state="critical", reason!~"lost|link_failed|uncorrectable_errors"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} is critical: {{ $labels.reason }}"
          description: >-
            It is overheated or unresponsive, has failing memory, or needs a reset or new firmware.
            Drain the node; `zesd events` there says when it began.

      - alert: ZesdReadingsStale
        expr: ze_device_health_reason{reason="stale"}
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} gives no new readings"
          description: >-
            Its other alerts cannot fire meanwhile. Look in /v1/status for a stuck probe, and in the
            kernel log for a GPU hang.

      - alert: ZesdDeviceHot
        expr: ze_temperature_celsius and on (instance, device) ze_device_health_reason{reason="hot"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} is at {{ $value }} °C"
          description: >-
            Check the node's fans or coolant flow. If its neighbours are hot too, check the rack's
            inlet temperature.

      # A busy card at its power limit is throttled by design.
      - alert: ZesdDeviceThrottled
        expr: avg_over_time(ze_throttled[10m]) > 0.8
        for: 10m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} is throttled most of the time"
          description: >-
            Jobs on it may run slowly. Read throttle_reasons in
            /v1/devices/{{ $labels.device }}/telemetry: for power, review the card's limit; for
            heat or the power supply, have the node serviced.

      # Some frameworks take nearly all memory at their start.
      - alert: ZesdMemoryFull
        expr: ze_memory_used_bytes / ze_memory_size_bytes > 0.95
        for: 15m
        labels: {severity: info}
        annotations:
          summary: >-
            Memory of {{ $labels.device }} on {{ $labels.instance }} is
            {{ $value | humanizePercentage }} full
          description: >-
            If no job should be using it, end the leftover process. As root, find it with
            `zesd ps` on the node.

      - alert: ZesdUncorrectableErrors
        expr: ze_device_health_reason{reason="uncorrectable_errors"}
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} had an uncorrectable error"
          description: >-
            Results of the jobs that ran on it in the last hour may be wrong. Drain the node, and
            note the categories under ras in /v1/devices/{{ $labels.device }}/telemetry before a reset.

      - alert: ZesdCorrectableErrors
        expr: ze_device_health_reason{reason="correctable_errors"}
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} corrects over 100 errors an hour"
          description: >-
            Results are not affected, but the card may be wearing out. Note the categories under ras
            in /v1/devices/{{ $labels.device }}/telemetry, and plan a service if this goes on.

      - alert: ZesdLinkDown
        expr: ze_device_health_reason{reason="link_failed"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "An Xe Link of {{ $labels.device }} on {{ $labels.instance }} has failed"
          description: >-
            Drain the node. `zesd fabric` shows the link; if the card at its
            other end is lost, start there.

      - alert: ZesdLinkDegraded
        expr: ze_device_health_reason{reason="link_degraded"}
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "An Xe Link of {{ $labels.device }} on {{ $labels.instance }} is degraded"
          description: >-
            Transfers between cards may be slow. `zesd fabric` shows the link. Reboot when the node
            is free, and have it serviced if the link stays degraded.

      - alert: ZesdPcieDegraded
        expr: ze_device_health_reason{reason="pcie_degraded"}
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} has lost PCIe lanes"
          description: >-
            Transfers to the host are slow. `zesd devices {{ $labels.device }}` shows the link.
            Reboot when the node is free, and have the card reseated if the lanes stay away.

      - alert: ZesdDeviceWarning
        expr: >-
          ze_device_health_reason{state="warning",
            reason!~"stale|hot|correctable_errors|link_degraded|pcie_degraded"}
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} has a warning: {{ $labels.reason }}"
          description: The manual's reference explains the reason, and `zesd events` says when it began.

  # Cards that differ from the others of their model. That can be on purpose.
  - name: zesd-fleet
    rules:
      - alert: ZesdPcieLanesDiffer
        expr: >-
          ze_pcie_lanes * on (instance, device) group_left (model) ze_device_info
          < on (model) group_left max by (model) (ze_pcie_lanes * on (instance, device) group_left (model) ze_device_info)
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} has only {{ $value }} PCIe lanes"
          description: Others of its model have more. Look at its slot and any riser.

      - alert: ZesdEccDiffers
        expr: >-
          ze_ecc_enabled * on (instance, device) group_left (model) ze_device_info
          < on (model) group_left max by (model) (ze_ecc_enabled * on (instance, device) group_left (model) ze_device_info)
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} has ECC off"
          description: Others of its model have it on. Its memory errors go unnoticed.

      - alert: ZesdFirmwareDiffers
        expr: >-
          ze_firmware_info * on (instance, device) group_left (model) ze_device_info
          and on (model, name, version) (
            count by (model, name, version) (ze_firmware_info * on (instance, device) group_left (model) ze_device_info)
            < on (model, name) group_left max by (model, name) (
              count by (model, name, version) (ze_firmware_info * on (instance, device) group_left (model) ze_device_info)))
        for: 30m
        labels: {severity: info}
        annotations:
          summary: >-
            {{ $labels.device }} on {{ $labels.instance }} has the {{ $labels.name }} firmware
            {{ $labels.version }}
          description: Most cards of its model have another. An update may have missed it.

  - name: zesd-jobs
    rules:
      - alert: ZesdJobIdle
        expr: max by (instance, job_id, device) (ze_job_utilization_ratio) < 0.01
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "Job {{ $labels.job_id }} has left {{ $labels.device }} of {{ $labels.instance }} idle"
          description: >-
            It may hang, or have asked for GPUs that it does not use. `zesd job {{ $labels.job_id }}`
            on the node shows what it has done so far.
