"""A certificate that is its own authority."""

import subprocess


def make_certificate(folder, name="IP:127.0.0.1"):
    """The paths of the certificate and of its key."""
    certificate, key = folder / "server.crt", folder / "server.key"
    subject = ["-subj", f"/CN={name.partition(':')[2]}", "-addext", f"subjectAltName={name}"]
    curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    command = ["openssl", "req", "-x509", *curve, *subject, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    key.chmod(0o600)
    return certificate, key
