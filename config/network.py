"""The names and addresses by which this machine can be reached."""

import ipaddress
import socket

import psutil

VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "vEth")


def lan_addresses() -> list[str]:
    """IPv4 addresses other than loopback, the likeliest to reach a classroom first."""
    found = []
    for interface, addresses in psutil.net_if_addrs().items():
        for address in addresses:
            if address.family == socket.AF_INET:
                ip = ipaddress.IPv4Address(address.address)
                unlikely = (ip.is_link_local, interface.startswith(VIRTUAL_INTERFACES))
                if not ip.is_loopback:
                    found.append((*unlikely, not ip.is_private, address.address))
    return [entry[-1] for entry in sorted(found)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name}.local", *lan_addresses()]
