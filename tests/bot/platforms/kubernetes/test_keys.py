"""A client's key signs the bot in, and no copy of it is left behind."""

import base64
import json
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fakes.kubernetes import FakeKubernetes


class ClusterOfCertificates(FakeKubernetes):
    """It takes no connection without the client's certificate."""

    def __init__(self, folder):
        super().__init__()
        key, certificate = folder / "key.pem", folder / "certificate.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        request += " -subj /CN=bot -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", key, "-out", certificate]
        subprocess.run([*request.split(), *files], check=True, capture_output=True)
        self.key, self.certificate = key.read_text(), certificate.read_text()
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=certificate)
        self.tls.load_cert_chain(certificate, key)
        self.tls.verify_mode = ssl.CERT_REQUIRED

    def is_signed_in(self, call):
        return True


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def in_the_file(cluster):
    return {
        "client-certificate-data": encoded(cluster.certificate),
        "client-key-data": encoded(cluster.key),
    }


def from_a_plugin(cluster):
    version = {"apiVersion": "client.authentication.k8s.io/v1"}
    status = {"clientCertificateData": cluster.certificate, "clientKeyData": cluster.key}
    reply = json.dumps(version | {"kind": "ExecCredential", "status": status})
    return {"exec": version | {"command": sys.executable, "args": ["-c", f"print({reply!r})"]}}


@pytest.mark.parametrize("credentials", [in_the_file, from_a_plugin])
def test_no_copy_of_the_key_outlives_a_killed_bot(launch, tmp_path, credentials):
    (temporary := tmp_path / "temporary").mkdir()
    with ClusterOfCertificates(tmp_path) as cluster:
        settings = cluster.settings()
        path = Path(settings["kubeconfig"])
        kubeconfig = json.loads(path.read_text())
        [server], [user] = kubeconfig["clusters"], kubeconfig["users"]
        server["cluster"]["certificate-authority-data"] = encoded(cluster.certificate)
        user["user"] = credentials(cluster)
        path.write_text(json.dumps(kubeconfig))
        prelude = f"import os; os.environ['TMPDIR'] = {str(temporary)!r}\n"
        served = launch(prelude, platforms={"gpu": settings}).wait_until_ready()
        assert "32Mi" in served.bot.ask(f"status {cluster.add_oom_job()}").reply.shown
        served.kill()
    left = [file for file in temporary.rglob("*") if file.is_file()]
    assert [file for file in left if b"PRIVATE KEY" in file.read_bytes()] == []
