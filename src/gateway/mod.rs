//! The client for DSH's gateway: unary calls over HTTP and streams over one shared socket.
