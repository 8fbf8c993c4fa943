"""A certificate that is its own authority."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def make_certificate(folder, name="IP:127.0.0.1"):
    """The paths of the certificate and of its key. `name` starts with `IP:` or `DNS:`."""
    kind, _, host = name.partition(":")
    known_as = x509.IPAddress(ip_address(host)) if kind == "IP" else x509.DNSName(host)
    private, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={host}")
    validity = now - timedelta(days=1), now + timedelta(days=1)
    signed = (
        x509.CertificateBuilder(subject, subject, private.public_key(), 1, *validity)
        .add_extension(x509.SubjectAlternativeName([known_as]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(private, SHA256())
    )
    certificate, key = folder / "server.crt", folder / "server.key"
    certificate.write_bytes(signed.public_bytes(Encoding.PEM))
    key.write_bytes(private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    key.chmod(0o600)
    return certificate, key
