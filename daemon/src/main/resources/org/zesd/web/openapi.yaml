openapi: 3.1.0
info:
  title: zesd
  version: "1"
  summary: Inventory, readings, energy and topology of one node's Intel GPUs.
  description: |
    The same routes are served on TCP and on the Unix socket, by default `/run/zesd/zesd.sock`.
    Each GET also answers HEAD. No request changes anything, or waits on a driver call of its own.

    Keys carry their unit. Objects can gain fields and enumerations can gain values, so tolerate
    those that you do not know. Routes answer with the header `Zesd-Simulated: true` if the node is
    simulated, and large replies are gzipped on request.
servers:
  - {url: /, description: The daemon that served this file.}
security: [{}, {token: []}]

paths:
  /v1/devices:
    get:
      operationId: listDevices
      summary: The inventory, in the order of the ids
      parameters: [{$ref: "#/components/parameters/visible"}]
      responses:
        "200":
          description: Every card and NPU, including lost ones.
          content: {application/json: {schema: {$ref: "#/components/schemas/Devices"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/devices/{id}:
    get:
      operationId: getDevice
      summary: One card or tile of the inventory
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/visible"}]
      responses:
        "200":
          description: The card, or the tile with its `device_id`.
          content:
            application/json:
              schema:
                anyOf: [{$ref: "#/components/schemas/Device"}, {$ref: "#/components/schemas/Tile"}]
        "404":
          description: No device has this id, or it is not among the `visible` ones.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/telemetry:
    get:
      operationId: listTelemetry
      summary: The newest readings of all devices
      parameters: [{$ref: "#/components/parameters/details"}]
      responses:
        "200":
          description: One snapshot.
          content: {application/json: {schema: {$ref: "#/components/schemas/Telemetry"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/telemetry/fresh:
    get:
      operationId: listFreshTelemetry
      summary: The same, once temperatures, fans, links, limits and errors have been read anew
      parameters: [{$ref: "#/components/parameters/details"}]
      responses:
        "200":
          description: One snapshot, after the next sample or at most three periods.
          content: {application/json: {schema: {$ref: "#/components/schemas/Telemetry"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/devices/{id}/telemetry:
    get:
      operationId: getTelemetry
      summary: The newest readings of one card or tile
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/details"}]
      responses:
        "200":
          description: The card, or the tile with its `device_id` and `sampled_at`.
          content:
            application/json:
              schema:
                anyOf:
                  - {$ref: "#/components/schemas/DeviceTelemetry"}
                  - {$ref: "#/components/schemas/TileTelemetry"}
        "404": {$ref: "#/components/responses/UnknownDevice"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/devices/{id}/telemetry/{field}:
    get:
      operationId: getReading
      summary: One reading as plain text, for C and shell
      parameters:
        - {$ref: "#/components/parameters/id"}
        - name: field
          in: path
          required: true
          description: A reading of the card or tile itself that is a number, or a boolean (1 or 0).
          schema: {type: string, examples: [energy_joules, memory_used_bytes]}
      responses:
        "200":
          description: A decimal number with no exponent, and a line end.
          content:
            text/plain: {schema: {type: string, pattern: '^-?[0-9]+(\.[0-9]+)?\n'}}
        "404":
          description: No such device or field, or the reading is unsupported, forbidden or disabled.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "503":
          description: The reading is missing for a reason that may pass, or as for any route.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/devices/{id}/processes:
    get:
      operationId: listProcesses
      summary: The caller's own processes on a card; for root, all
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The processes. A tile's id gives those of its card.
          content: {application/json: {schema: {$ref: "#/components/schemas/Processes"}}}
        "403":
          description: Asked over TCP, where zesd cannot tell who calls.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "404": {$ref: "#/components/responses/UnknownDevice"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/energy:
    get:
      operationId: getEnergy
      summary: Energy totals, to take differences of
      description: A difference is complete if neither `epoch` nor `unmeasured_seconds` changed.
      parameters:
        - name: at
          in: query
          description: >-
            `now` or an RFC 3339 time to interpolate to, waiting for the next sample if need be. A
            time in the future gets 400. Without it, each total is that of the newest sample.
          schema: {type: string, examples: [now, "2026-12-25T10:00:00.000Z"]}
        - {$ref: "#/components/parameters/device"}
        - {$ref: "#/components/parameters/visible"}
        - {$ref: "#/components/parameters/mask"}
        - {$ref: "#/components/parameters/hierarchy"}
        - {$ref: "#/components/parameters/order"}
      responses:
        "200":
          description: The totals.
          content: {application/json: {schema: {$ref: "#/components/schemas/Energy"}}}
        "410":
          description: The time is before the history, which holds about ten minutes.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/mark:
    get:
      operationId: getMark
      summary: The totals at a time, to send to `/v1/report` later
      description: >-
        It counts the devices in `device`, or else those that a process can use which has the given
        render nodes and variables. It waits for the next sample if need be.
      parameters:
        - {$ref: "#/components/parameters/device"}
        - {$ref: "#/components/parameters/at"}
        - {$ref: "#/components/parameters/seconds_ago"}
        - {$ref: "#/components/parameters/boot_id"}
        - {$ref: "#/components/parameters/monotonic_seconds"}
        - {$ref: "#/components/parameters/render_nodes"}
        - {$ref: "#/components/parameters/ZESD_VISIBLE"}
        - {$ref: "#/components/parameters/ZE_AFFINITY_MASK"}
        - {$ref: "#/components/parameters/ZE_FLAT_DEVICE_HIERARCHY"}
        - {$ref: "#/components/parameters/ZE_ENABLE_PCI_ID_DEVICE_ORDER"}
        - {$ref: "#/components/parameters/ONEAPI_DEVICE_SELECTOR"}
        - {$ref: "#/components/parameters/ZESD_RANK_DEVICE"}
        - {$ref: "#/components/parameters/GPU_DEVICE_ORDINAL"}
        - {$ref: "#/components/parameters/has_render_nodes"}
        - {$ref: "#/components/parameters/SLURM_GPUS_ON_NODE"}
        - {$ref: "#/components/parameters/SLURM_GRES_FLAGS"}
        - {$ref: "#/components/parameters/SLURMD_NODENAME"}
        - {$ref: "#/components/parameters/ZESD_SLURM_GPUS"}
        - {$ref: "#/components/parameters/slurm_grant"}
        - {$ref: "#/components/parameters/slurm_numbers"}
        - {$ref: "#/components/parameters/slurm_gpus"}
        - {$ref: "#/components/parameters/slurm_fault"}
      responses:
        "200":
          description: The mark.
          content: {application/json: {schema: {$ref: "#/components/schemas/Mark"}}}
        "409": {$ref: "#/components/responses/NoGpu"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/report:
    post:
      operationId: makeReport
      summary: What the devices of a mark have used since then
      parameters:
        - {$ref: "#/components/parameters/at"}
        - {$ref: "#/components/parameters/seconds_ago"}
        - {$ref: "#/components/parameters/boot_id"}
        - {$ref: "#/components/parameters/monotonic_seconds"}
        - {name: format, in: query, schema: {type: string, enum: [json, text], default: json}}
        - {name: job_id, in: query, description: Copied to the report., schema: {type: string}}
        - {name: user, in: query, description: Copied to the report., schema: {type: string}}
        - {name: account, in: query, description: Copied to the report., schema: {type: string}}
        - {name: partition, in: query, description: Copied to the report., schema: {type: string}}
        - {name: rank, in: query, description: Copied to the report., schema: {type: integer}}
        - {name: ranks, in: query, description: Copied to the report., schema: {type: integer}}
        - {name: command, in: query, description: Copied to the report., schema: {type: string}}
        - {name: exit_code, in: query, description: Copied to the report., schema: {type: integer}}
      requestBody:
        required: true
        description: A mark of up to 256 KiB.
        content: {application/json: {schema: {$ref: "#/components/schemas/Mark"}}}
      responses:
        "200":
          description: The report, which may be incomplete.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
            text/plain: {schema: {type: string}}
        "422":
          description: The body is no mark, or is one of another node.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/read:
    get:
      operationId: readFields
      summary: Readings of one device as plain text, for libzesd
      parameters:
        - {name: field, in: query, description: Fields with commas between them., schema: {type: string}}
        - name: device
          in: query
          description: Any id. Without it, the one device that the other parameters leave the caller.
          schema: {type: string}
        - {$ref: "#/components/parameters/render_nodes"}
        - {$ref: "#/components/parameters/ZESD_VISIBLE"}
        - {$ref: "#/components/parameters/ZE_AFFINITY_MASK"}
        - {$ref: "#/components/parameters/ZE_FLAT_DEVICE_HIERARCHY"}
        - {$ref: "#/components/parameters/ZE_ENABLE_PCI_ID_DEVICE_ORDER"}
        - {$ref: "#/components/parameters/ONEAPI_DEVICE_SELECTOR"}
        - {$ref: "#/components/parameters/ZESD_RANK_DEVICE"}
        - {$ref: "#/components/parameters/GPU_DEVICE_ORDINAL"}
        - {$ref: "#/components/parameters/has_render_nodes"}
        - {$ref: "#/components/parameters/SLURM_GPUS_ON_NODE"}
        - {$ref: "#/components/parameters/SLURM_GRES_FLAGS"}
        - {$ref: "#/components/parameters/SLURMD_NODENAME"}
        - {$ref: "#/components/parameters/ZESD_SLURM_GPUS"}
        - {$ref: "#/components/parameters/slurm_grant"}
        - {$ref: "#/components/parameters/slurm_numbers"}
        - {$ref: "#/components/parameters/slurm_gpus"}
        - {$ref: "#/components/parameters/slurm_fault"}
      responses:
        "200":
          description: A line for each field, all from one sample. A missing reading is 404 or 503.
          content: {text/plain: {schema: {type: string}}}
        "409": {$ref: "#/components/responses/NoGpu"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/phases:
    post:
      operationId: addPhases
      summary: For `zesd run`, adds the ends of named regions to a mark
      requestBody:
        required: true
        description: The mark, and then the lines that the libraries wrote.
        content: {text/plain: {schema: {type: string}}}
      responses:
        "200":
          description: The mark with them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Mark"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/samples:
    get:
      operationId: getEnergySamples
      summary: The samples of some devices' energy as plain text, for libzesd's regions
      parameters:
        - name: read_ms
          in: query
          description: >-
            Above 0, and on the socket, it has the counters read at once, and from 100 for that long. If it is
            given, each sample also has its error in microjoules, and the most watts up to it.
          schema: {type: integer, maximum: 2000}
        - {name: since, in: query, description: Monotonic seconds., schema: {type: number}}
        - {name: until, in: query, description: The time that the caller waits for., schema: {type: number}}
        - {name: now, in: query, description: "The caller's clock, as a check.", schema: {type: number}}
        - name: device
          in: query
          description: Any id. Without it, the one device that the other parameters leave the caller.
          schema: {type: string}
        - {$ref: "#/components/parameters/render_nodes"}
        - {$ref: "#/components/parameters/ZESD_VISIBLE"}
        - {$ref: "#/components/parameters/ZE_AFFINITY_MASK"}
        - {$ref: "#/components/parameters/ZE_FLAT_DEVICE_HIERARCHY"}
        - {$ref: "#/components/parameters/ZE_ENABLE_PCI_ID_DEVICE_ORDER"}
        - {$ref: "#/components/parameters/ONEAPI_DEVICE_SELECTOR"}
        - {$ref: "#/components/parameters/ZESD_RANK_DEVICE"}
        - {$ref: "#/components/parameters/GPU_DEVICE_ORDINAL"}
        - {$ref: "#/components/parameters/has_render_nodes"}
        - {$ref: "#/components/parameters/SLURM_GPUS_ON_NODE"}
        - {$ref: "#/components/parameters/SLURM_GRES_FLAGS"}
        - {$ref: "#/components/parameters/SLURMD_NODENAME"}
        - {$ref: "#/components/parameters/ZESD_SLURM_GPUS"}
        - {$ref: "#/components/parameters/slurm_grant"}
        - {$ref: "#/components/parameters/slurm_numbers"}
        - {$ref: "#/components/parameters/slurm_gpus"}
        - {$ref: "#/components/parameters/slurm_fault"}
      responses:
        "200":
          description: >-
            The first line has the milliseconds until a sample after `until` is due, or 0 if there is one
            or will be none. Each other line is a sample: monotonic nanoseconds, microjoules, a number
            that stays the same while all energy is measured, and 1 if the total cannot be told between
            the line before and this one.
          content: {text/plain: {schema: {type: string}}}
        "409": {$ref: "#/components/responses/NoGpu"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/processes:
    get:
      operationId: listAllProcesses
      summary: The processes of every device that the caller may see. Only on the Unix socket
      responses:
        "200":
          description: The caller's own processes, or all of them for root.
          content: {application/json: {schema: {$ref: "#/components/schemas/AllProcesses"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/table:
    get:
      operationId: getTable
      summary: For `zesd`, `zesd ps` and `zesd top`, the text that they print. Its layout may change
      parameters:
        - {name: view, in: query, schema: {type: string, enum: [node, ps, notes, processes, users], default: node}}
        - {name: users, in: query, description: "`UID:NAME` for each line of the view `users`, with commas.", schema: {type: string}}
      responses:
        "200":
          description: Processes are shown only on the Unix socket.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/callers:
    post:
      operationId: addCaller
      summary: For the commands, keeps a private daemon alive as long as a process
      requestBody:
        description: The process's id.
        content: {text/plain: {schema: {type: integer}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/events:
    get:
      operationId: listEvents
      summary: What has happened on the node
      parameters:
        - name: since
          in: query
          description: An RFC 3339 time, or how long ago, such as `24h`.
          schema: {type: string}
        - {name: after, in: query, description: Only those with a higher id., schema: {type: integer}}
      responses:
        "200":
          description: At most the last 1,000, the oldest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/Events"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/jobs:
    get:
      operationId: listJobs
      summary: The running jobs that have devices of this node
      responses:
        "200":
          description: A job's `uid`, `user` and `account` are null for a caller who may not know them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Jobs"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/job-reports:
    get:
      operationId: listJobReports
      summary: The reports of the jobs that have lately ended, and of those that run
      responses:
        "200":
          description: Only those that the caller may see. A requeued job has one for each attempt.
          content:
            application/json:
              schema:
                type: object
                required: [simulated, reports]
                properties:
                  simulated: {$ref: "#/components/schemas/Simulated"}
                  reports: {type: array, items: {$ref: "#/components/schemas/Report"}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/jobs/{id}:
    get:
      operationId: getJobReport
      summary: A job's report so far, or its last if it has lately ended
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: format, in: query, schema: {type: string, enum: [json, text], default: json}}
        - name: start
          in: query
          description: Asks for the final report of the run with this start.
          schema: {type: string}
      responses:
        "200":
          description: The report. It waits for the next sample.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
            text/plain: {schema: {type: string}}
        "403":
          description: The caller is neither the job's owner nor root, or asks over TCP.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "404":
          description: No such job has a device of this node.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/jobs/{namespace}/{pod}:
    get:
      operationId: getPodReport
      summary: A pod's report so far, or its last if it has lately ended
      parameters:
        - {name: namespace, in: path, required: true, schema: {type: string}}
        - {name: pod, in: path, required: true, schema: {type: string}}
        - {name: format, in: query, schema: {type: string, enum: [json, text], default: json}}
      responses:
        "200":
          description: The report. It waits for the next sample.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/epilog:
    post:
      operationId: endJob
      summary: For the epilog, when it cannot leave its file where the daemon looks
      parameters:
        - {name: name, in: query, required: true, description: The name that the file would have., schema: {type: string}}
      requestBody:
        required: true
        description: The job's file.
        content: {text/plain: {schema: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        "403":
          description: The caller is neither root nor the daemon's user, or asks over TCP.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/trace:
    get:
      operationId: streamTrace
      summary: A CSV row for each new sample of each selected device
      parameters:
        - {$ref: "#/components/parameters/device"}
        - {$ref: "#/components/parameters/render_nodes"}
        - {$ref: "#/components/parameters/ZESD_VISIBLE"}
        - {$ref: "#/components/parameters/ZE_AFFINITY_MASK"}
        - {$ref: "#/components/parameters/ZE_FLAT_DEVICE_HIERARCHY"}
        - {$ref: "#/components/parameters/ZE_ENABLE_PCI_ID_DEVICE_ORDER"}
        - {$ref: "#/components/parameters/ONEAPI_DEVICE_SELECTOR"}
        - {$ref: "#/components/parameters/ZESD_RANK_DEVICE"}
        - {$ref: "#/components/parameters/GPU_DEVICE_ORDINAL"}
        - {$ref: "#/components/parameters/has_render_nodes"}
        - {$ref: "#/components/parameters/SLURM_GPUS_ON_NODE"}
        - {$ref: "#/components/parameters/SLURM_GRES_FLAGS"}
        - {$ref: "#/components/parameters/SLURMD_NODENAME"}
        - {$ref: "#/components/parameters/ZESD_SLURM_GPUS"}
        - {$ref: "#/components/parameters/slurm_grant"}
        - {$ref: "#/components/parameters/slurm_numbers"}
        - {$ref: "#/components/parameters/slurm_gpus"}
        - {$ref: "#/components/parameters/slurm_fault"}
      responses:
        "200":
          description: A header, and then rows without end. A slow reader misses samples.
          content: {text/csv: {schema: {type: string}}}
        "409": {$ref: "#/components/responses/NoGpu"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/history:
    get:
      operationId: getHistory
      summary: Headline readings of the last ten minutes, or of a span of the last week
      parameters:
        - name: since
          in: query
          description: An RFC 3339 time, or how long ago, such as `12h`. The other parameters need it.
          schema: {type: string}
        - {name: until, in: query, description: The same. Now by default., schema: {type: string}}
        - name: step
          in: query
          description: >-
            `1s`, or whole minutes up to `24h`. By default a minute, or a second for up to 15 minutes
            whose seconds are kept.
          schema: {type: string}
        - {name: field, in: query, description: "The columns, with commas. All by default.", schema: {type: string}}
        - {name: device, in: query, description: "Cards and tiles, each listed by itself, or `all` for the cards.", schema: {type: string}}
        - {name: limit, in: query, description: The most times in one reply., schema: {type: integer}}
      responses:
        "200":
          description: Columns of equal length, with at most one point a second.
          content: {application/json: {schema: {$ref: "#/components/schemas/History"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/stream:
    get:
      operationId: streamTelemetry
      summary: Readings as server-sent events
      responses:
        "200":
          description: >-
            An unnamed event for the newest snapshot and for each later one. A slow reader misses
            events. `x-event-data` describes the JSON in each `data` line.
          content:
            text/event-stream:
              schema: {type: string}
              x-event-data: {$ref: "#/components/schemas/Telemetry"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/fabric:
    get:
      operationId: getFabric
      summary: Xe Link ports, and the links between tiles
      parameters: [{$ref: "#/components/parameters/details"}]
      responses:
        "200":
          description: Both lists are empty on a node without a fabric.
          content: {application/json: {schema: {$ref: "#/components/schemas/Fabric"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/topology:
    get:
      operationId: getTopology
      summary: The hwloc tree as JSON
      parameters: [{$ref: "#/components/parameters/visible"}, {$ref: "#/components/parameters/known"}]
      responses:
        "200":
          description: The host with its GPUs.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Topology"}}}
        "304": {$ref: "#/components/responses/Unchanged"}
        "503": {$ref: "#/components/responses/NoHost"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/topology.xml:
    get:
      operationId: getTopologyXml
      summary: The hwloc tree as XML
      parameters: [{$ref: "#/components/parameters/visible"}, {$ref: "#/components/parameters/known"}]
      responses:
        "200":
          description: A file for `HWLOC_XMLFILE`.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/xml: {}}
        "304": {$ref: "#/components/responses/Unchanged"}
        "503": {$ref: "#/components/responses/NoHost"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/placement:
    get:
      operationId: getPlacement
      summary: A GPU, cores and a NIC for each rank on the node
      parameters:
        - name: ranks
          in: query
          required: true
          description: The number of ranks on this node.
          schema: {type: integer, minimum: 1, maximum: 8192}
        - name: rank
          in: query
          description: The one rank to show, below `ranks`.
          schema: {type: integer, minimum: 0}
        - name: cpus
          in: query
          description: The job's CPUs; by default the whole node's. Fewer than `ranks` get 400.
          schema: {type: string, examples: ["1-51,53-103"]}
        - name: per
          in: query
          description: What a rank gets.
          schema: {type: string, enum: [tile, device], default: tile}
        - name: format
          in: query
          description: "`shell` needs a `rank`, and gives `export` lines for `eval`."
          schema: {type: string, enum: [json, shell], default: json}
        - {$ref: "#/components/parameters/visible"}
        - {$ref: "#/components/parameters/mask"}
        - {$ref: "#/components/parameters/hierarchy"}
        - {$ref: "#/components/parameters/order"}
      responses:
        "200":
          description: The placement.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Placement"}}
            text/plain: {schema: {type: string, pattern: "^export "}}
        "409":
          description: The job can use no GPU.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        "503": {$ref: "#/components/responses/NoHost"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/rank:
    get:
      operationId: placeRank
      summary: For `zesd-place`, the variables of the rank that asks
      description: >-
        The parameters in capitals are the rank's variables. Ranks that differ in their CPUs or GPUs
        wait up to 5 s for one another.
      parameters:
        - {name: per, in: query, schema: {type: string, enum: [tile, device], default: tile}}
        - {name: dry_run, in: query, description: Asks for a table of the plan., schema: {const: "true"}}
        - {name: ranks, in: query, description: For a dry run without a launcher., schema: {type: integer}}
        - {name: cpus, in: query, description: The rank's., schema: {type: string}}
        - {name: launcher_cpus, in: query, description: Its launcher's., schema: {type: string}}
        - {name: launcher, in: query, description: Names its launcher's process., schema: {type: string}}
        - {$ref: "#/components/parameters/render_nodes"}
        - {$ref: "#/components/parameters/ZESD_VISIBLE"}
        - {$ref: "#/components/parameters/ZE_AFFINITY_MASK"}
        - {$ref: "#/components/parameters/ZE_FLAT_DEVICE_HIERARCHY"}
        - {$ref: "#/components/parameters/ZE_ENABLE_PCI_ID_DEVICE_ORDER"}
        - {$ref: "#/components/parameters/ONEAPI_DEVICE_SELECTOR"}
        - {$ref: "#/components/parameters/ZESD_RANK_DEVICE"}
        - {$ref: "#/components/parameters/GPU_DEVICE_ORDINAL"}
        - {$ref: "#/components/parameters/has_render_nodes"}
        - {$ref: "#/components/parameters/SLURM_GPUS_ON_NODE"}
        - {$ref: "#/components/parameters/SLURM_GRES_FLAGS"}
        - {$ref: "#/components/parameters/SLURMD_NODENAME"}
        - {$ref: "#/components/parameters/ZESD_SLURM_GPUS"}
        - {$ref: "#/components/parameters/slurm_grant"}
        - {$ref: "#/components/parameters/slurm_numbers"}
        - {$ref: "#/components/parameters/slurm_gpus"}
        - {$ref: "#/components/parameters/slurm_fault"}
        - {name: LOCAL_RANK, in: query, schema: {type: string}}
        - {name: LOCAL_WORLD_SIZE, in: query, schema: {type: string}}
        - {name: RANK, in: query, schema: {type: string}}
        - {name: WORLD_SIZE, in: query, schema: {type: string}}
        - {name: GROUP_RANK, in: query, schema: {type: string}}
        - {name: GROUP_WORLD_SIZE, in: query, schema: {type: string}}
        - {name: PALS_LOCAL_RANKID, in: query, schema: {type: string}}
        - {name: PALS_LOCAL_SIZE, in: query, schema: {type: string}}
        - {name: PALS_APID, in: query, schema: {type: string}}
        - {name: OMPI_COMM_WORLD_LOCAL_RANK, in: query, schema: {type: string}}
        - {name: OMPI_COMM_WORLD_LOCAL_SIZE, in: query, schema: {type: string}}
        - {name: MPI_LOCALRANKID, in: query, schema: {type: string}}
        - {name: MPI_LOCALNRANKS, in: query, schema: {type: string}}
        - {name: FLUX_TASK_LOCAL_ID, in: query, schema: {type: string}}
        - {name: FLUX_JOB_SIZE, in: query, schema: {type: string}}
        - {name: FLUX_JOB_NNODES, in: query, schema: {type: string}}
        - {name: FLUX_JOB_ID, in: query, schema: {type: string}}
        - {name: SLURM_LOCALID, in: query, schema: {type: string}}
        - {name: SLURM_NODEID, in: query, schema: {type: string}}
        - {name: SLURM_STEP_TASKS_PER_NODE, in: query, schema: {type: string}}
        - {name: SLURM_TASKS_PER_NODE, in: query, schema: {type: string}}
        - {name: SLURM_JOB_ID, in: query, schema: {type: string}}
        - {name: SLURM_STEP_ID, in: query, schema: {type: string}}
        - {name: ZESD_LOCAL_SIZE, in: query, schema: {type: string}}
        - {name: OMP_NUM_THREADS, in: query, schema: {type: string}}
      responses:
        "200":
          description: One `NAME=VALUE` on each line, or the table.
          content: {text/plain: {schema: {type: string}}}
        "409": {$ref: "#/components/responses/NoGpu"}
        "503": {$ref: "#/components/responses/NoHost"}
        default: {$ref: "#/components/responses/Refusal"}
  /v1/status:
    get:
      operationId: getStatus
      summary: How the daemon is doing
      responses:
        "200":
          description: Also answered before the first discovery.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /healthz:
    get:
      operationId: getLiveness
      summary: Whether the server lives, GPUs or not
      security: []
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Refusal"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether the first discovery and sampling round have ended, whatever they found
      security: []
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Refusal"}
  /metrics:
    get:
      operationId: getMetrics
      summary: A scrape for Prometheus
      responses:
        "200":
          description: OpenMetrics if `Accept` asks for it. Also answered before the first discovery.
          content: {text/plain: {}, application/openmetrics-text: {}}
        default: {$ref: "#/components/responses/Refusal"}
  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: This file
      responses:
        "200": {description: OpenAPI 3.1., content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Refusal"}
  /:
    get:
      operationId: getStatusPage
      summary: The status page
      security: []
      responses:
        "200": {description: A page that reads the routes above., content: {text/html: {}}}
        default: {$ref: "#/components/responses/Refusal"}
  /assets/{name}:
    get:
      operationId: getAsset
      summary: A static file of the status page
      security: []
      parameters:
        - name: name
          in: path
          required: true
          description: As the page names it. Names can change with any version.
          schema: {type: string}
      responses:
        "200": {description: The file., content: {"*/*": {}}}
        "404":
          description: The page has no such file.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Refusal"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "Needed only on TCP, under `--token-file`."}

  headers:
    ETag: {description: "A weak tag of the content, which holds across restarts.", schema: {type: string}}

  parameters:
    id:
      name: id
      in: path
      required: true
      description: >-
        A name, a PCI address with or without its domain, a DRM node or a UUID, in any letter case.
        `@1` after an address or a node means its tile 1. An id that fits two devices gets 400.
      schema: {type: string, examples: [ze0, ze0.1, "0000:18:00.0", "0000:18:00.0@1", renderD128]}
    details:
      name: details
      in: query
      description: >-
        With `false`, the reply does not wait for the readings that rest until somebody asks, and
        does not wake them: memory and fabric traffic, and the lesser power domains, clocks and sensors.
      schema: {type: boolean, default: true}
    visible:
      name: visible
      in: query
      description: >-
        The devices that a job can open, separated by commas. The others are left out, and masks are
        renumbered as Level Zero would. Other vendors' render nodes are ignored.
      schema: {type: string, examples: ["renderD132,renderD133"]}
    mask:
      name: mask
      in: query
      description: The job's `ZE_AFFINITY_MASK`.
      schema: {type: string, examples: ["0,1", "2.1"]}
    hierarchy:
      name: hierarchy
      in: query
      description: The job's `ZE_FLAT_DEVICE_HIERARCHY`, in which masks are read and written.
      schema: {type: string, enum: [composite, flat], default: composite}
    order:
      name: order
      in: query
      description: "`pci` for a job with `ZE_ENABLE_PCI_ID_DEVICE_ORDER=1`."
      schema: {type: string, enum: [default, pci], default: default}
    device:
      name: device
      in: query
      description: Only these cards or tiles, separated by commas.
      schema: {type: string}
    at:
      name: at
      in: query
      description: An RFC 3339 time, or by default `now`.
      schema: {type: string}
    seconds_ago:
      name: seconds_ago
      in: query
      description: The time, counted back from now. It overrides `at`.
      schema: {type: number}
    monotonic_seconds:
      name: monotonic_seconds
      in: query
      description: The time on `CLOCK_MONOTONIC`. It overrides the others if `boot_id` is the node's.
      schema: {type: number}
    boot_id:
      name: boot_id
      in: query
      description: The caller's `/proc/sys/kernel/random/boot_id`.
      schema: {type: string}
    render_nodes:
      name: render_nodes
      in: query
      description: Those that the process may open, separated by commas.
      schema: {type: string}
    ZESD_VISIBLE:
      name: ZESD_VISIBLE
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ZE_AFFINITY_MASK:
      name: ZE_AFFINITY_MASK
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ZE_FLAT_DEVICE_HIERARCHY:
      name: ZE_FLAT_DEVICE_HIERARCHY
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ZE_ENABLE_PCI_ID_DEVICE_ORDER:
      name: ZE_ENABLE_PCI_ID_DEVICE_ORDER
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ONEAPI_DEVICE_SELECTOR:
      name: ONEAPI_DEVICE_SELECTOR
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ZESD_RANK_DEVICE:
      name: ZESD_RANK_DEVICE
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    GPU_DEVICE_ORDINAL:
      name: GPU_DEVICE_ORDINAL
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    has_render_nodes:
      name: has_render_nodes
      in: query
      description: "`no` if its machine has none at all, so that nothing keeps it from a simulated card."
      schema: {type: string}
    SLURM_GPUS_ON_NODE:
      name: SLURM_GPUS_ON_NODE
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    SLURM_GRES_FLAGS:
      name: SLURM_GRES_FLAGS
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    SLURMD_NODENAME:
      name: SLURMD_NODENAME
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    ZESD_SLURM_GPUS:
      name: ZESD_SLURM_GPUS
      in: query
      description: The process's variable of this name.
      schema: {type: string}
    slurm_grant:
      name: slurm_grant
      in: query
      description: The prolog's pairs of lines, with the numbers of the job's GPUs and their names.
      schema: {type: string}
    slurm_numbers:
      name: slurm_numbers
      in: query
      description: Slurm's numbers of the process's GPUs.
      schema: {type: string}
    slurm_gpus:
      name: slurm_gpus
      in: query
      description: Their files in gres.conf. Empty for none, and absent where Slurm has no GPUs.
      schema: {type: string}
    slurm_fault:
      name: slurm_fault
      in: query
      description: Why gres.conf does not tell.
      schema: {type: string}
    known:
      name: If-None-Match
      in: header
      description: The `ETag` of an earlier reply.
      schema: {type: string}

  responses:
    Ok:
      description: It is so.
      content: {text/plain: {schema: {const: "ok\n"}}}
    Unchanged:
      description: The tag in `If-None-Match` is still current.
    UnknownDevice:
      description: No device or tile has this id.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NoGpu:
      description: The process can use no GPU, or zesd cannot tell which.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NoHost:
      description: zesd has no host topology, or as for any route.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Refusal:
      description: |
        What any route can answer. A path that is not in this file gets 404. With exactly
        `Accept: text/plain`, the reply is only the problem's `detail`.

        | Status | Cause |
        |---|---|
        | 400 | A malformed request; or a parameter that is bad, repeated or unknown |
        | 401 | The token is missing or wrong. Has `WWW-Authenticate` |
        | 405 | A method that the route does not have. Has `Allow` |
        | 411 | A body without `Content-Length` |
        | 413 | A body that is too large, or where none belongs |
        | 414 | A request line over 8 KiB, or a query over 4 KiB or 48 parameters |
        | 417 | An `Expect` header that zesd does not know |
        | 421 | A loopback listener was addressed by another name in `Host` |
        | 431 | Headers over 8 KiB, or more than 48 |
        | 500 | A fault in zesd |
        | 503 | The first discovery has not ended, or the caller is at a limit. Has `Retry-After` |
      content:
        application/problem+json:
          schema:
            allOf: [{$ref: "#/components/schemas/Problem"}]
            properties:
              status: {enum: [400, 401, 405, 411, 413, 414, 417, 421, 431, 500, 503]}

  schemas:
    Problem:
      description: An RFC 9457 problem document.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, description: Always `about:blank`.}
        title: {type: string, description: The name of the status.}
        status: {type: integer, description: The HTTP status.}
        detail: {type: string, description: "The cause, for people. Its words can change."}
    Simulated: {type: boolean, description: "Whether the node is simulated, and its readings invented."}
    Time: {type: [string, "null"], format: date-time, description: When it was sampled; null if never.}
    Address: {type: [string, "null"], description: The PCI address; null for an NPU., examples: ["0000:18:00.0"]}
    Ordinals:
      description: Whether masks come from the core API, or from the driver's documented rule.
      enum: [core, derived]
    Unavailable:
      description: For each reading beside it that is null, the reason.
      type: object
      additionalProperties:
        description: |
          - `unsupported`: the device or its driver does not offer it
          - `forbidden`: zesd lacks the privilege
          - `failed`: the driver gave an error
          - `implausible`: the driver gave a value that cannot be true
          - `stale`: no answer for three periods
          - `asleep`: the device is suspended
          - `lost`: the device is gone
          - `warming_up`: a second sample is needed
          - `disabled`: `--disable` names its domain
          - `resting`: nobody has asked for it lately
        enum: [unsupported, forbidden, failed, implausible, stale, asleep, lost, warming_up, disabled, resting]

    Devices:
      type: object
      required: [simulated, devices]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
    CardOrTile:
      type: object
      required: [id, uuid, memory_bytes, memory_type, affinity_mask]
      properties:
        id:
          type: string
          description: A name such as `ze0` or `ze0.1`, kept while the daemon runs. Not an ordinal.
        uuid: {type: string, description: With Level Zero's byte 0 first.}
        memory_bytes: {type: [integer, "null"], description: Fitted memory; null for an integrated GPU.}
        memory_type: {type: [string, "null"], description: Such as `hbm`.}
        affinity_mask:
          description: "`ZE_AFFINITY_MASK` under each hierarchy; null for a lost card or an NPU."
          type: [object, "null"]
          required: [composite, flat]
          properties:
            composite: {type: string, description: "Counts cards, with `.N` for a tile."}
            flat: {type: [string, "null"], description: Counts tiles.}
    Tile:
      allOf: [{$ref: "#/components/schemas/CardOrTile"}]
      properties:
        device_id: {type: string, description: Its card. Only when the tile is asked for by itself.}
    Device:
      allOf: [{$ref: "#/components/schemas/CardOrTile"}]
      type: object
      required: [bdf, type, model, vendor, pci_device_id, integrated, driver_version, up,
        numa_nodes, cpus, nics, drm_nodes, pcie, physical_function, virtual_function,
        virtual_functions, tiles]
      properties:
        bdf: {$ref: "#/components/schemas/Address"}
        type: {type: string, description: Such as `gpu` or `npu`.}
        model: {type: [string, "null"], description: The product's name.}
        vendor: {type: [string, "null"], description: Its maker.}
        serial_number: {type: [string, "null"], description: Only under `--show-serials`.}
        board_number: {type: [string, "null"], description: Only under `--show-serials`.}
        pci_device_id: {type: [string, "null"], description: Such as `0x0bd6`.}
        integrated: {type: boolean, description: Whether it is part of the CPU.}
        driver_version: {type: [string, "null"], description: As the driver reports it.}
        up: {type: boolean, description: False once the driver no longer answers for it.}
        numa_nodes:
          type: [array, "null"]
          items: {type: integer}
          description: The nearest; null without a host topology.
        cpus: {type: [string, "null"], description: "The nearest, such as `0-51,104-155`; null likewise."}
        nics: {type: [array, "null"], items: {type: string}, description: The nearest; null likewise.}
        drm_nodes: {type: array, items: {type: string}, description: Its names under `/dev/dri`.}
        pcie:
          description: The most that the card's link can do.
          type: [object, "null"]
          required: [generation, lanes, bandwidth_bytes_per_second]
          properties:
            generation: {type: [integer, "null"], description: The PCIe generation.}
            lanes: {type: [integer, "null"], description: The link's width.}
            bandwidth_bytes_per_second: {type: [number, "null"], description: In each direction.}
        physical_function:
          type: [string, "null"]
          description: For an SR-IOV function, its card's id if that is listed.
        virtual_function: {type: boolean, description: Whether it is an SR-IOV function.}
        virtual_functions: {type: array, items: {type: string}, description: The ids of its SR-IOV functions.}
        tiles:
          type: array
          items: {$ref: "#/components/schemas/Tile"}
          description: Empty for a card that has none.

    Telemetry:
      type: object
      required: [sampled_at, simulated, devices]
      properties:
        sampled_at: {$ref: "#/components/schemas/Time"}
        simulated: {$ref: "#/components/schemas/Simulated"}
        devices: {type: array, items: {$ref: "#/components/schemas/DeviceTelemetry"}}
    Readings:
      description: >-
        What cards and tiles share. A missing reading is null, never 0. A list holds the parts of
        this card or tile itself, and is null if the whole device has none.
      allOf: [{$ref: "#/components/schemas/CardAndTileValues"}]
      type: object
      required: [id, power_domains, power_limits, engines, frequencies, temperatures, fans,
        fabric_ports, ras, firmware, unavailable]
      properties:
        id: {type: string, description: The card or tile.}
        power_domains: {type: [array, "null"], items: {$ref: "#/components/schemas/PowerDomain"}}
        power_limits: {type: [array, "null"], items: {$ref: "#/components/schemas/PowerLimit"}}
        engines: {type: [array, "null"], items: {$ref: "#/components/schemas/EngineGroup"}}
        frequencies: {type: [array, "null"], items: {$ref: "#/components/schemas/Clock"}}
        temperatures: {type: [array, "null"], items: {$ref: "#/components/schemas/Sensor"}}
        fans: {type: [array, "null"], items: {$ref: "#/components/schemas/Fan"}}
        fabric_ports: {type: [array, "null"], items: {$ref: "#/components/schemas/PortReadings"}}
        ras: {type: [array, "null"], items: {$ref: "#/components/schemas/ErrorCount"}}
        firmware: {type: [array, "null"], items: {$ref: "#/components/schemas/Firmware"}}
        jobs: {type: array, items: {type: string}, description: The jobs that hold any of it.}
        shared: {type: boolean, description: Whether two of them hold the same part of it.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    TileTelemetry:
      allOf: [{$ref: "#/components/schemas/Readings"}]
      properties:
        device_id: {type: string, description: "Its card. Like `sampled_at`, only for a tile by itself."}
        sampled_at: {$ref: "#/components/schemas/Time"}
    DeviceTelemetry:
      allOf: [{$ref: "#/components/schemas/Readings"}, {$ref: "#/components/schemas/CardValues"}]
      type: object
      required: [bdf, up, sampled_at, health, jobs, shared, tiles]
      properties:
        bdf: {$ref: "#/components/schemas/Address"}
        up: {type: boolean, description: False once the driver no longer answers for it.}
        sampled_at: {$ref: "#/components/schemas/Time"}
        health: {$ref: "#/components/schemas/Health"}
        tiles: {type: array, items: {$ref: "#/components/schemas/TileTelemetry"}}
    Health:
      description: The present state. Past errors are counters, and do not enter it.
      type: object
      required: [state, reasons]
      properties:
        state: {enum: [ok, warning, critical]}
        reasons: {type: array, items: {$ref: "#/components/schemas/HealthReason"}}
    PowerDomain:
      description: Domains overlap, so never add them up.
      allOf: [{$ref: "#/components/schemas/PowerDomainsValues"}]
      type: object
      required: [domain, unavailable]
      properties:
        domain: {type: string, description: Such as `card` or `package`.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    PowerLimit:
      allOf: [{$ref: "#/components/schemas/PowerLimitsValues"}]
      type: object
      required: [domain, level, unavailable]
      properties:
        domain: {type: string, description: The power domain.}
        level: {type: string, description: Such as `sustained` or `burst`.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    EngineGroup:
      allOf: [{$ref: "#/components/schemas/EnginesValues"}]
      type: object
      required: [engine, unavailable]
      properties:
        engine: {type: string, description: "The kind of engine, or `all`."}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    Clock:
      allOf: [{$ref: "#/components/schemas/FrequenciesValues"}]
      type: object
      required: [domain, unavailable]
      properties:
        domain: {type: string, description: Such as `gpu`.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    Sensor:
      allOf: [{$ref: "#/components/schemas/TemperaturesValues"}]
      type: object
      required: [sensor, unavailable]
      properties:
        sensor: {type: string, description: Such as `gpu` or `memory`.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    Fan:
      allOf: [{$ref: "#/components/schemas/FansValues"}]
      type: object
      required: [fan, unavailable]
      properties:
        fan: {type: integer, description: Its number.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    PortReadings:
      allOf: [{$ref: "#/components/schemas/FabricPortsValues"}]
      type: object
      required: [port, unavailable]
      properties:
        port: {type: integer, description: Its number on the card or tile.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    ErrorCount:
      allOf: [{$ref: "#/components/schemas/RasValues"}]
      type: object
      required: [severity, category, unavailable]
      properties:
        severity: {type: string, description: "`correctable` or `uncorrectable`."}
        category: {type: string, description: Such as `cache` or `reset`.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    Firmware:
      allOf: [{$ref: "#/components/schemas/FirmwareValues"}]
      type: object
      required: [name, unavailable]
      properties:
        name: {type: string, description: "The image, such as `GFX`."}
        unavailable: {$ref: "#/components/schemas/Unavailable"}

    Events:
      type: object
      required: [simulated, events]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Event:
      type: object
      required: [id, time, kind, severity, device, detail, jobs, omitted]
      properties:
        id: {type: integer, description: Rises from each event to the next.}
        time: {$ref: "#/components/schemas/Time"}
        kind: {type: string, examples: [daemon, probe, device, health, errors, link, history]}
        severity: {type: string, enum: [info, warning, critical]}
        device: {type: [string, "null"], description: "The card, or a link's first card."}
        detail: {type: string, description: For people.}
        jobs: {type: array, items: {type: string}, description: Those that held the card.}
        omitted: {type: integer, description: Events like it that were left out before it.}
    AllProcesses:
      type: object
      required: [simulated, devices]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        devices: {type: array, items: {$ref: "#/components/schemas/Processes"}}
    Processes:
      type: object
      required: [id, processes, unavailable]
      properties:
        hidden: {type: [integer, "null"], description: How many belong to other users.}
        id: {type: string, description: The card.}
        processes: {type: [array, "null"], items: {$ref: "#/components/schemas/Process"}}
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    Process:
      type: object
      required: [pid, uid, command, arguments, job, container, driver_reported_memory_bytes, utilization_ratio,
        compute_utilization_ratio, media_utilization_ratio, unavailable]
      properties:
        pid: {type: [integer, "null"], description: The process id.}
        uid:
          type: [integer, "null"]
          description: Its owner. Only root is shown a process whose owner is unknown.
        command: {type: [string, "null"], description: Its name.}
        job:
          type: [string, "null"]
          description: That of its cgroup; else the job of its owner that holds the card, if there is exactly one.
        container: {type: [string, "null"], description: "Its pod, container or service, or the container's short id."}
        arguments: {type: [array, "null"], items: {type: string}, description: The first KiB of its command line.}
        driver_reported_memory_bytes:
          type: [number, "null"]
          description: What the kernel driver charges it. Shared memory counts for each process.
        utilization_ratio: {type: [number, "null"], description: Its share of the class of engines that it keeps busiest.}
        compute_utilization_ratio: {type: [number, "null"], description: Of the compute and render engines.}
        media_utilization_ratio: {type: [number, "null"], description: Of the video engines.}
        unavailable: {$ref: "#/components/schemas/Unavailable"}

    Energy:
      type: object
      required: [at, monotonic_seconds, boot_id, node, simulated, resolution_seconds, uncounted,
        devices]
      properties:
        at: {type: string, format: date-time, description: The time of the totals.}
        monotonic_seconds:
          type: number
          description: The same on the monotonic clock. Take durations from this.
        boot_id: {type: string, description: Monotonic times compare only within one boot.}
        node: {type: string, description: The host name.}
        simulated: {$ref: "#/components/schemas/Simulated"}
        resolution_seconds:
          type: [number, "null"]
          description: The longest sampling period among the devices.
        uncounted:
          type: array
          items: {type: string}
          description: Cards that the job can use and zesd cannot read. With any, a sum is incomplete.
        devices: {type: array, items: {$ref: "#/components/schemas/DeviceTotal"}}
    Mark:
      type: object
      description: Send it back as it is. Only these fields are for other programs to read.
      required: [format, format_version, node, at]
      additionalProperties: true
      properties:
        format: {const: zesd-mark}
        format_version: {const: 1}
        node: {type: string, description: The host name.}
        at: {type: string, format: date-time, description: The time of the mark.}
    Report:
      type: object
      required: [format, format_version, node, started_at, seconds, energy_joules, complete, reasons,
        simulated, scope, resolution_seconds, devices]
      properties:
        format: {const: zesd-report}
        format_version: {const: 1}
        job_id: {type: string, description: The job that it is of.}
        het_job_id: {type: string, description: The heterogeneous job that this is a part of.}
        user: {type: string, description: The job's.}
        account: {type: string, description: The job's.}
        partition: {type: string, description: The job's.}
        rank: {type: integer, description: The rank that asked.}
        ranks: {type: integer, description: How many its launcher started.}
        error_joules: {type: [number, "null"], description: By how much a complete figure can be off.}
        phases:
          type: array
          description: The named regions of `zesd run`, if it had any.
          items:
            type: object
            properties:
              name: {type: string}
              count: {type: integer}
              seconds: {type: number}
              energy_joules: {type: [number, "null"], description: A lower bound unless complete.}
              error_joules: {type: [number, "null"]}
              complete: {type: boolean}
              devices: {type: array, items: {type: string}}
        command: {type: string, description: The name of the program that `zesd run` ran.}
        exit_code: {type: integer, description: "Its exit code, or 128 and the signal that ended it."}
        node: {type: string, description: The host name.}
        started_at: {type: [string, "null"], format: date-time, description: On the wall clock.}
        ended_at: {type: string, format: date-time, description: Only in the last report of a job whose end is known.}
        written_at: {type: string, format: date-time, description: Only in a report whose start or end is unknown.}
        seconds: {type: [number, "null"], description: On the monotonic clock.}
        energy_joules:
          type: [number, "null"]
          description: The sum of the devices that have a figure. A lower bound unless complete.
        complete: {type: boolean, description: Whether all the energy is accounted for.}
        share_joules:
          type: [number, "null"]
          description: Only for a job. What it pays for, so shares are safe to sum.
        share_rule: {enum: [busy_time, equal, mixed, null], description: How what it shared was divided.}
        share_complete: {type: boolean, description: "Whether the share is whole, and not a lower bound."}
        shared: {type: boolean, description: Whether another job held one of its cards or tiles at the same time.}
        reasons: {type: array, items: {type: string}, description: Why it is incomplete.}
        simulated: {type: [boolean, "null"], description: Whether the devices are simulated.}
        scope: {type: string, description: What is counted.}
        resolution_seconds:
          type: [number, "null"]
          description: How far apart the samples at its two ends were.
        devices: {type: array, items: {$ref: "#/components/schemas/Usage"}}
    Source:
      type: object
      required: [id, bdf, uuid, tile]
      properties:
        id: {type: string, description: Its name.}
        bdf: {$ref: "#/components/schemas/Address"}
        uuid: {type: [string, "null"], description: The card's.}
        tile: {type: [integer, "null"], description: Null for a whole card.}
    Jobs:
      type: object
      required: [sampled_at, simulated, jobs]
      properties:
        sampled_at: {$ref: "#/components/schemas/Time"}
        simulated: {$ref: "#/components/schemas/Simulated"}
        jobs: {type: array, items: {$ref: "#/components/schemas/Job"}}
    Job:
      type: object
      required: [id, uid, user, account, partition, started_at, seconds, devices, shared, power_watts,
        utilization_ratio, memory_used_bytes]
      properties:
        id: {type: string, description: The scheduler's.}
        uid: {type: [integer, "null"], description: Its owner.}
        user: {type: [string, "null"], description: Its owner's name.}
        account: {type: [string, "null"], description: The account that it is charged to.}
        partition: {type: [string, "null"], description: Its partition or queue.}
        started_at: {$ref: "#/components/schemas/Time"}
        seconds: {type: number, description: How long it has run.}
        devices: {type: array, items: {$ref: "#/components/schemas/Source"}}
        shared: {type: boolean, description: Whether another job holds any of them.}
        power_watts: {type: [number, "null"], description: The sum over its devices.}
        utilization_ratio: {type: [number, "null"], description: The mean over its devices.}
        memory_used_bytes: {type: [number, "null"], description: The sum over its devices.}
        pod: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Pod"}]}
        report:
          description: Up to the newest sample. Null at first, and for a caller who may not see it.
          oneOf: [{type: "null"}, {$ref: "#/components/schemas/Report"}]
    Pod:
      type: object
      required: [namespace, name, containers]
      properties:
        namespace: {type: string}
        name: {type: string}
        containers: {type: array, items: {type: string}, description: Those that hold a device.}
    Usage:
      type: object
      description: What one card or tile did. Each figure is right or null.
      allOf: [{$ref: "#/components/schemas/Source"}]
      required: [energy_joules, mean_power_watts, complete, reason]
      properties:
        energy_joules: {type: [number, "null"], description: A lower bound unless complete.}
        mean_power_watts: {type: [number, "null"], description: Null unless complete.}
        error_joules: {type: [number, "null"], description: By how much a complete figure can be off.}
        share_joules: {type: [number, "null"], description: "Only for a job or a tile. A tile's takes in its part of the rest of the card."}
        share_seconds: {type: number, description: "Likewise. The time held, divided among those who held it too."}
        complete: {type: boolean, description: Whether all its energy is accounted for.}
        reason: {type: [string, "null"], description: Why its energy is absent or a lower bound.}
        energy_source: {type: [string, "null"], description: The power domain that was counted.}
        peak_power_watts: {type: [number, "null"], description: The highest mean over a period.}
        peak_memory_used_bytes: {type: [number, "null"], description: The highest sample.}
        mean_utilization_ratio: {type: [number, "null"], description: From 0 to 1.}
        throttled_seconds: {type: [number, "null"], description: How long a clock was held down.}
        covered_seconds:
          type: [number, "null"]
          description: The least time for which any of the four figures above has samples.
        throttled_by_heat_seconds: {type: [number, "null"], description: "Only if it was throttled, like the next two. How long heat was a cause."}
        throttled_frequency_hertz: {type: [number, "null"], description: The mean clock while it was throttled.}
        max_frequency_hertz: {type: [number, "null"], description: The clock's upper limit at the end.}
        errors:
          type: [object, "null"]
          description: New errors by kind, such as `correctable` and `uncorrectable`.
          additionalProperties: {type: number}
    Total:
      type: object
      required: [id, epoch, energy_joules, unmeasured_seconds, unavailable]
      properties:
        id: {type: string, description: The card or tile.}
        epoch: {type: [string, "null"], description: Opaque. Within one epoch the total never falls.}
        energy_joules: {type: [number, "null"], description: Used in this epoch.}
        unmeasured_seconds:
          type: [number, "null"]
          description: Time whose energy is not in the total. Compare it for equality.
        unavailable: {$ref: "#/components/schemas/Unavailable"}
    TileTotal:
      allOf: [{$ref: "#/components/schemas/Total"}]
      type: object
      required: [tile]
      properties:
        tile: {type: integer, description: Its number on the card.}
    DeviceTotal:
      allOf: [{$ref: "#/components/schemas/Total"}]
      type: object
      required: [bdf, uuid, whole, tiles]
      properties:
        bdf: {$ref: "#/components/schemas/Address"}
        uuid: {type: string, description: As in the inventory.}
        whole: {type: boolean, description: False if only the listed tiles were selected.}
        tiles: {type: array, items: {$ref: "#/components/schemas/TileTotal"}}

    History:
      type: object
      required: [simulated, times, devices]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        step_seconds: {type: integer, description: For a span. A longer step has the means and peaks from its time on and the energy total at its end.}
        until: {type: string, format: date-time, description: The end of a span.}
        next: {type: [string, "null"], format: date-time, description: "With `limit`, the `since` of the rest."}
        times: {type: array, items: {type: string, format: date-time}, description: Oldest first.}
        devices: {type: array, items: {$ref: "#/components/schemas/DeviceColumns"}}
    Column:
      description: A reading at each of `times`; null where it was missing.
      type: array
      items: {type: [number, "null"]}
    Columns:
      type: object
      description: Without `field`, it has every column. Only a span has the peaks.
      required: [id]
      properties:
        id: {type: string, description: The card or tile. A card that has left the node goes by its address.}
        bdf: {type: [string, "null"], description: For a span.}
        energy_joules: {$ref: "#/components/schemas/Column"}
        power_watts: {$ref: "#/components/schemas/Column"}
        memory_used_bytes: {$ref: "#/components/schemas/Column"}
        utilization_ratio: {$ref: "#/components/schemas/Column"}
        frequency_hertz: {$ref: "#/components/schemas/Column"}
        temperature_celsius: {$ref: "#/components/schemas/Column"}
        peak_power_watts: {$ref: "#/components/schemas/Column"}
        peak_memory_used_bytes: {$ref: "#/components/schemas/Column"}
        peak_utilization_ratio: {$ref: "#/components/schemas/Column"}
        peak_frequency_hertz: {$ref: "#/components/schemas/Column"}
        peak_temperature_celsius: {$ref: "#/components/schemas/Column"}
    DeviceColumns:
      allOf: [{$ref: "#/components/schemas/Columns"}]
      type: object
      required: [tiles]
      properties:
        tiles: {type: array, items: {$ref: "#/components/schemas/Columns"}}

    Fabric:
      type: object
      required: [sampled_at, simulated, links, ports]
      properties:
        sampled_at: {$ref: "#/components/schemas/Time"}
        simulated: {$ref: "#/components/schemas/Simulated"}
        links: {type: array, items: {$ref: "#/components/schemas/Link"}}
        ports: {type: array, items: {$ref: "#/components/schemas/Port"}}
    Link:
      description: Listed once, with its parallel ports added up.
      type: object
      required: [a, b, status, in_doubt, ports, bandwidth_bytes_per_second]
      properties:
        a: {type: string, description: The tile or card at one end.}
        b: {type: string, description: That at the other.}
        status:
          description: "`healthy` if all its ports are, and `failed` if none works."
          enum: [healthy, degraded, failed]
        in_doubt: {type: boolean, description: "Whether it is `healthy` on the word of one end alone, since the other cannot be read."}
        ports: {type: integer, description: How many run in parallel.}
        bandwidth_bytes_per_second: {type: [number, "null"], description: In each direction.}
    Port:
      allOf: [{$ref: "#/components/schemas/PortReadings"}]
      type: object
      required: [id, device_id, peer, peer_port]
      properties:
        id: {type: string, description: The tile or card that has the port.}
        device_id: {type: string, description: The card.}
        peer: {type: [string, "null"], description: The tile or card at the other end.}
        peer_port: {type: [integer, "null"], description: The port there.}

    Topology:
      type: object
      required: [simulated, root, distances]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        root: {$ref: "#/components/schemas/TopologyObject"}
        distances: {type: array, items: {$ref: "#/components/schemas/Distances"}}
    TopologyObject:
      description: >-
        An hwloc object. It has those attributes that its XML element has, under the same names and
        in hwloc's units; a host can have others than these.
      type: object
      required: [type, infos, children]
      properties:
        type: {type: string, examples: [Machine, Package, NUMANode, PCIDev, OSDev]}
        subtype: {type: string}
        name: {type: string}
        os_index: {type: integer}
        gp_index: {type: integer, description: Unique in the tree.}
        depth: {type: integer, description: Of a cache or a bridge.}
        cpus: {type: string, description: "`cpuset` as a list, such as `0-51`."}
        cpuset: {type: string}
        complete_cpuset: {type: string}
        allowed_cpuset: {type: string}
        nodeset: {type: string}
        complete_nodeset: {type: string}
        allowed_nodeset: {type: string}
        local_memory: {type: integer, description: Bytes.}
        cache_size: {type: integer, description: Bytes.}
        cache_linesize: {type: integer, description: Bytes.}
        cache_associativity: {type: integer}
        cache_type: {type: integer}
        bridge_type: {type: string}
        bridge_pci: {type: string, description: The buses behind a bridge.}
        pci_busid: {type: string}
        pci_type: {type: string, description: "Class, vendor and device ids."}
        pci_link_speed: {type: number, description: GB/s.}
        osdev_type: {type: integer}
        infos:
          type: array
          items:
            type: object
            required: [name, value]
            properties:
              name: {type: string, description: It can occur more than once.}
              value: {type: string, description: "Text, even for a number."}
        children: {type: array, items: {$ref: "#/components/schemas/TopologyObject"}}
    Distances:
      description: An hwloc matrix, with the attributes of its XML element.
      type: object
      required: [indexes, values]
      properties:
        name: {type: string, examples: [NUMALatency, XeLinkBandwidth]}
        type: {type: string, description: The type of its objects.}
        nbobjs: {type: integer, description: Their number.}
        kind: {type: integer, description: hwloc's bits for its origin and meaning.}
        indexing: {type: string, description: "`os` or `gp`: which index `indexes` holds."}
        indexes: {type: array, items: {type: [integer, string]}}
        values: {type: array, items: {type: array, items: {type: number}}, description: Rows.}

    Placement:
      type: object
      required: [simulated, ordinals, ranks]
      properties:
        simulated: {$ref: "#/components/schemas/Simulated"}
        ordinals: {$ref: "#/components/schemas/Ordinals"}
        ranks: {type: array, items: {$ref: "#/components/schemas/Rank"}}
    Rank:
      type: object
      required: [rank, device, affinity_mask, hierarchy, cpus, nic]
      properties:
        rank: {type: integer, description: Counted on this node.}
        device: {type: string, description: Its tile or card.}
        affinity_mask: {type: string, description: For `ZE_AFFINITY_MASK`.}
        hierarchy: {enum: [composite, flat], description: The one that the mask is written in.}
        cpus: {type: string, description: "CPUs that no other rank has, such as `60-67,164-171`."}
        nic: {type: [string, "null"], description: The nearest.}

    Status:
      type: object
      required: [version, ready, simulated, init_mode, init_attempts, missing_libraries, ordinals,
        probe_restarts, probe_pid, interval_seconds, listen, data_dir, jobs_dir, jobs_log, problems]
      properties:
        version: {type: string, description: Of zesd.}
        ready: {type: boolean, description: Whether `/readyz` answers 200.}
        simulated: {$ref: "#/components/schemas/Simulated"}
        init_mode: {enum: [zes, legacy, none], description: How Sysman was started.}
        init_attempts:
          type: array
          items:
            type: object
            required: [mode, answer]
            properties:
              mode: {type: string, description: "`zes` or `legacy`."}
              answer: {type: string, description: What came of trying it.}
              obstacle:
                description: The part that is too old for this mode. Absent if none is.
                enum: [old_loader, old_driver]
        missing_libraries:
          type: array
          items: {enum: [libigsc, libnl-genl]}
          description: Those that Intel's driver needs for these cards, and cannot load.
        ordinals: {$ref: "#/components/schemas/Ordinals"}
        probe_restarts: {type: integer, description: Probes that ended and were replaced.}
        probe_pid: {type: [integer, "null"], description: The process that loads the driver.}
        interval_seconds: {type: number, description: The sampling period.}
        listen: {type: [string, "null"], description: "The TCP address, if any."}
        data_dir: {type: string, description: The folder for what outlasts a reboot.}
        jobs_dir: {type: string, description: The folder that is watched for jobs.}
        jobs_log: {type: string, description: The job log.}
        problems:
          description: What is wrong now.
          type: array
          items:
            type: object
            required: [code, device, detail]
            properties:
              code: {type: string, description: Such as `device_lost`; docs/reference.md lists them.}
              device: {type: [string, "null"], description: The device that it concerns.}
              detail: {type: string, description: "The cause, for people."}

    # ./dev refresh writes the rest of this file.
    HealthReason:
      description: |
        - `lost` (critical): The card is missing, or the driver no longer answers for it.
        - `old_loader` (critical): The Level Zero loader is too old to read the card.
        - `unresponsive` (critical): Its readings have been stale for 30 s.
        - `survivability_mode` (critical): Its firmware has failed, and waits to be flashed.
        - `reset_required` (critical): It is wedged, or needs a reset for another reason.
        - `memory_critical` (critical): A memory module has no spare banks left.
        - `memory_replace` (critical): A memory module is worn out, and the card should be replaced.
        - `overheated` (critical): The GPU or its memory has reached 105 °C, or the card's own critical temperature.
        - `uncorrectable_errors` (critical): It has had a new uncorrectable hardware error in the last hour.
        - `link_failed` (critical): An Xe Link port has failed, or was up and has been switched off.
        - `stale` (warning): It has not answered for three periods.
        - `readings_failed` (warning): One of the readings that health is judged by has failed.
        - `memory_degraded` (warning): A memory module has had many correctable errors.
        - `hot` (warning): The GPU or its memory is at 95 °C or more.
        - `thermal_throttling` (warning): Heat holds a clock down.
        - `power_supply_alert` (warning): The power supply holds a clock down. Intel's driver does not report this today.
        - `correctable_errors` (warning): It has corrected over 100 errors in the last hour.
        - `link_degraded` (warning): An Xe Link port is degraded, has lost lanes, or was up and is now in an unknown state.
        - `pcie_degraded` (warning): The PCIe link has fewer lanes than both the card and its slot can do.
        - `pcie_issues` (warning): The PCIe link is unstable or of poor quality. Intel's driver does not report this today.
        - `small_bar` (warning): The host cannot address all of its memory, since Resizable BAR is off.
      enum: [lost, old_loader, unresponsive, survivability_mode, reset_required, memory_critical, memory_replace, overheated, uncorrectable_errors, link_failed, stale, readings_failed, memory_degraded, hot, thermal_throttling, power_supply_alert, correctable_errors, link_degraded, pcie_degraded, pcie_issues, small_bar]
    CardAndTileValues:
      type: object
      required: [energy_joules, energy_unmeasured_seconds, power_watts, memory_used_bytes, memory_free_bytes, memory_size_bytes, memory_health, memory_read_bytes, memory_written_bytes, memory_traffic_bytes_per_second, memory_bandwidth_bytes_per_second, utilization_ratio, frequency_hertz, throttled, temperature_celsius, ras_correctable_errors, ras_uncorrectable_errors, ras_engine_resets, ras_programming_errors, ras_driver_errors]
      properties:
        energy_joules: {type: [number, "null"], description: "Energy used since the count began. Safe to sum."}
        energy_unmeasured_seconds: {type: [number, "null"], description: "Time whose energy is missing from that count."}
        power_watts: {type: [number, "null"], description: "Mean power over the last sampling period. Safe to sum."}
        memory_used_bytes: {type: [number, "null"], description: "Device memory in use."}
        memory_free_bytes: {type: [number, "null"], description: "Device memory that is free."}
        memory_size_bytes: {type: [number, "null"], description: "Device memory that can be allocated: used plus free."}
        memory_health: {enum: [ok, degraded, critical, replace, null], description: "State of the worst memory module."}
        memory_read_bytes: {type: [number, "null"], description: "Bytes read from device memory."}
        memory_written_bytes: {type: [number, "null"], description: "Bytes written to device memory."}
        memory_traffic_bytes_per_second: {type: [number, "null"], description: "Reads plus writes over the last five periods."}
        memory_bandwidth_bytes_per_second: {type: [number, "null"], description: "The most traffic that device memory can carry."}
        utilization_ratio: {type: [number, "null"], description: "Busy share of the busiest engine; for a card, the mean of its tiles."}
        frequency_hertz: {type: [number, "null"], description: "The GPU clock; for a card, the mean of its tiles."}
        throttled: {type: [boolean, "null"], description: "Whether power, current or heat holds a clock down."}
        temperature_celsius: {type: [number, "null"], description: "The hottest of the GPU and memory sensors."}
        ras_correctable_errors: {type: [number, "null"], description: "Hardware errors that were corrected."}
        ras_uncorrectable_errors: {type: [number, "null"], description: "Hardware errors that were not corrected."}
        ras_engine_resets: {type: [number, "null"], description: "Engine resets, as after a kernel that hangs. No hardware error."}
        ras_programming_errors: {type: [number, "null"], description: "Exceptions that programs raised on the GPU. No hardware error."}
        ras_driver_errors: {type: [number, "null"], description: "Errors in the kernel driver. No hardware error."}
    CardValues:
      type: object
      required: [energy_source, power_limit_watts, media_utilization_ratio, fan_rpm, pcie_status, pcie_generation, pcie_lanes, pcie_best_generation, pcie_best_lanes, pcie_bar_bytes, pcie_bandwidth_bytes_per_second, pcie_receive_bytes, pcie_transmit_bytes, pcie_traffic_bytes_per_second, fabric_failed_ports, fabric_degraded_ports, ecc_enabled, ecc_enabled_after_reset, reset_required, survivability_mode, processes]
      properties:
        energy_source: {type: [string, "null"], description: "The power domain that the total comes from, or tiles."}
        power_limit_watts: {type: [number, "null"], description: "The lower of the card's sustained and burst power limits."}
        media_utilization_ratio: {type: [number, "null"], description: "Busy share of the busiest video engine."}
        fan_rpm: {type: [number, "null"], description: "Revolutions a minute of the fastest fan."}
        pcie_status: {enum: [good, quality_issues, stability_issues, null], description: "State of the PCIe link."}
        pcie_generation: {type: [number, "null"], description: "The PCIe generation in use, which falls when the card is idle."}
        pcie_lanes: {type: [number, "null"], description: "PCIe lanes in use."}
        pcie_best_generation: {type: [number, "null"], description: "The PCIe generation that both the card and its slot can do."}
        pcie_best_lanes: {type: [number, "null"], description: "The PCIe lanes that both the card and its slot have."}
        pcie_bar_bytes: {type: [number, "null"], description: "How much of the card's memory the host can address."}
        pcie_bandwidth_bytes_per_second: {type: [number, "null"], description: "What the PCIe link can carry now, in each direction."}
        pcie_receive_bytes: {type: [number, "null"], description: "Bytes received over PCIe."}
        pcie_transmit_bytes: {type: [number, "null"], description: "Bytes sent over PCIe."}
        pcie_traffic_bytes_per_second: {type: [number, "null"], description: "PCIe traffic both ways, between its last two readings."}
        fabric_failed_ports: {type: [number, "null"], description: "Fabric ports whose link has failed."}
        fabric_degraded_ports: {type: [number, "null"], description: "Fabric ports whose link is degraded."}
        ecc_enabled: {type: [boolean, "null"], description: "Whether device memory corrects errors."}
        ecc_enabled_after_reset: {type: [boolean, "null"], description: "Whether it will after the next reset."}
        reset_required: {type: [boolean, "null"], description: "Whether the device needs a reset."}
        survivability_mode: {type: [boolean, "null"], description: "Whether the firmware has failed and waits to be flashed."}
        processes: {type: [number, "null"], description: "Processes that have the device open."}
    PowerDomainsValues:
      type: object
      required: [energy_joules, power_watts, raw_energy_joules]
      properties:
        energy_joules: {type: [number, "null"], description: "Energy of one power domain. Domains overlap: never sum them."}
        power_watts: {type: [number, "null"], description: "Power of one power domain. Domains overlap: never sum them."}
        raw_energy_joules: {type: [number, "null"], description: "The driver's own counter, which can wrap, reset or jump."}
    PowerLimitsValues:
      type: object
      required: [limit_watts]
      properties:
        limit_watts: {type: [number, "null"], description: "One power limit of one domain."}
    EnginesValues:
      type: object
      required: [utilization_ratio]
      properties:
        utilization_ratio: {type: [number, "null"], description: "Mean busy share of one group of engines."}
    FrequenciesValues:
      type: object
      required: [frequency_hertz, requested_hertz, min_hertz, max_hertz, throttle_reasons]
      properties:
        frequency_hertz: {type: [number, "null"], description: "What one clock runs at."}
        requested_hertz: {type: [number, "null"], description: "What the kernel driver asks of one clock."}
        min_hertz: {type: [number, "null"], description: "The lower limit that is set for one clock."}
        max_hertz: {type: [number, "null"], description: "The upper limit that is set for one clock."}
        throttle_reasons: {type: [array, "null"], items: {enum: [average_power, burst_power, current, thermal, power_supply, software_range, hardware_range, voltage, power]}, description: "What holds one clock down."}
    TemperaturesValues:
      type: object
      required: [temperature_celsius]
      properties:
        temperature_celsius: {type: [number, "null"], description: "One temperature sensor."}
    FansValues:
      type: object
      required: [speed_rpm]
      properties:
        speed_rpm: {type: [number, "null"], description: "Revolutions a minute of one fan."}
    FabricPortsValues:
      type: object
      required: [status, lanes, bandwidth_bytes_per_second, receive_bytes, transmit_bytes, link_failures, link_degrades, firmware_errors]
      properties:
        status: {enum: [healthy, degraded, failed, disabled, null], description: "State of a fabric port."}
        lanes: {type: [number, "null"], description: "Lanes in use on a fabric port."}
        bandwidth_bytes_per_second: {type: [number, "null"], description: "What a fabric port can carry in each direction."}
        receive_bytes: {type: [number, "null"], description: "Bytes received by a fabric port."}
        transmit_bytes: {type: [number, "null"], description: "Bytes sent by a fabric port."}
        link_failures: {type: [number, "null"], description: "Times that a fabric port's link has failed."}
        link_degrades: {type: [number, "null"], description: "Times that a fabric port's link has degraded."}
        firmware_errors: {type: [number, "null"], description: "Errors in, or in reaching, a tile's fabric firmware. On its first port only."}
    RasValues:
      type: object
      required: [errors]
      properties:
        errors: {type: [number, "null"], description: "Errors of one severity and category."}
    FirmwareValues:
      type: object
      required: [version]
      properties:
        version: {type: [string, "null"], description: "The version of one firmware."}
