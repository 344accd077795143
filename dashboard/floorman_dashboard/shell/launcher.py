"""Serving the dashboard to this computer, and to nothing else."""

import os
import socket
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Final

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import net_util

from floorman_dashboard.state.workspace import Workspace
from floorman_dashboard.widgets import theme
from floorman_parsers.errors import FloormanError

LOOPBACK: Final = "127.0.0.1"
USUAL_PORTS: Final = range(8501, 8601)
_HOSTS: Final = [LOOPBACK, "localhost"]
_STREAMLITS_FOLDERS: Final = ("media", "static", "_stcore")
_ENTRY_SCRIPT: Final = Path(__file__).parent / "entry" / "floorman_app.py"

# All are given, defaults too, since Streamlit also reads whatever config.toml is lying about.
_OPTIONS: Final = {
    "server.address": LOOPBACK,
    "server.allowedHosts": _HOSTS,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableCORS": True,
    "server.corsAllowedOrigins": [],
    "server.enableStaticServing": False,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 1024,
    "browser.gatherUsageStats": False,
    "browser.serverAddress": LOOPBACK,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # It would collect after each look for new hands.
}


def serve(
    workspace: Workspace, port: int, *, open_browser: bool, on_ready: Callable[[str], object]
) -> None:
    """Serve until Ctrl-C. `on_ready` gets the address once a browser can open it."""
    url = f"http://{LOOPBACK}:{port}"

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        on_ready(url)
        if open_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        yield

    _forbid_address_lookups()
    import_module("pandas")  # Streamlit would load it while the user waits for the first graph.
    workspace.make_current()
    middleware = [Middleware(TrustedHostMiddleware, allowed_hosts=_HOSTS), Middleware(_flat_paths)]
    app = st.App(_ENTRY_SCRIPT, lifespan=lifespan, middleware=middleware)
    try:
        with suppress(KeyboardInterrupt):
            app.run(config={**_OPTIONS, **theme.streamlit_options(), "server.port": port})
    finally:
        workspace.close()


def _flat_paths(app: ASGIApp) -> ASGIApp:
    """At `/hands/x` a browser would look for the scripts in the wrong folder, and stay blank."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
        first, _, rest = scope.get("path", "").strip("/").partition("/")
        is_astray = is_page and rest and first not in _STREAMLITS_FOLDERS
        await (RedirectResponse("/not-found") if is_astray else app)(scope, receive, send)

    return respond


def free_port(wanted: int | None) -> int:
    """The port that was asked for, or else the first free one of the usual."""
    for port in USUAL_PORTS if wanted is None else [wanted]:
        if _is_free(port):
            return port
    if wanted is None:
        raise FloormanError("The dashboard's usual ports are all in use. Choose one with --port.")
    raise FloormanError(
        f"Port {wanted} is in use or reserved. Perhaps the dashboard is already open at "
        f"http://{LOOPBACK}:{wanted}. Leave out --port, and a free one is chosen."
    )


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        # Elsewhere this only skips the wait after a restart; Windows would share a live port.
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except OSError:
            return False
    return True


def _forbid_address_lookups() -> None:
    """Streamlit would ask the internet for this computer's address on meeting a foreign Origin."""
    for lookup in ("get_internal_ip", "get_external_ip"):
        getattr(net_util, lookup)  # Fails if Streamlit renames one, which would undo this.
        setattr(net_util, lookup, lambda: None)
