"""Where the server listens, and by which names it may be called."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address

from primero_events import PrimeroError

# Adapters that no phone in the room can reach.
_TUNNELS = re.compile(
    r"tun|tap|wg|vpn|ppp|tailscale|zerotier|docker|veth|virbr|vbox|vmware|vmnet|wsl|hyper-v|^br-|^zt"
    r"|virtualbox|host-only|parallels|vnic|^bridge[0-9]",
    re.IGNORECASE,
)


def listening_socket(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()  # The links name an IPv4 address.
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
        # Connections inherit this. Without it, each answer after the first waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PrimeroError(
                f"Port {port} is in use, perhaps by another `primero serve`. Stop that, or "
                "choose another port with --port."
            ) from None
        cause = (error.strerror or "it is no address of this computer").partition(" (")[0]
        raise PrimeroError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    except (TypeError, UnicodeError):
        raise PrimeroError(f"'{host[:100]}' is no address to listen on.") from None


def own_addresses() -> list[str]:
    """Lists this computer's IPv4 addresses, with the likeliest for a phone first."""
    import ifaddr

    found = [
        (adapter.nice_name, one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    return best_first(found)


def best_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    usable = [
        (name, ip)
        for name, ip in adapters
        if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    usable.sort(
        key=lambda one: (
            bool(_TUNNELS.search(one[0])),
            not ip_address(one[1]).is_private,
            not one[1].startswith("192.168."),
        )
    )
    return list(dict.fromkeys(ip for _, ip in usable))


def own_names(others: Iterable[str]) -> set[str]:
    name = socket.gethostname().lower()
    return {
        "localhost",
        name,
        f"{name.partition('.')[0]}.local",
        *(other.lower() for other in others),
    }
