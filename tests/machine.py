"""Ports and packages, for the tests that run real services."""

import os
import socket
import subprocess


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def apt_install(package):
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for words in (["update"], ["install", "-y", "--no-install-recommends", package]):
        subprocess.run([*apt, *words], env=environment, stdout=subprocess.DEVNULL, check=True)


def unpacked(package, folder):
    """Returns a folder with the package's files. Installing it would start a system service."""
    for words in (["update"], ["download", package]):
        subprocess.run(["apt-get", "-qq", *words], cwd=folder, capture_output=True, check=True)
    [archive] = folder.glob(f"{package}_*.deb")
    subprocess.run(["dpkg-deb", "--extract", archive, folder / package], check=True)
    return folder / package
