// Node has had a WebSocket of its own since version 22. This lends the same one to the older Node of Debian and Ubuntu.
globalThis.WebSocket ??= require("undici").WebSocket;
