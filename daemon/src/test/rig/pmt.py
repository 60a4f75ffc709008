"""Writes a card's PMT telemetry regions.

The offsets follow the driver's own tables, so they are no independent evidence.
"""

import struct

SIZE = 4096


def regions_of_b580(regulators):
    punit, oob = bytearray(SIZE), bytearray(SIZE)
    # Package and card energy: joules, with 14 fraction bits.
    struct.pack_into("<II", punit, 48, 1000 << 14, 1500 << 14)
    struct.pack_into("<Q", punit, 1024, 240000000)  # crystal ticks
    struct.pack_into("<II", oob, 164, 61, 58)  # GPU and memory, in degrees Celsius
    if regulators:
        struct.pack_into("<IIII", oob, 244, 50, 51, 52, 53)
    return [("0x1e2f8201", punit), ("0x5e2f8211" if regulators else "0x5e2f8210", oob)]


def regions_of_max(tiles):
    """One for the card, then one for each tile, of the revision with 32-bit traffic counters."""
    tile = bytearray(SIZE)
    for offset, celsius in {28: 51, 36: 52, 300: 53, 308: 54, 44: 66, 52: 64}.items():
        struct.pack_into("<I", tile, offset, celsius)  # four HBM stacks, the tile and the GT
    struct.pack_into("<III", tile, 88, 1, 1000, 500)  # the active function, its reads and writes
    return [("0x41fe79a5", bytearray(SIZE))] + [("0xb15a0edc", tile)] * tiles


def write(card):
    if card.kind == "b580" and card.options:
        first, regions = 2 * card.index + 1, regions_of_b580("vr" in card.options)
    elif "pmt" in card.options:
        first, regions = 100 + 3 * card.index, regions_of_max(card.model["tiles"])
    else:
        return
    for number, (guid, blob) in enumerate(regions, start=first):
        folder = f"{card.gpu}/intel_vsec.telemetry.{card.index}/intel_pmt/telem{number}"
        card.tree.put(folder, {"guid": guid, "offset": 0, "size": SIZE, "telem": blob})
        card.tree.link(f"/sys/class/intel_pmt/telem{number}", folder)
