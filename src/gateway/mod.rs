//! The client for DSH's gateway: unary calls over HTTP and streams over one shared socket.

pub mod files;
mod http;
pub mod socket;
mod upload;

pub use http::{call, call_with, get_json, log_in, post, request, url};
pub use upload::upload;

pub use crate::wire::Failure;
