"""Ten Aurora nodes' worth of cards and links in one."""

import re
import sys

from lab import CHECKOUT

COPIES = 10
NODES = CHECKOUT / "daemon/target/zesd/lib/simulator/nodes"


def write(lab):
    """Each copy takes two PCI domains of its own."""
    text = (NODES / "aurora.node").read_text()
    head, cards = text.split("[device 0", 1)
    cards, rest = ("[device 0" + cards).split("[device *]")
    shared, links = rest.split("[links]")

    def copies(lines):
        return "".join(
            re.sub(r"\b000([01]):", lambda old: f"{int(old[1]) + 2 * copy:04x}:", lines)
            for copy in range(COPIES)
        )

    head = head.replace("aurora.xml", str(NODES / "aurora.xml"))
    file = lab.folder / "tenfold.node"
    file.write_text(f"{head}{copies(cards)}[device *]{shared}[links]{copies(links)}")
    return file


def check(daemon):
    cards = daemon.get_json("/v1/telemetry")["devices"]
    tiles = [tile for card in cards for tile in card["tiles"] if tile["power_watts"]]
    links = daemon.get_json("/v1/fabric")["links"]
    exported = daemon.get("/v1/topology.xml").count(b'subtype="LevelZero"')
    if (len(cards), len(tiles), len(links), exported) != (60, 120, 300, 180):
        sys.exit(
            f"bench: {len(cards)} cards, {len(tiles)} tiles, {len(links)} links, {exported} in XML"
        )
