"""A pasted private key, in any of the forms that ssh-keygen and openssl write."""

from __future__ import annotations

import io
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from paramiko import ECDSAKey, Ed25519Key, PKey, RSAKey

from tallyport.adapters.connections import RemoteError

_SSH_CURVES = ("secp256r1", "secp384r1", "secp521r1")


def load_key(text: str, *, passphrase: str) -> PKey:
    key = _decode(text, passphrase)
    if isinstance(key, rsa.RSAPrivateKey):
        return RSAKey(key=key)
    if isinstance(key, ec.EllipticCurvePrivateKey) and key.curve.name in _SSH_CURVES:
        return ECDSAKey(vals=(key, key.public_key()))
    if isinstance(key, ed25519.Ed25519PrivateKey):
        bare = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.OpenSSH,
            serialization.NoEncryption(),
        )
        return Ed25519Key(file_obj=io.StringIO(bare.decode()))
    raise _unreadable()


def _decode(text: str, passphrase: str) -> Any:
    content = "".join(f"{line.strip()}\n" for line in text.splitlines()).encode()
    is_openssh = "OPENSSH PRIVATE KEY" in text
    load = serialization.load_ssh_private_key if is_openssh else serialization.load_pem_private_key
    try:
        return load(content, None)
    except (ValueError, UnsupportedAlgorithm):
        raise _unreadable() from None
    except TypeError:
        pass  # It is encrypted.
    try:
        return load(content, passphrase.encode() or None)
    except (TypeError, ValueError, UnsupportedAlgorithm):
        raise RemoteError(
            "The private key's passphrase is missing or wrong. Enter it again."
        ) from None


def _unreadable() -> RemoteError:
    return RemoteError(
        "The private key cannot be read. Paste a whole Ed25519, ECDSA or RSA key in OpenSSH or "
        "PEM form, with its BEGIN and END lines."
    )
