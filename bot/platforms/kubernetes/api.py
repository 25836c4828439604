"""Calls to the API server, in plain JSON. Reads are retried; a write is sent once."""

from __future__ import annotations

import io
import json
import math
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, Literal
from urllib.parse import urlencode

from cachetools import TTLCache
from urllib3 import exceptions

from bot.errors import NotAllowed, NotFound, PlatformDown, PlatformError, Rejected
from bot.platforms.http_errors import Transient, retry_read, status_error
from bot.platforms.kubernetes.connection import Connection, connect
from bot.platforms.kubernetes.objects import Json, is_name, items, mapping, text
from bot.platforms.kubernetes.settings import KubernetesSettings

PAGE_SIZE = 500
ABSENT_SECONDS = 120
LOST_LOG = b"unable to retrieve container logs for "

Objects = list[Json]
Place = tuple[str, str, str, str]
"""These are an object's apiVersion, plural, namespace and name."""


class _Unauthenticated(NotAllowed):
    """The cluster refuses the credentials altogether, not only for one resource."""


class Api:
    """`version` is an apiVersion, such as "v1" or "batch/v1". Nodes have None for a namespace."""

    def __init__(self, name: str, settings: KubernetesSettings) -> None:
        self.name = name
        self.settings = settings
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._absent: TTLCache[object, bool] = TTLCache(math.inf, ABSENT_SECONDS)
        self._absent_lock = threading.Lock()

    @property
    def namespaces(self) -> list[str]:
        return self.settings.namespaces or [self._connect().namespace]

    @property
    def context(self) -> str | None:
        return self._connect().context

    def get(self, version: str, plural: str, namespace: str | None, name: str) -> Json | None:
        try:
            return self._read(self._path_of(version, plural, namespace, name), {})
        except NotFound:
            return None

    def list(
        self, version: str, plural: str, namespace: str | None, selector: str = "", fields: str = ""
    ) -> Objects:
        """Raises NotFound if the cluster has no such kind."""
        return list(self._pages(self._path(version, plural, namespace), selector, fields))

    def live_pods_everywhere(self) -> Iterator[Json]:
        """This looks outside `namespaces`. It holds one page at a time."""
        return self._pages("/api/v1/pods", "", "status.phase!=Succeeded,status.phase!=Failed")

    def node_events(self) -> Iterator[Json]:
        """Nodes have no namespace, so Kubernetes keeps their events in `default`."""
        return self._pages("/api/v1/namespaces/default/events", "", "involvedObject.kind=Node")

    def list_if_offered(
        self, version: str, plural: str, namespace: str | None, selector: str = "", fields: str = ""
    ) -> Objects | None:
        """Returns None, and caches that, if the kind is not installed or may not be read."""
        key = (version, plural, namespace)
        with self._absent_lock:
            if key in self._absent:
                return None
        try:
            return self.list(version, plural, namespace, selector, fields)
        except _Unauthenticated:
            raise
        except (NotFound, NotAllowed):
            with self._absent_lock:
                self._absent[key] = True
            return None

    def groups(self) -> set[str]:
        """Returns the API groups that the cluster serves."""
        return {text(group, "name") for group in items(self._read("/apis", {}), "groups")}

    def may(self, attributes: Json) -> bool:
        """Asks for an access review, which any account may do and which stores nothing."""
        path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
        answer = self._call("POST", path, {}, {"spec": {"resourceAttributes": attributes}})
        return bool(mapping(answer, "status").get("allowed"))

    def create(self, version: str, plural: str, namespace: str, body: Json) -> Json:
        return self._call("POST", self._path(version, plural, namespace), {}, body)

    def delete(
        self,
        version: str,
        plural: str,
        namespace: str,
        name: str,
        *,
        uid: str,
        resource_version: str | None = None,
        propagation: Literal["Background", "Foreground", "Orphan"] = "Background",
    ) -> None:
        """Raises NotFound if it is gone, and Rejected if it is another object or has changed."""
        options = {
            "apiVersion": "v1",
            "kind": "DeleteOptions",
            "propagationPolicy": propagation,
            "preconditions": _preconditions(uid, resource_version),
        }
        self._call("DELETE", self._path_of(version, plural, namespace, name), {}, options)

    def patch(
        self,
        version: str,
        plural: str,
        namespace: str,
        name: str,
        changes: Json,
        *,
        uid: str,
        resource_version: str | None = None,
    ) -> Json:
        """Sends a merge patch: None removes a key, and lists are replaced. Raises as `delete`."""
        metadata = mapping(changes, "metadata") | _preconditions(uid, resource_version)
        path = self._path_of(version, plural, namespace, name)
        return self._call("PATCH", path, {}, changes | {"metadata": metadata})

    @contextmanager
    def log(
        self,
        namespace: str,
        pod: str,
        container: str,
        previous: bool,
        tail: int = 0,
        timestamps: bool = True,
    ) -> Iterator[IO[bytes]]:
        """Opens a container's log. With `tail`, it has only that many lines, and `timestamps`."""
        query = {"container": container, "previous": "true" if previous else ""}
        query |= {"tailLines": str(tail), "timestamps": "true" * timestamps} if tail else {}
        try:
            path = f"{self._path('v1', 'pods', namespace)}/{pod}/log"
            reply = retry_read(self._open)("GET", path, query)
        except NotFound:
            raise FileNotFoundError(
                "Kubernetes has deleted the pod, and its log with it."
            ) from None
        except PlatformDown as error:
            raise ConnectionError(str(error)) from None
        except PlatformError as error:
            raise OSError(str(error)) from None
        with io.BufferedReader(_Body(self.name, reply), 2**16) as stream:
            # The kubelet sends this error with HTTP 200, in place of the log.
            if stream.peek(len(LOST_LOG)).startswith(LOST_LOG):
                raise FileNotFoundError("The node has already removed this container's log.")
            yield stream

    def _pages(self, path: str, selector: str, fields: str) -> Iterator[Json]:
        query = {"labelSelector": selector, "fieldSelector": fields, "limit": str(PAGE_SIZE)}
        while True:
            page = self._read(path, query)
            yield from items(page, "items")
            query["continue"] = text(page, "metadata", "continue")
            if not query["continue"]:
                return

    def _path(self, version: str, plural: str, namespace: str | None) -> str:
        root = f"/apis/{version}" if "/" in version else f"/api/{version}"
        if namespace is None and plural == "nodes":
            return f"{root}/{plural}"
        if namespace not in self.namespaces:
            raise NotAllowed(
                f"The bot does not look in the namespace {namespace} on {self.name}. "
                f"Add it to `platforms.{self.name}.namespaces`."
            )
        return f"{root}/namespaces/{namespace}/{plural}"

    def _path_of(self, version: str, plural: str, namespace: str | None, name: str) -> str:
        # Without a name, the path would mean every object of the kind.
        if not is_name(name):
            raise NotFound(f"Nothing on {self.name} can have such a name.")
        return f"{self._path(version, plural, namespace)}/{name}"

    def _connect(self) -> Connection:
        with self._lock:
            self._connection = self._connection or connect(self.name, self.settings)
            return self._connection

    @retry_read
    def _read(self, path: str, query: Mapping[str, str]) -> Json:
        return self._call("GET", path, query)

    def _call(
        self, method: str, path: str, query: Mapping[str, str], body: Json | None = None
    ) -> Json:
        reply = self._open(method, path, query, body)
        with self._reaching():
            answer = _parsed(reply.data)
        if answer is None:
            raise PlatformDown(f"{self.name} did not answer in JSON. Check its server address.")
        return answer

    def _open(
        self, method: str, path: str, query: Mapping[str, str], body: Json | None = None
    ) -> Any:
        connection = self._connect()
        given = urlencode({key: value for key, value in query.items() if value})
        form = "merge-patch+json" if method == "PATCH" else "json"
        headers = {"Content-Type": f"application/{form}", "User-Agent": "jobdoctor"}
        with self._reaching():
            reply = connection.pool.urlopen(
                method,
                connection.configuration.host + path + (f"?{given}" if given else ""),
                body=None if body is None else json.dumps(body).encode(),
                headers=headers | connection.headers(),
                timeout=self.settings.timeout_seconds,
                retries=False,
                redirect=False,
                preload_content=False,
            )
            if reply.status >= 300:
                raise self._error(reply.status, _parsed(reply.data) or {})
        return reply

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        check = f"Check that its API server is up, and `platforms.{self.name}`."
        try:
            yield
        except (exceptions.HTTPError, OSError) as error:
            refused = isinstance(error, exceptions.NewConnectionError)
            if isinstance(error, exceptions.TimeoutError) and not refused:
                late = f"{self.name} did not answer in {self.settings.timeout_seconds:g} s."
                raise PlatformDown(f"{late} {check}") from None
            why = error.__cause__ or error.__context__ or error
            raise Transient(f"Cannot reach {self.name} ({why}). {check}") from None

    def _error(self, status: int, answer: Json) -> PlatformError:
        detail = " ".join(text(answer, "message").split()[:200]) or "no reason given"
        if status == 401:
            self._connection = None  # The kubeconfig may have been renewed since it was read.
            return _Unauthenticated(
                f"{self.name} does not accept the bot's credentials (HTTP 401). "
                f"Renew those that `platforms.{self.name}` uses."
            )
        if status == 403:
            role = "ClusterRole" if "at the cluster scope" in detail else "Role"
            return NotAllowed(
                f"{self.name} refused the bot: {detail.rstrip('.')}. Check the bot's {role} there."
            )
        if status == 409 and answer.get("reason") == "Conflict":
            return Rejected(f"It changed on {self.name} just as I was about to act. Ask again.")
        if status == 422:
            # The message repeats the refused values, which can be secrets.
            fields = sorted({text(cause, "field") for cause in items(answer, "details", "causes")})
            detail = f"invalid {', '.join(fields) or 'object'}"
        error = status_error(self.name, status, detail)
        # HTTP 410 means that a list's continuation token has expired.
        return Transient(str(error)) if status == 410 else error


def _preconditions(uid: str, resource_version: str | None) -> Json:
    if not uid:
        raise Rejected("The object has no UID, so I cannot be sure to change the right one.")
    return {"uid": uid} | ({"resourceVersion": resource_version} if resource_version else {})


def _parsed(data: bytes) -> Json | None:
    try:
        answer = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) else None


class _Body(io.RawIOBase):
    def __init__(self, platform: str, reply: Any) -> None:
        self.platform = platform
        self.reply = reply

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return int(self.reply.readinto(buffer))
        except exceptions.HTTPError:
            raise ConnectionError(
                f"{self.platform} stopped sending the log part of the way in."
            ) from None

    def close(self) -> None:
        self.reply.close()
        self.reply.release_conn()
        super().close()
