"""Signing in to the coordinator without naming any other address."""

from nvflare.private.fed import authenticator

from federation.network.kits import LOOPBACK


def name_no_outside_address() -> None:
    """To learn its own address, which it only logs, NVFlare points a socket at an outside one."""
    authenticator._get_client_ip = lambda: LOOPBACK
