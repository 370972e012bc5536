"""A stand-in for Google Drive. Its parameters and fields are checked against the API's own
discovery document, as shipped with Google's client."""

import hashlib
import json
import re

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt
from googleapiclient.discovery_cache import get_static_doc

from tests.servers.loopback import Answer, Loopback

REFERENCE = json.loads(get_static_doc("drive", "v3"))
GOOGLE = "application/vnd.google-apps."
API_KEY, TOKEN, ROOT = "api-key-hush", "token-hush", "root-folder-id"
EMAIL = "fetcher@project.example"

_METHODS = REFERENCE["resources"]["files"]["methods"]
_SCHEMAS = REFERENCE["schemas"]
_FIELDS = {*_SCHEMAS["File"]["properties"], *_SCHEMAS["FileList"]["properties"]}
_FIELDS |= set(_SCHEMAS["File"]["properties"]["capabilities"]["properties"])
_PAIR = rsa.generate_private_key(65537, 2048)


def account_key(**others):
    pem = _PAIR.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    key = {"type": "service_account", "client_email": EMAIL, "private_key": pem.decode()}
    return json.dumps(key | others)


def as_json(value, status=200):
    return Answer(json.dumps(value), status, {"Content-Type": "application/json"})


def failure(status, reason):
    error = {"code": status, "message": reason, "errors": [{"reason": reason}]}
    return as_json({"error": error}, status)


class Drive(Loopback):
    def __init__(self):
        super().__init__()
        self.entries, self.contents, self.downloads = {}, {}, []
        self.is_incomplete = False
        self.put(ROOT, parent=None, kind="folder")

    def put(self, key, content=None, *, parent=ROOT, kind=None, **fields):
        entry = {"id": key, "name": key, "parents": [parent], "trashed": False}
        entry["mimeType"] = GOOGLE + kind if kind else "application/pdf"
        entry["modifiedTime"] = f"2026-01-01T00:00:{len(self.entries):02}.000Z"
        entry["capabilities"] = {"canListChildren": kind == "folder"}
        if not kind:
            entry |= {"size": str(len(content)), "md5Checksum": hashlib.md5(content).hexdigest()}
        self.entries[key], self.contents[key] = entry | fields, content

    def shortcut(self, key, target, kind="application/pdf", *, parent=ROOT, **details):
        details |= {"targetId": target, "targetMimeType": kind}
        self.put(key, parent=parent, kind="shortcut", shortcutDetails=details)

    def answer(self, request):
        if request.path == "/token":
            return _token(request.form["assertion"])
        has_key = request.headers["X-Goog-Api-Key"] == API_KEY
        if not has_key and request.headers["Authorization"] != f"Bearer {TOKEN}":
            return failure(400, "API_KEY_INVALID")
        key, export = re.fullmatch(r"/drive/v3/files/?([^/]*)(/export)?", request.path).groups()
        method = _METHODS["export" if export else "get" if key else "list"]
        if request.query.keys() - {*method["parameters"], *REFERENCE["parameters"]}:
            return failure(400, "invalidParameter")
        wanted = set(re.findall(r"\w+", request.query.get("fields", "id,name,mimeType,files")))
        if wanted - _FIELDS:
            return failure(400, "invalidParameter")
        if not key:
            return self._list(request, wanted)
        if not self._is_open(key, request, all_drives=bool(export)):
            return failure(404, "notFound")
        if request.query["alt"] == "media":
            return self._content(key, request, is_export=bool(export))
        return as_json(_only(self.entries[key], wanted))

    def _is_open(self, key, request, *, all_drives=False):
        entry = self.entries.get(key)
        all_drives = all_drives or request.query.get("supportsAllDrives") == "true"
        if not entry or ("driveId" in entry and not all_drives):
            return False
        given = request.headers["X-Goog-Drive-Resource-Keys"]
        return "resourceKey" not in entry or given == f"{key}/{entry['resourceKey']}"

    def _list(self, request, wanted):
        query = request.query
        parent, untrashed = re.fullmatch(
            r"'(.+)' in parents( and trashed = false)?", query["q"]
        ).groups()
        found = [
            _only(entry, wanted)
            for entry in self.entries.values()
            if entry["parents"] == [parent] and self._is_open(parent, request)
            if not (untrashed and entry["trashed"])
            if "driveId" not in entry or query.get("includeItemsFromAllDrives") == "true"
        ]
        # The service may give fewer than were asked for.
        start = int(query.get("pageToken", 0))
        page = {"files": found[start : start + 2], "incompleteSearch": self.is_incomplete}
        more = {"nextPageToken": str(start + 2)} if found[start + 2 :] else {}
        return as_json(_only(page | more, wanted))

    def _content(self, key, request, *, is_export):
        if is_export != self.entries[key]["mimeType"].startswith(GOOGLE):
            return failure(403, "fileNotExportable" if is_export else "fileNotDownloadable")
        self.downloads.append(key)
        if is_export:
            return Answer(request.query["mimeType"])
        content = self.contents[key]
        first, last = map(int, re.findall(r"\d+", request.headers["Range"]))
        if not (part := content[first : last + 1]):
            return Answer(b"", 416, {"Content-Range": f"bytes */{len(content)}"})
        span = f"bytes {first}-{first + len(part) - 1}/{len(content)}"
        return Answer(part, 206, {"Content-Range": span})


def _only(fields, wanted):
    return {name: value for name, value in fields.items() if name in wanted}


def _token(assertion):
    public = _PAIR.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    claims = jwt.decode(assertion, certs=public)
    if claims["iss"] != EMAIL or claims["scope"] not in _METHODS["export"]["scopes"]:
        return as_json({"error": "invalid_grant"}, 400)
    return as_json({"access_token": TOKEN, "expires_in": 3600})
