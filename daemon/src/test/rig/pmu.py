"""Writes a card's perf events, and the files that shim/perf.c counts them from."""

FIRST_TYPE, FIRST_ERROR = 9000, 0xE0000
BUSY_PERCENT = 25
XE_ENGINE_EVENTS = {
    "events/engine-active-ticks": "event=0x02",
    "events/engine-total-ticks": "event=0x03",
    "format/gt": "config:60-63",
    "format/engine_class": "config:20-27",
    "format/engine_instance": "config:12-19",
}
# One event of each category that the driver knows.
ERRORS = (
    "correctable-l3-sng",
    "driver-ggtt",
    "engine-reset",
    "eu-attention",
    "fatal-fpu",
    "fatal-l3-double",
    "soc-fatal-mdfi-east",
    "soc-fatal-punit",
)


def folder_of(card, driver):
    return f"/sys/devices/{driver}_{card.address.replace(':', '_')}"


def write_errors(card):
    """The events are those of Intel's out-of-tree i915, where the driver looks even on xe."""
    tiles = card.model["tiles"]
    for tile in range(tiles):
        counters = f"{card.gpu}/drm/card{card.index}/gt/gt{tile}/error_counter"
        prefix = f"error-gt{tile}--" if tiles > 1 else "error--"
        for config, event in enumerate(ERRORS, start=FIRST_ERROR + 0x100 * tile):
            name = event.replace("-", "_")
            card.tree.put(
                folder_of(card, "i915"), {f"events/{prefix}{event}": f"config={config:#x}"}
            )
            card.tree.put(counters, {name: 0})
            card.tree.link(f"/pmu/{card.index}/errors/{config:x}", f"{counters}/{name}")


def write(card):
    pmu = folder_of(card, card.driver)
    card.tree.put(pmu, {"type": FIRST_TYPE + 2 * card.index + (card.driver == "i915")})
    if card.driver == "xe":
        card.tree.put(pmu, XE_ENGINE_EVENTS)
    card.tree.describe(f"/pmu/{card.index}/load", {f"gt{gt}": BUSY_PERCENT for _, gt in card.gts})
    if "ras" in card.options:
        write_errors(card)
